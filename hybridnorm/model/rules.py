"""The editable tables of rules/<lang>/, compiled to SQLite n-gram tables."""

import json
import re
import zlib
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from hybridnorm.glosses import GLOSSES, read_glosses
from hybridnorm.model.database import Database, Tables, lists, write_database
from hybridnorm.text.phrases import LONGEST_PHRASE, PhraseTable, find_followers
from hybridnorm.text.tokens import fold, is_word, phrase_key

LISTS = ("words", "names", "informal", "units", "numbered", "obscene")
# In that file, the mark before a word or phrase that is only ever a slip: *should of.
CONFUSIONS, NEVER_MEANT = "confusions.txt", "*"
_WORD_BREAK = re.compile(r"[ '-]")
# When a form has several rows, the use that comes first here leads.
_PRECEDENCE = ("usual", "context", "safe", "keep", "prose", "learned")

# What the files of a folder hold: "entries" as (sms, standard, use), each of LISTS, "slang",
# and "confusions", which are sets of words.
RuleSource = dict[str, list[Any]]


class Rule(NamedTuple):
    """All the rows for one form."""

    # "safe", "usual" (the first reading is), "context", "keep", or "learned" from labelled files.
    use: str
    readings: tuple[str, ...] = ()


def rule_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".tsv", ".txt"))


def rules_checksum(folder: Path) -> int:
    return zlib.crc32(b"\0".join(path.read_bytes() for path in rule_files(folder)))


def read_rules(folder: Path, lang: str) -> RuleSource:
    from hybridnorm.io.text import read_text
    from hybridnorm.phrasebook.tables import read_table

    source: RuleSource = {"entries": []}
    for path in rule_files(folder):
        if path.name == GLOSSES:
            # Slang that is a word in its own right is explained, and never changed.
            sure = (row for row in read_glosses(path) if row.meaning and not row.cues)
            source["slang"] = [form for row in sure for form in row.spellings if is_word(form)]
        elif path.name == CONFUSIONS:
            lines = (line.strip() for line in read_text(path).splitlines())
            sets = (line.split(",") for line in lines if line and line[0] != "#")
            source["confusions"] = [list(map(phrase_key, words)) for words in sets]
        elif path.suffix == ".tsv":
            source["entries"] += read_table(path, lang)
        elif path.stem in LISTS:
            source[path.stem] = read_text(path).split()
    return source


def compile_rules(source: RuleSource, learned: Iterable[str], spaced: bool, folder: Path) -> None:
    """A table for the phrases of each length, and the filter that says when to look in them."""
    confusions = source.get("confusions", [])
    confused = (key.lstrip(NEVER_MEANT) for keys in confusions for key in keys)
    learned = [*learned, *(key for key in confused if not is_word(key))]
    entries = [*source.get("entries", ()), *((phrase, "", "learned") for phrase in learned)]
    rules = _merged(entries)
    ngrams: list[list[tuple[str, str, str]]] = [[] for _ in range(LONGEST_PHRASE)]
    for sms, rule in sorted(rules.items()):
        ngrams[sms.count(" ")].append((sms, rule.use, "\n".join(rule.readings)))
    tables: Tables = {
        f"ngrams_{n}": (("sms", "use", "readings"), rows) for n, rows in enumerate(ngrams, 1)
    }
    followers = find_followers(rules, spaced)
    tables |= lists(
        followers=[json.dumps(followers)],
        confusions=map("\t".join, confusions),
        prose=(f"{sms}\t{standard}" for sms, standard, use in entries if use == "prose"),
        **{name: source.get(name, ()) for name in (*LISTS, "slang")},
    )
    write_database(folder / "rules.sqlite", tables)


def _merged(entries: list[tuple[str, str, str]]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for sms, standard, use in sorted(entries, key=lambda entry: _PRECEDENCE.index(entry[2])):
        if sms not in rules:
            # The minimal style keeps what only the prose style spells out.
            rules[sms] = Rule("keep" if use == "prose" else use)
        if use in ("usual", "context") or use == rules[sms].use == "safe":
            rules[sms] = Rule(rules[sms].use, (*rules[sms].readings, standard))
    return rules


class Rules:
    def __init__(self, compiled: Path, spaced: bool) -> None:
        self._db = db = Database(compiled / "rules.sqlite")
        self._query = lru_cache(maxsize=5_000)(self._select)
        # The direct mapping is asked about every new token, so it is held in memory.
        self.direct = {row[0]: _rule(*row[1:]) for row in db.execute("SELECT * FROM ngrams_1")}
        self.phrases = PhraseTable(self.get, json.loads(db.lines("followers")[0]), spaced)
        # Modern words and names, each with its usual capitals.
        self.words = {fold(w): w for name in ("slang", "names", "words") for w in db.lines(name)}
        self.units = frozenset(
            form for unit in db.lines("units") for form in (unit, unit.rstrip("."))
        )
        self.numbered = frozenset(db.lines("numbered"))
        self.obscene = frozenset(db.lines("obscene"))

    def get(self, key: str) -> Rule | None:
        return self._query(key) if " " in key else self.direct.get(key)

    def _select(self, phrase: str) -> Rule | None:
        size = phrase.count(" ") + 1
        if size > LONGEST_PHRASE or not phrase.isprintable():
            return None
        query = f"SELECT use, readings FROM ngrams_{size} WHERE sms = ?"
        row = self._db.execute(query, (phrase,)).fetchone()
        return _rule(*row) if row else None

    @cached_property
    def confusions(self) -> dict[str, list[str]]:
        """For a standard word, the others that people type it for."""
        found: dict[str, list[str]] = {}
        for line in self._db.lines("confusions"):
            for key in (keys := line.split("\t")):
                meant = [other for other in keys if other != key and other[0] != NEVER_MEANT]
                found.setdefault(key.lstrip(NEVER_MEANT), []).extend(meant)
        return found

    @cached_property
    def prose(self) -> dict[str, str]:
        """What the prose style spells out."""
        return dict(line.split("\t") for line in self._db.lines("prose"))

    @cached_property
    def slang(self) -> frozenset[str]:
        """Those of `words` that come from the glosses."""
        return frozenset(self._db.lines("slang"))

    def is_obscene(self, text: str) -> bool:
        if text.isascii() and text.isalpha():
            return text.lower() in self.obscene
        key = fold(text)
        return key in self.obscene or not self.obscene.isdisjoint(_WORD_BREAK.split(key))


def _rule(use: str, readings: str) -> Rule:
    return Rule(use, tuple(readings.splitlines()))
