"""The phrasebook's SQLite file: its transactions, and what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hybridnorm.errors import UserError

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"hbnm")
# Seconds to wait for another process's write.
PATIENCE = 15.0
# The `user_version` that the last step in migrations.py sets.
FORMAT = 1
_UNAVAILABLE = {
    sqlite3.SQLITE_BUSY: "is locked by another program; try again",
    sqlite3.SQLITE_READONLY: "or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that its folder exists and allows it",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk may be full",
}
_FOREIGN = "is not a phrasebook (a table's name must end in .tsv, .csv, .txt or .xlsx)"
_DAMAGED = "is damaged or cut short; restore it from a copy"

Record = dict[str, Any]


class Unavailable(UserError):
    """The phrasebook is locked, read-only or full. Nothing was changed."""


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Never creates or upgrades the file: one that is missing or older is migrated in memory."""
    with _connect(path, in_memory=not path.exists()) as connection:
        connection.execute("BEGIN")
        if _format(connection, path) == FORMAT:
            yield connection
            return
        with closing(sqlite3.connect(":memory:")) as copy:
            connection.backup(copy)
            _upgrade(copy)
            yield copy


@contextmanager
def writing(path: Path) -> Iterator["Database"]:
    """One transaction, which creates or upgrades the file first if need be."""
    with _connect(path) as connection:
        # Changes stay in memory until the commit, so a long import does not shut out readers.
        connection.execute("PRAGMA cache_spill=OFF")
        # Writers queue here; two that had both read first would deadlock.
        connection.execute("BEGIN IMMEDIATE")
        if not _format(connection, path):
            connection.execute(f"PRAGMA application_id={APPLICATION_ID}")
        yield _upgrade(connection)
        connection.commit()


def select(connection: sqlite3.Connection, query: str, values: Any = ()) -> list[Record]:
    rows = connection.execute(query, values)
    names = [column[0] for column in rows.description]
    return [dict(zip(names, row, strict=True)) for row in rows]


@contextmanager
def _connect(path: Path, in_memory: bool = False) -> Iterator[sqlite3.Connection]:
    # A plain path, because SQLite refuses the file:// address of a Windows share. Readers open
    # for writing where they may, since they have to roll back after a writer that was killed.
    name = ":memory:" if in_memory else path.absolute()
    try:
        with closing(sqlite3.connect(name, PATIENCE)) as connection:
            yield connection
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
    if version > FORMAT:
        raise UserError(f"{path} was written by a newer release: upgrade hybridnorm")
    # SQLite misses a cut inside the last page, and reads the rest of it as zeros.
    if size % page:
        raise UserError(f"{path} {_DAMAGED}")
    return version


def _upgrade(connection: sqlite3.Connection) -> "Database":
    # sqlite-utils is slow to import, and reading a current book does not need it.
    from sqlite_utils import Database

    from hybridnorm.phrasebook.migrations import migrations

    db = Database(connection, execute_plugins=False)
    migrations.apply(db)
    return db
