"""The editable tables of rules/<lang>/, compiled to SQLite n-gram tables."""

import re
import zlib
from collections.abc import Iterable
from pathlib import Path

from hybridnorm.phrasebook.entries import LONGEST_PHRASE, WEIGHED, Entry
from hybridnorm.store.database import Reader, Tables, lists, write_database
from hybridnorm.text.tokens import fold

_LISTS = ("words", "names", "informal", "units", "numbered", "obscene")
_NGRAMS = [f"ngrams_{n}" for n in range(1, LONGEST_PHRASE + 1)]
_WORD_BREAK = re.compile(r"[ '-]")


class Rules:
    def __init__(self, entries: Iterable[Entry] = (), lists: dict[str, list[str]] | None = None):
        # Entries that settle their tokens; "" stands for keeping them.
        self.fixed: dict[str, str] = {}
        # Readings for the ranker to weigh.
        self.context: dict[str, list[str]] = {}
        self.prose: dict[str, str] = {}
        for sms, standard, use in entries:
            if use in WEIGHED:
                self.context.setdefault(sms, []).append(standard)
            elif use == "prose":
                self.prose[sms] = standard
                self.fixed.setdefault(sms, "")
            else:
                self.fixed[sms] = standard
        self.lists = lists or {name: [] for name in _LISTS}
        # Modern words and names, each with its usual capitals.
        self.words = {fold(word): word for word in self.lists["names"] + self.lists["words"]}
        self.units = frozenset(self.lists["units"])
        self.numbered = frozenset(self.lists["numbered"])
        self._obscene = frozenset(self.lists["obscene"])

    def is_obscene(self, text: str) -> bool:
        if text.isascii() and text.isalpha():
            return text.lower() in self._obscene
        key = fold(text)
        return key in self._obscene or not self._obscene.isdisjoint(_WORD_BREAK.split(key))


def rule_files(folder: Path) -> list[Path]:
    paths = (path for path in folder.iterdir() if path.name != "glosses.tsv")
    return sorted(path for path in paths if path.suffix in (".tsv", ".txt"))


def rules_stamp(folder: Path) -> int:
    return zlib.crc32(b"\0".join(path.read_bytes() for path in rule_files(folder)))


def compile_rules(folder: Path, lang: str, target: Path, stamp: int) -> None:
    from hybridnorm.io.text import read_text
    from hybridnorm.phrasebook.tables import read_table

    ngrams: list[dict[str, list[str]]] = [{} for _ in _NGRAMS]
    listed: dict[str, list[str]] = {name: [] for name in _LISTS}
    for path in rule_files(folder):
        if path.suffix == ".tsv":
            for sms, standard, use in read_table(path, lang):
                ngrams[sms.count(" ")].setdefault(sms, []).append(f"{standard}\t{use}")
        elif path.stem in listed:
            listed[path.stem] = read_text(path).split()
    tables: Tables = {
        name: (("sms", "readings"), [(sms, "\n".join(rows)) for sms, rows in table.items()])
        for name, table in zip(_NGRAMS, ngrams, strict=True)
    }
    write_database(target, stamp, tables | lists(**listed))


def load_rules(path: Path) -> Rules:
    db = Reader(path)
    rows = db.execute(" UNION ALL ".join(f"SELECT * FROM {name}" for name in _NGRAMS)).fetchall()
    entries = (Entry(sms, *row.split("\t")) for sms, text in rows for row in text.split("\n"))
    return Rules(entries, {name: db.lines(name) for name in _LISTS})
