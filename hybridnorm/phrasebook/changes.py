"""The changes that can be made to a phrasebook, each inside its caller's transaction."""

import json
import sqlite3
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from hybridnorm.errors import UserError
from hybridnorm.phrasebook.database import Record
from hybridnorm.phrasebook.entries import Entry, make_entry

if TYPE_CHECKING:
    from sqlite_utils import Database

COLUMNS = ("lang", "sms", "standard", "use", "added_by", "added_at", "suggestion")
# A repeat is counted, and reopens a suggestion that was approved but is no longer an entry.
_SUGGEST = """
    INSERT INTO suggestions (lang, sms, standard, count, suggested_by, suggested_at)
    VALUES (:lang, :sms, :standard, :count, :by, :now)
    ON CONFLICT (lang, sms, standard) DO UPDATE SET count = count + :count,
        status = CASE status WHEN 'approved' THEN 'pending' ELSE status END"""
_SAME = "lang = :lang AND sms = :sms AND standard = :standard"


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def find_entry(connection: sqlite3.Connection, lang: str, sms: str) -> Entry | None:
    query = "SELECT sms, standard, use FROM entries WHERE lang = ? AND sms = ?"
    row = connection.execute(query, [lang, sms]).fetchone()
    return Entry(*row) if row else None


def put(db: "Database", rows: list[tuple]) -> None:
    """Add or replace entries, each a row of COLUMNS."""
    if rows:
        db.table("entries").insert_all([COLUMNS, *rows], pk=("lang", "sms"), replace=True)
        _revise(db)


def delete(db: "Database", lang: str, sms: str) -> bool:
    """Returns whether there was such an entry."""
    deleted = db.execute("DELETE FROM entries WHERE lang = ? AND sms = ?", [lang, sms]).rowcount
    if deleted:
        _revise(db)
    return bool(deleted)


def suggest(db: "Database", lang: str, entry: Entry, count: int, by: str) -> str:
    """Returns the suggestion's status. What is an entry already needs no review."""
    standard = "" if entry.standard == entry.sms else entry.standard
    values = {"lang": lang, "sms": entry.sms, "standard": standard, "count": count}
    if db.execute(f"SELECT 1 FROM entries WHERE {_SAME} AND use != 'prose'", values).fetchone():
        db.execute(f"UPDATE suggestions SET count = count + :count WHERE {_SAME}", values)
        return "approved"
    db.execute(_SUGGEST, {**values, "by": by, "now": now()})
    return db.execute(f"SELECT status FROM suggestions WHERE {_SAME}", values).fetchone()[0]


def approve(db: "Database", id: int, by: str) -> None:
    found = _suggestion(db, id, "pending")
    lang, sms = found["lang"], found["sms"]
    _set_status(db, id, "approved", by, replaced=json.dumps(_current(db, lang, sms)))
    put(db, [(lang, *make_entry(sms, found["standard"], "", lang), by, now(), id)])


def reject(db: "Database", id: int, by: str) -> None:
    _suggestion(db, id, "pending")
    _set_status(db, id, "rejected", by)


def undo(db: "Database", ids: Iterable[int]) -> None:
    """Put decided suggestions back in the queue, and restore what their approvals replaced."""
    left = list(ids)
    while left:
        # Approvals of one phrase lie on top of each other, and come off from the top.
        covered = [id for id in left if not _undo(db, id)]
        if covered == left:
            found = _suggestion(db, left[0], "approved")
            later = _current(db, found["lang"], found["sms"])["suggestion"]  # type: ignore[index]
            raise UserError(
                f"suggestion {later} has replaced this reading of {found['sms']!r}: undo that first"
            )
        left = covered


def _undo(db: "Database", id: int) -> bool:
    """Returns False, and changes nothing, if a later approval has replaced this one."""
    found = _suggestion(db, id, "approved", "rejected")
    lang, sms = found["lang"], found["sms"]
    # An entry that was added or removed directly since the approval stays as it is.
    source = (_current(db, lang, sms) or {}).get("suggestion")
    if found["status"] == "approved" and source:
        if source != id:
            return False
        delete(db, lang, sms)
        if replaced := json.loads(found["replaced"]):
            put(db, [tuple(replaced.get(column) for column in COLUMNS)])
    _set_status(db, id, "pending", None)
    return True


def _current(db: "Database", lang: str, sms: str) -> Record | None:
    return next(db.table("entries").rows_where("lang = ? AND sms = ?", [lang, sms]), None)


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


def _set_status(
    db: "Database", id: int, status: str, by: str | None, replaced: str | None = None
) -> None:
    when = None if by is None else now()
    changes = {"status": status, "decided_by": by, "decided_at": when, "replaced": replaced}
    db.table("suggestions").update(id, changes)
