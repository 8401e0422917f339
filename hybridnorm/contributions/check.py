"""What a reviewer wants to know about phrase tables before they join rules/."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hybridnorm.contributions.glosses import gloss_faults
from hybridnorm.contributions.safe import other_sense
from hybridnorm.contributions.show import CONFUSIONS, CORRECT
from hybridnorm.contributions.trial import try_rows
from hybridnorm.engine.loading import load_engine
from hybridnorm.errors import UserError
from hybridnorm.glosses import GLOSSES
from hybridnorm.io.text import read_text
from hybridnorm.languages import LANGUAGES
from hybridnorm.model import Model
from hybridnorm.model.rules import LISTS
from hybridnorm.paths import RULES
from hybridnorm.phrasebook.entries import WEIGHED, Entry, check_length
from hybridnorm.phrasebook.tables import read_table, scan_table
from hybridnorm.text.tokens import fold, phrase_key


class Finding(NamedTuple):
    place: str
    message: str
    # False for a remark, which does not fail the check.
    fault: bool = True


def check(path: Path, lang: str | None = None, cases: Sequence[Path] = ()) -> Iterator[Finding]:
    """Check a table, a folder of them, or a folder that has one such folder for each language."""
    folder = path if path.is_dir() else path.parent
    lang = lang or (folder.resolve().name if folder.resolve().name in LANGUAGES else "en")
    if not path.is_dir():
        yield from _check_files([path], lang, cases)
    elif files := sorted(p for p in path.iterdir() if p.suffix.lower() in (".tsv", ".csv", ".txt")):
        yield from _check_files(files, lang, cases)
    elif folders := [path / code for code in LANGUAGES if (path / code).is_dir()]:
        for folder in folders:
            yield from check(folder, folder.name, cases)
    else:
        yield Finding(str(path), "this folder holds no tables")


def _check_files(files: list[Path], lang: str, cases: Sequence[Path]) -> Iterator[Finding]:
    rows: list[tuple[str, Entry]] = []
    examples: dict[str, str] = {}
    for path in files:
        try:
            if path.suffix == ".txt" and path.stem in LISTS:
                yield from _check_list(path, lang)
                continue
            if path.name in (GLOSSES, CORRECT, CONFUSIONS):
                continue
            for place, entry, example in scan_table(path, lang):
                if isinstance(entry, UserError):
                    yield Finding(place, str(entry))
                else:
                    rows.append((place, entry))
                    examples[place] = example
        except UserError as error:
            yield Finding("", str(error))
    yield from _clashes(rows)
    try:
        model = load_engine(lang).model
    except UserError as error:  # a malformed line in rules/ stops the model from loading
        yield Finding("", f"words and test cases of {lang} were not checked: {error}")
        return
    for path in files:
        if path.name == GLOSSES:
            yield from _check_glosses(path, model)
    yield from _beside_shipped(rows, files, lang)
    for place, entry in rows:
        yield from (Finding(place, message) for message in _harms(entry, model))
    yield from map(Finding._make, try_rows(rows, examples, model, cases))


def _check_glosses(path: Path, model: Model) -> Iterator[Finding]:
    try:
        for place, fault in gloss_faults(path, model.tokenizer, model.rules.is_obscene):
            yield Finding(place, fault)
    except UserError as error:
        yield Finding("", str(error))


def _check_list(path: Path, lang: str) -> Iterator[Finding]:
    seen: dict[str, int] = {}
    for number, line in enumerate(read_text(path, lang).split("\n"), 1):
        if len(line.split()) > 1:
            yield Finding(f"{path}, line {number}", "a list has one word a line")
        elif line.strip() and (first := seen.setdefault(phrase_key(line), number)) != number:
            yield Finding(f"{path}, line {number}", f"{line!r} is a duplicate of line {first}")


def _conflict(one: Entry, other: Entry) -> bool:
    """A form has one row, or several readings: at most one usual, and one for the prose style."""
    uses = {one.use, other.use}
    is_allowed = uses == {"context"} or (len(uses) == 2 and uses <= {*WEIGHED, "prose"})
    return one != other and not is_allowed


def _clashes(rows: Iterable[tuple[str, Entry]]) -> Iterator[Finding]:
    places: dict[Entry, str] = {}
    firsts: dict[str, dict[str, Entry]] = {}
    for place, entry in rows:
        by_use = firsts.setdefault(entry.sms, {})
        if entry in places:
            yield Finding(place, f"{entry.sms!r} is a duplicate of {places[entry]}")
        elif rival := next((e for e in by_use.values() if _conflict(entry, e)), None):
            yield Finding(place, f"{entry.sms!r} conflicts with {places[rival]}")
        places.setdefault(entry, place)
        by_use.setdefault(entry.use, entry)


def _beside_shipped(
    rows: list[tuple[str, Entry]], files: list[Path], lang: str
) -> Iterator[Finding]:
    """Compare with the tables of rules/, except those that these files are new versions of."""
    shipped: dict[str, list[tuple[str, Entry]]] = {}
    for path in sorted((RULES / lang).glob("*.tsv")):
        if path.name != GLOSSES and all(path.name != file.name for file in files):
            for entry in read_table(path, lang):
                shipped.setdefault(entry.sms, []).append((f"rules/{lang}/{path.name}", entry))
    for place, entry in rows:
        for name, ours in shipped.get(entry.sms, ()):
            if ours == entry:
                yield Finding(place, f"{entry.sms!r} is already in {name}", False)
            elif _conflict(entry, ours):
                row = f"{ours.standard or ours.sms!r}, {ours.use}"
                yield Finding(place, f"{entry.sms!r} conflicts with {name} ({row})")


def _harms(entry: Entry, model: Model) -> Iterator[str]:
    sms, standard, use = entry
    try:
        check_length(sms, model.tokenizer)  # the reader cannot count words that have no spaces
    except UserError as error:
        yield str(error)
    if any(map(model.rules.is_obscene, (standard, *model.tokenizer(standard).tokens))):
        yield f"{sms!r} would bring in an obscenity"
    if use == "safe" and fold(standard) != sms and (sense := other_sense(sms, standard, model)):
        yield f"{sms!r} would override {sense}; set its use to usual or context"
