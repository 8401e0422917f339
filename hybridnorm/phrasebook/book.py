"""A user's phrasebook: their entries, and a queue of suggestions that wait for review."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from sqlite3 import Row

from hybridnorm.errors import UserError
from hybridnorm.phrasebook import changes
from hybridnorm.phrasebook.database import transaction
from hybridnorm.phrasebook.entries import Entry, make_entry, plain
from hybridnorm.text.tokens import phrase_key

DEFAULT_PATH = Path("phrasebook.db")
STATUSES = ("pending", "approved", "rejected")

# A language and a phrase, which name an entry.
Key = tuple[str, str]


class Phrasebook:
    """Each call is one transaction on its own connection, so any thread or process may make it.

    A file that does not exist reads as empty, and the first write creates it.
    """

    def __init__(self, path: str | os.PathLike[str] = DEFAULT_PATH) -> None:
        self.path = Path(path)

    @classmethod
    def existing(cls, path: Path) -> "Phrasebook":
        """For callers to whom a mistyped path must not look like an empty book."""
        if not path.is_file() or not path.stat().st_size:
            raise UserError(f"there is no phrasebook at {path}")
        return cls(path)

    def revision(self) -> int:
        """Changes whenever the entries do."""
        return self._select("SELECT revision FROM state")[0]["revision"]

    def languages(self) -> list[str]:
        """The codes of the languages that have entries."""
        return [row["lang"] for row in self._select("SELECT DISTINCT lang FROM entries ORDER BY 1")]

    def entries(self, lang: str) -> list[Entry]:
        # As one value: row by row, the read would wait behind other threads for every entry.
        query = """SELECT json_group_array(json_array(sms, standard, use)) AS entries
            FROM (SELECT * FROM entries WHERE lang = ? ORDER BY sms)"""
        (row,) = self._select(query, plain("the language", lang))
        return list(map(Entry._make, json.loads(row["entries"])))

    def entry(self, lang: str, sms: str) -> Entry | None:
        with transaction(self.path) as db:
            return changes.find_entry(db, *_key(lang, sms))

    def records(self) -> list[Row]:
        """The entries of every language, with who added them and when."""
        return self._select(
            "SELECT lang, sms, standard, use, added_by, added_at FROM entries ORDER BY lang, sms"
        )

    def add(self, lang: str, sms: str, standard: str, by: str = "", use: str = "") -> list[Entry]:
        """An empty `standard` keeps the phrase. Returns the entry that this replaced, if any."""
        return self.add_all(lang, [Entry(sms, standard, use)], by)

    def add_all(
        self, lang: str, entries: Iterable[Entry], by: str = "", instead_of: Key | None = None
    ) -> list[Entry]:
        """Add all or none. Returns the entries that they replaced."""
        lang, by = language_code(lang), plain("by", by)
        valid = [make_entry(*entry, lang) for entry in entries]
        with transaction(self.path, writes=True) as db:
            if instead_of:
                changes.delete(db, *_key(*instead_of))
            pairs = [(entry, changes.find_entry(db, lang, entry.sms)) for entry in valid]
            changed = [(entry, old) for entry, old in pairs if entry != old]
            changes.put(db, [changes.record(lang, entry, by) for entry, _ in changed])
        return [old for _, old in changed if old]

    def remove(self, *keys: Key) -> int:
        """Returns how many of these entries there were."""
        with transaction(self.path, writes=True) as db:
            return sum(changes.delete(db, *_key(*key)) for key in keys)

    def suggest(self, lang: str, sms: str, standard: str, by: str = "") -> str:
        """Queue a suggestion, which changes no output. An empty `standard` suggests keeping.

        Returns its status: "approved" if it is an entry already, "rejected" or "pending".
        """
        return self.suggest_all(lang, {(sms, standard): 1}, by)[0]

    def suggest_all(
        self, lang: str, counts: Mapping[tuple[str, str], int], by: str = ""
    ) -> list[str]:
        lang, by = language_code(lang), plain("by", by)
        entries = [(make_entry(*pair, "", lang), count) for pair, count in counts.items()]
        with transaction(self.path, writes=True) as db:
            return [changes.suggest(db, lang, entry, count, by) for entry, count in entries]

    def suggestions(self, status: str = "pending") -> list[Row]:
        """Pending ones with the most repeated first; others with the latest decision first."""
        order = "count DESC, id" if status == "pending" else "decided_at DESC, id DESC"
        return self._select(f"SELECT * FROM suggestions WHERE status = ? ORDER BY {order}", status)

    def suggestions_by_id(self, ids: Iterable[int]) -> list[Row]:
        query = "SELECT * FROM suggestions WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
        return self._select(query, json.dumps(list(ids)))

    def decide(self, action: str, ids: Iterable[int], by: str = "") -> None:
        """Do one of "approve", "reject" and "undo" to all of these suggestions, or to none."""
        with transaction(self.path, writes=True) as db:
            if action == "undo":
                return changes.undo(db, ids)
            change = {"approve": changes.approve, "reject": changes.reject}[action]
            for id in ids:
                change(db, id, plain("by", by))

    def _select(self, query: str, *values: str) -> list[Row]:
        with transaction(self.path) as db:
            return db.execute(query, values).fetchall()


def language_code(lang: str) -> str:
    code = plain("the language", lang)
    if not re.fullmatch(r"[a-z]{2,3}([-_]\w{1,8})*", code, re.ASCII):
        raise UserError(f"the language must be a code such as en or pt-BR, not {lang!r}")
    return code


def _key(lang: str, sms: str) -> Key:
    return language_code(lang), phrase_key(plain("the word or phrase", sms))
