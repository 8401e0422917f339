"""The phrasebook's SQLite file: its schema, its transactions, and what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path

from hybridnorm.errors import UserError

APPLICATION_ID = int.from_bytes(b"hbnm")
# Seconds to wait for another process's write.
PATIENCE = 15.0
# The statements that lead to each format, whose number is the file's `user_version`.
# Never edit a released step: add one, and save a book of that format in tests/fixtures.
STEPS = [
    (
        """CREATE TABLE entries (
            lang TEXT NOT NULL, sms TEXT NOT NULL, standard TEXT NOT NULL, use TEXT NOT NULL,
            added_by TEXT NOT NULL, added_at TEXT NOT NULL, suggestion INTEGER,
            PRIMARY KEY (lang, sms))""",
        """CREATE TABLE suggestions (
            id INTEGER PRIMARY KEY, lang TEXT NOT NULL, sms TEXT NOT NULL, standard TEXT NOT NULL,
            count INTEGER NOT NULL, status TEXT NOT NULL DEFAULT 'pending',
            suggested_by TEXT NOT NULL, suggested_at TEXT NOT NULL,
            decided_by TEXT, decided_at TEXT, replaced TEXT,
            UNIQUE (lang, sms, standard))""",
        "CREATE TABLE state (revision INTEGER NOT NULL)",
        "INSERT INTO state VALUES (0)",
    ),
]
_UNAVAILABLE = {
    sqlite3.SQLITE_BUSY: "is locked by another program; try again",
    sqlite3.SQLITE_READONLY: "or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that its folder exists and allows it",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk may be full",
}
_FOREIGN = "is not a phrasebook (a table's name must end in .tsv, .csv, .txt or .xlsx)"
_DAMAGED = "is damaged or cut short; restore it from a copy"


class Unavailable(UserError):
    """The phrasebook is locked, read-only or full. Nothing was changed."""


@contextmanager
def transaction(path: Path, writes: bool = False) -> Iterator[sqlite3.Connection]:
    """A writer creates or upgrades the file first. For a reader, that is done in memory."""
    # A plain path, because SQLite refuses the file:// address of a Windows share. Readers open
    # for writing where they may, since they have to roll back after a writer that was killed.
    name = path.absolute() if writes or path.exists() else ":memory:"
    try:
        with ExitStack() as connections:
            db = connections.enter_context(closing(sqlite3.connect(name, PATIENCE)))
            # Changes stay in memory until the commit, so a long import does not shut out readers.
            db.execute("PRAGMA cache_spill=OFF")
            # Writers queue here; two that had both read first would deadlock.
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            if steps := STEPS[_format(db, path) :]:
                if not writes:
                    copy = connections.enter_context(closing(sqlite3.connect(":memory:")))
                    db.backup(copy)
                    db = copy
                db.execute(f"PRAGMA application_id={APPLICATION_ID}")
                db.execute(f"PRAGMA user_version={len(STEPS)}")
                for statement in chain(*steps):
                    db.execute(statement)
            db.row_factory = sqlite3.Row
            yield db
            db.commit()
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _UNAVAILABLE:
            raise Unavailable(f"the phrasebook {path} {_UNAVAILABLE[code]}") from error
        problem = _FOREIGN if code == sqlite3.SQLITE_NOTADB else _DAMAGED
        raise UserError(f"{path} {problem}") from error


def _format(connection: sqlite3.Connection, path: Path) -> int:
    """The format of a file that is ours and whole; 0 for a new one."""
    owner, version, page = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_size")
    )
    on_disk = connection.execute("PRAGMA database_list").fetchone()[2]
    size = path.stat().st_size if on_disk else 0
    if size and owner != APPLICATION_ID:
        raise UserError(f"{path} {_FOREIGN}")
    if version > len(STEPS):
        raise UserError(f"{path} was written by a newer release: upgrade hybridnorm")
    # SQLite misses a cut inside the last page, and reads the rest of it as zeros.
    if size % page:
        raise UserError(f"{path} {_DAMAGED}")
    return version
