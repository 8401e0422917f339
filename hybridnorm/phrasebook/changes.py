"""The changes that can be made to a phrasebook, each inside its caller's transaction.

An approval records the entry that it replaced, so the approvals of one phrase form a stack.
No change leaves a rejected reading in force. Repeating a decision that holds changes nothing.
"""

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
# A reading that is entered by hand is no longer rejected. A restored one is approved as before.
_IN_FORCE = f"""
    UPDATE suggestions SET status = 'approved', decided_by = :added_by, decided_at = :added_at
    WHERE {_SAME} AND (status = 'rejected' OR id = :suggestion)"""
_OUT_OF_STACK = """
    UPDATE suggestions SET replaced = :replaced
    WHERE lang = :lang AND sms = :sms AND json_extract(replaced, '$.suggestion') = :id"""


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
        db.conn.executemany(_IN_FORCE, (dict(zip(COLUMNS, row, strict=True)) for row in rows))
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
    found = _suggestion(db, id, unless="rejected")
    lang, sms, standard = found["lang"], found["sms"], found["standard"]
    entry = _current(db, lang, sms)
    if found["status"] == "pending":
        _set_status(db, found, "approved", by, replaced=json.dumps(entry))
        put(db, [(lang, *make_entry(sms, standard, "", lang), by, now(), id)])
    elif not entry or entry["standard"] != standard:
        raise UserError(f"suggestion {id} was approved, but {sms!r} has been changed since")


def reject(db: "Database", id: int, by: str) -> None:
    found = _suggestion(db, id, unless="approved")
    if db.execute(f"SELECT 1 FROM entries WHERE {_SAME}", found).fetchone():
        raise UserError(f"this reading of {found['sms']!r} is an entry: remove that first")
    if found["status"] == "pending":
        _set_status(db, found, "rejected", by)


def undo(db: "Database", ids: Iterable[int]) -> None:
    """Put decided suggestions back in the queue, and restore what their approvals replaced."""
    left = list(ids)
    while left:
        # Approvals of one phrase come off from the top.
        covered = {id: error for id in left if (error := _undo(db, id))}
        if len(covered) == len(set(left)):
            raise UserError(covered[left[0]])
        left = list(covered)


def _undo(db: "Database", id: int) -> str | None:
    """Changes nothing, and returns the reason, if a later approval has replaced this one."""
    found = _suggestion(db, id)
    lang, sms = found["lang"], found["sms"]
    # Another reading that was entered by hand since the approval stays as it is.
    if found["status"] == "approved" and (entry := _current(db, lang, sms)):
        if entry["standard"] == found["standard"]:
            delete(db, lang, sms)
            _restore(db, json.loads(found["replaced"] or "null"))
        elif later := entry["suggestion"]:
            return f"suggestion {later} has replaced this reading of {sms!r}: undo that first"
    if found["status"] != "pending":
        _set_status(db, found, "pending", None)
    return None


def _restore(db: "Database", entry: Record | None) -> None:
    rejected = f"SELECT 1 FROM suggestions WHERE {_SAME} AND status = 'rejected'"
    if entry and not db.execute(rejected, entry).fetchone():
        put(db, [tuple(entry.get(column) for column in COLUMNS)])


def _current(db: "Database", lang: str, sms: str) -> Record | None:
    return next(db.table("entries").rows_where("lang = ? AND sms = ?", [lang, sms]), None)


def _revise(db: "Database") -> None:
    # With the time in it, another book copied over this one has another revision too.
    db.execute("UPDATE state SET revision = max(revision + 1, ?)", [time.time_ns() // 1000])


def _suggestion(db: "Database", id: int, unless: str = "") -> Record:
    # As text, a number too large for SQLite is merely not found.
    found = next(db.table("suggestions").rows_where("id = ?", [ascii(id)]), None)
    if found is None:
        raise UserError(f"there is no suggestion {id!r}")
    if found["status"] == unless:
        raise UserError(f"suggestion {id} is {unless}, not pending")
    return found


def _set_status(
    db: "Database", found: Record, status: str, by: str | None, replaced: str | None = None
) -> None:
    # An earlier approval of it is void, so what lay on top of that now lies on what it replaced.
    db.execute(_OUT_OF_STACK, found)
    when = None if by is None else now()
    changes = {"status": status, "decided_by": by, "decided_at": when, "replaced": replaced}
    db.table("suggestions").update(found["id"], changes)
