"""A user's phrasebook: their entries, and a queue of suggestions that wait for review."""

import json
import os
import re
import time
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hybridnorm.errors import UserError
from hybridnorm.phrasebook.database import Unavailable, reading, writing
from hybridnorm.phrasebook.entries import Entry, make_entry, own_entries, plain
from hybridnorm.text.tokens import phrase_key

if TYPE_CHECKING:
    from sqlite_utils import Database

__all__ = ["DEFAULT_PATH", "STATUSES", "Phrasebook", "Unavailable"]

DEFAULT_PATH = Path("phrasebook.db")
STATUSES = ("pending", "approved", "rejected")
_COLUMNS = ("lang", "sms", "standard", "use", "added_by", "added_at", "suggestion")
# A repeat is counted. It reopens an approved suggestion only if its entry has gone since.
_SUGGEST = """
    INSERT INTO suggestions (lang, sms, standard, count, suggested_by, suggested_at)
    VALUES (:lang, :sms, :standard, :count, :by, :now)
    ON CONFLICT (lang, sms, standard) DO UPDATE SET count = count + :count, status = CASE
        WHEN status = 'approved' AND NOT EXISTS (
            SELECT 1 FROM entries WHERE lang = :lang AND sms = :sms AND standard = :standard
        ) THEN 'pending' ELSE status END"""

Record = dict[str, Any]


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
        with reading(self.path) as db:
            return db.execute("SELECT revision FROM state").fetchone()[0]

    def entries(self, lang: str) -> list[Entry]:
        with reading(self.path) as db:
            query = "SELECT sms, standard, use FROM entries WHERE lang = ? ORDER BY sms"
            return list(map(Entry._make, db.execute(query, [plain("lang", lang)])))

    def records(self) -> list[Record]:
        """The entries of every language, with who added them and when."""
        return self._select(f"SELECT {', '.join(_COLUMNS[:-1])} FROM entries ORDER BY lang, sms")

    def add(self, lang: str, sms: str, standard: str, by: str = "", use: str = "") -> list[Entry]:
        """An empty `standard` keeps the phrase. Returns the entry that this replaced, if any."""
        return self.add_all(lang, [Entry(sms, standard, use)], by)

    def add_all(self, lang: str, entries: Iterable[Entry], by: str = "") -> list[Entry]:
        """Add all or none. Returns the entries that they replaced."""
        lang, by, now = language_code(lang), plain("by", by), _now()
        valid = own_entries((f"entry {n}", make_entry(*e, lang)) for n, e in enumerate(entries, 1))
        with writing(self.path) as db:
            query = "SELECT sms, standard, use FROM entries WHERE lang = ? AND sms = ?"
            pairs = [(e, db.execute(query, [lang, e.sms]).fetchone()) for e in valid]
            changed = [(entry, old) for entry, old in pairs if entry != old]
            _put(db, [(lang, *entry, by, now, None) for entry, _ in changed])
        return [Entry(*old) for _, old in changed if old]

    def remove(self, lang: str, sms: str) -> None:
        key = language_code(lang), phrase_key(plain("sms", sms))
        with writing(self.path) as db:
            if not _current(db, *key):
                raise UserError(f"there is no entry for {key[1]!r} in {lang}")
            _delete(db, *key)

    def suggest(self, lang: str, sms: str, standard: str, by: str = "") -> None:
        """Queue a suggestion, which changes no output. An empty `standard` suggests keeping."""
        self.suggest_all(lang, {make_entry(sms, standard, "", language_code(lang))[:2]: 1}, by)

    def suggest_all(self, lang: str, counts: Mapping[tuple[str, str], int], by: str = "") -> None:
        shared = {"lang": language_code(lang), "by": plain("by", by), "now": _now()}
        entries = [(make_entry(*pair, "", lang), count) for pair, count in counts.items()]
        with writing(self.path) as db:
            for (sms, standard, _), count in entries:
                wanted = "" if standard == sms else standard
                db.execute(_SUGGEST, {**shared, "sms": sms, "standard": wanted, "count": count})

    def suggestions(self, status: str = "pending") -> list[Record]:
        """Pending ones with the most repeated first; others with the latest decision first."""
        if status not in STATUSES:
            raise UserError(f"status must be one of {', '.join(STATUSES)}")
        order = "count DESC, id" if status == "pending" else "decided_at DESC, id DESC"
        return self._select(f"SELECT * FROM suggestions WHERE status = ? ORDER BY {order}", status)

    def approve(self, id: int, by: str = "") -> None:
        """Make a pending suggestion an entry."""
        by = plain("by", by)
        with writing(self.path) as db:
            found = _suggestion(db, id, "pending")
            lang, sms = found["lang"], found["sms"]
            _decide(db, id, "approved", by, json.dumps(_current(db, lang, sms)))
            _put(db, [(lang, *make_entry(sms, found["standard"], "", lang), by, _now(), id)])

    def reject(self, id: int, by: str = "") -> None:
        by = plain("by", by)
        with writing(self.path) as db:
            _suggestion(db, id, "pending")
            _decide(db, id, "rejected", by)

    def undo(self, id: int) -> None:
        """Put a decided suggestion back in the queue, and restore what its approval replaced."""
        with writing(self.path) as db:
            found = _suggestion(db, id, "approved", "rejected")
            key = found["lang"], found["sms"]
            # An entry that was added or removed directly since the approval stays as it is.
            source = (_current(db, *key) or {}).get("suggestion")
            if found["status"] == "approved" and source:
                if source != id:
                    raise UserError(f"suggestion {source} has replaced this one: undo that first")
                _delete(db, *key)
                if replaced := json.loads(found["replaced"]):
                    _put(db, [tuple(replaced.get(column) for column in _COLUMNS)])
            _decide(db, id, "pending", None)

    def _select(self, query: str, *values: str) -> list[Record]:
        with reading(self.path) as db:
            rows = db.execute(query, values)
            names = [column[0] for column in rows.description]
            return [dict(zip(names, row, strict=True)) for row in rows]


def language_code(lang: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}([-_]\w{1,8})*", plain("lang", lang), re.ASCII):
        raise UserError(f"the language must be a code such as en or pt-BR, not {lang!r}")
    return plain("lang", lang)


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _current(db: "Database", lang: str, sms: str) -> Record | None:
    return next(db.table("entries").rows_where("lang = ? AND sms = ?", [lang, sms]), None)


def _put(db: "Database", rows: list[tuple]) -> None:
    if rows:
        db.table("entries").insert_all([_COLUMNS, *rows], pk=("lang", "sms"), replace=True)
        _revise(db)


def _delete(db: "Database", lang: str, sms: str) -> None:
    db.table("entries").delete((lang, sms))
    _revise(db)


def _revise(db: "Database") -> None:
    # With the time in it, another book copied over this one has another revision too.
    db.execute("UPDATE state SET revision = max(revision + 1, ?)", [time.time_ns() // 1000])


def _suggestion(db: "Database", id: int, *statuses: str) -> Record:
    # As text, a number too large for SQLite is merely not found.
    found = next(db.table("suggestions").rows_where("id = ?", [ascii(id)]), None)
    if found is None:
        raise UserError(f"there is no suggestion {id!r}")
    if found["status"] not in statuses:
        raise UserError(f"suggestion {id} is {found['status']}, not {' or '.join(statuses)}")
    return found


def _decide(db: "Database", id: int, status: str, by: str | None, old: str | None = None) -> None:
    when = None if by is None else _now()
    changes = {"status": status, "decided_by": by, "decided_at": when, "replaced": old}
    db.table("suggestions").update(id, changes)
