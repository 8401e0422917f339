"""The changes that can be made to a phrasebook, each inside its caller's transaction.

An approval records the entry that it replaced, so the approvals of one phrase form a stack.
No change leaves a rejected reading in force. Repeating a decision that holds changes nothing.
"""

import json
import time
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any

from hybridnorm.errors import UserError
from hybridnorm.phrasebook.entries import Entry, make_entry

Record = dict[str, Any]

_COLUMNS = ("lang", "sms", "standard", "use", "added_by", "added_at", "suggestion")
_PUT = f"REPLACE INTO entries ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"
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


def find_entry(db: Connection, lang: str, sms: str) -> Entry | None:
    found = _current(db, lang, sms)
    return Entry(sms, found["standard"], found["use"]) if found else None


def record(lang: str, entry: Entry, by: str, suggestion: int | None = None) -> Record:
    return dict(zip(_COLUMNS, (lang, *entry, by, _now(), suggestion), strict=True))


def put(db: Connection, entries: list[Record]) -> None:
    """Add entries, or replace those of the same phrases."""
    if entries:
        db.executemany(_PUT, entries)
        db.executemany(_IN_FORCE, entries)
        _revise(db)


def delete(db: Connection, lang: str, sms: str) -> bool:
    """Returns whether there was such an entry."""
    deleted = db.execute("DELETE FROM entries WHERE lang = ? AND sms = ?", [lang, sms]).rowcount
    if deleted:
        _revise(db)
    return bool(deleted)


def suggest(db: Connection, lang: str, entry: Entry, count: int, by: str) -> str:
    """Returns the suggestion's status. What is an entry already needs no review."""
    standard = "" if entry.standard == entry.sms else entry.standard
    values = {"lang": lang, "sms": entry.sms, "standard": standard, "count": count}
    if db.execute(f"SELECT 1 FROM entries WHERE {_SAME} AND use != 'prose'", values).fetchone():
        db.execute(f"UPDATE suggestions SET count = count + :count WHERE {_SAME}", values)
        return "approved"
    db.execute(_SUGGEST, {**values, "by": by, "now": _now()})
    return db.execute(f"SELECT status FROM suggestions WHERE {_SAME}", values).fetchone()[0]


def approve(db: Connection, id: int, by: str) -> None:
    found = _suggestion(db, id, unless="rejected")
    lang, sms, standard = found["lang"], found["sms"], found["standard"]
    entry = _current(db, lang, sms)
    if found["status"] == "pending":
        _set_status(db, found, "approved", by, replaced=json.dumps(entry))
        put(db, [record(lang, make_entry(sms, standard, "", lang), by, id)])
    elif not entry or entry["standard"] != standard:
        raise UserError(f"suggestion {id} was approved, but {sms!r} has been changed since")


def reject(db: Connection, id: int, by: str) -> None:
    found = _suggestion(db, id, unless="approved")
    if db.execute(f"SELECT 1 FROM entries WHERE {_SAME}", found).fetchone():
        raise UserError(f"this reading of {found['sms']!r} is an entry: remove that first")
    if found["status"] == "pending":
        _set_status(db, found, "rejected", by)


def undo(db: Connection, ids: Iterable[int]) -> None:
    """Put decided suggestions back in the queue, and restore what their approvals replaced."""
    left = list(ids)
    while left:
        # Approvals of one phrase come off from the top.
        covered = {id: error for id in left if (error := _undo(db, id))}
        if len(covered) == len(set(left)):
            raise UserError(covered[left[0]])
        left = list(covered)


def _undo(db: Connection, id: int) -> str | None:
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


def _restore(db: Connection, entry: Record | None) -> None:
    rejected = f"SELECT 1 FROM suggestions WHERE {_SAME} AND status = 'rejected'"
    if entry and not db.execute(rejected, entry).fetchone():
        put(db, [dict.fromkeys(_COLUMNS) | entry])


def _current(db: Connection, lang: str, sms: str) -> Record | None:
    found = db.execute("SELECT * FROM entries WHERE lang = ? AND sms = ?", [lang, sms]).fetchone()
    return found and dict(found)


def _revise(db: Connection) -> None:
    # With the time in it, another book copied over this one has another revision too.
    db.execute("UPDATE state SET revision = max(revision + 1, ?)", [time.time_ns() // 1000])


def _suggestion(db: Connection, id: int, unless: str = "") -> Record:
    # As text, a number too large for SQLite is merely not found.
    found = db.execute("SELECT * FROM suggestions WHERE id = ?", [ascii(id)]).fetchone()
    if found is None:
        raise UserError(f"there is no suggestion {id!r}")
    if found["status"] == unless:
        raise UserError(f"suggestion {id} has been {unless} since it was made: undo that first")
    return dict(found)


def _set_status(
    db: Connection, found: Record, status: str, by: str | None, replaced: str | None = None
) -> None:
    # An earlier approval of it is void, so what lay on top of that now lies on what it replaced.
    db.execute(_OUT_OF_STACK, found)
    when = None if by is None else _now()
    update = "UPDATE suggestions SET status = ?, decided_by = ?, decided_at = ?, replaced = ?"
    db.execute(f"{update} WHERE id = ?", [status, by, when, replaced, found["id"]])


def _now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
