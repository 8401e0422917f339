"""Phrase tables as files: the format of rules/ and of a user's own list."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.io.delimited import format_row, unescape_formula
from hybridnorm.io.headers import header_key, is_named
from hybridnorm.io.rows import TOP, Rows, read_rows
from hybridnorm.io.text import read_text
from hybridnorm.phrasebook.entries import USES, Entry, PlacedEntry, make_entry
from hybridnorm.phrasebook.key_value import is_key_value, key_value_rows
from hybridnorm.phrasebook.workbook import NotText, read_sheets

LARGEST_TABLE = 20_000_000
SUFFIXES = (".tsv", ".csv", ".txt", ".xlsx")
# Lists that we cannot read, and that are no phrasebooks either.
OTHER_SUFFIXES = (".xls", ".ods", ".numbers", ".json")
_SYNONYMS = {
    "sms": "slang,abbr,abbrev,abbreviation,abréviation,acronym,short,shorthand,short form,"
    "shortform,shortcut,term,word,phrase,from,raw,input,source,original,informal,key,singkatan",
    "standard": "meaning,expansion,expanded,full,full form,fullform,long,long form,longform,"
    "replacement,definition,translation,to,normal,normalized,normalised,output,target,formal,"
    "value,signification,baku",
    "use": "use",
    "example": "example",
    "lang": "language",
}
_NAMES = {name: {name, *synonyms.split(",")} for name, synonyms in _SYNONYMS.items()}


def read_table(path: Path, lang: str = "en") -> list[Entry]:
    """The entries of a table. The first bad row raises."""
    entries = []
    for place, entry, _ in scan_table(path, lang):
        if isinstance(entry, UserError):
            raise UserError(f"{place}: {entry}")
        entries.append(entry)
    return entries


def scan_table(path: Path, lang: str) -> Iterator[PlacedEntry]:
    """Every row, good or bad. A fault of the whole file raises."""
    if not path.exists():
        raise UserError(f"no file {path}")
    if path.suffix.lower() in OTHER_SUFFIXES or not path.is_file():
        raise UserError(f"{path} is not a .tsv, .csv, .txt or .xlsx file")
    if path.stat().st_size > LARGEST_TABLE:
        raise UserError(f"{path} is over the {LARGEST_TABLE // 10**6} MB that a table may have")
    if path.suffix.lower() == ".xlsx":
        return _scan_workbook(path, lang)
    text = read_text(path, lang)
    rows = key_value_rows(text) if is_key_value(path, text) else read_rows(path, lang, _is_header)
    return _scan(rows, f"{path}, line", lang)


def _scan_workbook(path: Path, lang: str) -> Iterator[PlacedEntry]:
    # A sheet of one column holds notes.
    tables = {
        f"{path}, sheet {name!r}": rows
        for name, rows in read_sheets(path).items()
        if any(len(cells) > 1 for _, cells in rows)
    }
    for place, rows in tables.items():
        if len(tables) == 1 or any(_is_header(cells) for _, cells in rows[:TOP]):
            yield from _scan(iter(rows), f"{place}, row", lang)
        else:
            yield PlacedEntry(place, UserError("beside others, it needs the header sms, standard"))


def _scan(rows: Rows, where: str, lang: str) -> Iterator[PlacedEntry]:
    """`where` and a row's number make its place."""
    top = list(islice(rows, TOP))
    start, header = next(((n, row) for n, row in top if _is_header(row)), (0, []))
    names = _names(header) or list(Entry._fields)
    if twice := next((name for name in _NAMES if names.count(name) > 1), None):
        raise UserError(f"{where} {start}: two columns could be {twice}; name just one so")
    # One known name in its place: the row could be a header or an entry.
    if top and not header and any(map(str.__eq__, _names(top[0][1]), names)):
        raise UserError(f"{where} {top[0][0]}: is this a header? Use one that says sms, standard")
    for line, cells in chain(top, rows):
        is_comment = cells[0].startswith("# ") and not set(cells) & set(USES)
        if cells == header or is_comment or (line < start and _is_title(cells)):
            continue
        try:
            if line < start:
                raise UserError(f"this looks like an entry, but the header is on line {start}")
            entry: Entry | UserError = _entry(cells, names, lang)
        except UserError as error:
            entry = error
        example = dict(zip(names, cells, strict=False)).get("example", "")
        yield PlacedEntry(f"{where} {line}", entry, example)


def format_table(entries: Iterable[Entry], separator: str = "\t") -> str:
    """A table with a header, in the order of rules/, that reads back the same."""
    return "".join(format_row(row, separator) for row in (Entry._fields, *sorted(entries)))


def _entry(cells: list[str], names: list[str], lang: str) -> Entry:
    if len(cells) == 1 and names[0] == "sms":
        raise UserError(
            f"{cells[0][:40]!r} is alone on its line: add its standard form, or keep as its use"
        )
    if len(cells) > len(names):
        raise UserError(f"there are {len(cells)} cells for {len(names)} columns")
    for name, cell in zip(names, cells, strict=False):
        if name in ("sms", "standard") and isinstance(cell, NotText):
            raise UserError(f"Excel stores a cell as {cell}; type it again after an apostrophe")
    cells = list(map(unescape_formula, cells))
    row = dict(zip(names, cells, strict=False))
    if row.get("lang", "").lower() not in ("", lang.lower()):
        raise UserError(f"the language is {row['lang'][:20]!r}, but the table is read as {lang!r}")
    # Without a column called "use", one of another name may hold it.
    unnamed = (c for n, c in zip(names, cells, strict=False) if not n and c.lower() in USES)
    use = row.get("use") if "use" in names else next(unnamed, "")
    return make_entry(row.get("sms", ""), row.get("standard", ""), use or "safe", lang)


def _names(cells: list[str]) -> list[str]:
    """What each cell would name in a header. Our own name for a column beats its synonyms."""
    typed = list(map(header_key, cells[:100]))
    names = [next((n for n in _NAMES if is_named(key, _NAMES[n])), "") for key in typed]
    return ["" if n != t and n in typed else n for n, t in zip(names, typed, strict=True)]


def _is_header(cells: list[str]) -> bool:
    return {"sms", "standard"} <= set(_names(cells)) and cells[-1] not in USES


def _is_title(cells: list[str]) -> bool:
    """A lone cell, or a row such as `Exported: | 3 May`."""
    label = re.search(r"^$|^[A-Z]\S* |\w[:=]$", cells[0])
    return len(cells) == 1 or (bool(label) and cells[-1] not in USES)
