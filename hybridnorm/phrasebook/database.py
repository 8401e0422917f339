"""The phrasebook's SQLite file: its schema, its transactions, and what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from hybridnorm.errors import UserError

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"hbnm")
# Seconds to wait for another process's write.
PATIENCE = 15.0
# The schema version is the number of steps taken. Add steps; never edit a released one.
MIGRATIONS = [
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
_FOREIGN = "is not a phrasebook (a table's name must end in .tsv or .csv)"
_DAMAGED = "is damaged or cut short; restore it from a copy"


class Unavailable(UserError):
    """The phrasebook is locked, read-only or full. Nothing was changed."""


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Never creates or upgrades the file: one that is missing or older is migrated in memory."""
    # Not mode=ro, which could not roll back after a killed writer. "rw" opens read-only files too.
    with _connect(path, "rw" if path.exists() else "memory") as connection:
        connection.execute("BEGIN")
        if (version := _version(connection, path)) == len(MIGRATIONS):
            yield connection
            return
        with closing(sqlite3.connect(":memory:")) as copy:
            connection.backup(copy)
            _migrate(copy, version)
            yield copy


@contextmanager
def writing(path: Path) -> Iterator["Database"]:
    """One transaction, which creates or upgrades the file first if need be."""
    from sqlite_utils import Database

    with _connect(path, "rwc") as connection:
        db = Database(connection, execute_plugins=False)
        # Changes stay in memory until the commit, so a long import does not shut out readers.
        db.execute("PRAGMA cache_spill=OFF")
        # Writers queue here; two that had both read first would deadlock.
        db.execute("BEGIN IMMEDIATE")
        _migrate(connection, _version(connection, path))
        yield db
        db.commit()


@contextmanager
def _connect(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    try:
        with closing(sqlite3.connect(address, PATIENCE, uri=True)) as connection:
            yield connection
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _UNAVAILABLE:
            raise Unavailable(f"the phrasebook {path} {_UNAVAILABLE[code]}") from error
        problem = _FOREIGN if code == sqlite3.SQLITE_NOTADB else _DAMAGED
        raise UserError(f"{path} {problem}") from error


def _version(connection: sqlite3.Connection, path: Path) -> int:
    """The schema version of a file that is ours and whole; 0 for a new one."""
    owner, version, page = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_size")
    )
    on_disk = connection.execute("PRAGMA database_list").fetchone()[2]
    size = path.stat().st_size if on_disk else 0
    if size and owner != APPLICATION_ID:
        raise UserError(f"{path} {_FOREIGN}")
    if version > len(MIGRATIONS):
        raise UserError(f"{path} was written by a newer release: upgrade hybridnorm")
    # SQLite misses a cut inside the last page, and reads the rest of it as zeros.
    if size % page:
        raise UserError(f"{path} {_DAMAGED}")
    return version


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for number, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id={APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version={number}")
