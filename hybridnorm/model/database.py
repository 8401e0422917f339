"""Compiled SQLite files: written whole by the build, then only read."""

import sqlite3
import threading
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

# table -> (its columns, its rows); the first column is the key
Tables = dict[str, tuple[Sequence[str], Iterable[Sequence[Any]]]]


def lists(**named: Iterable[str]) -> Tables:
    """A table of long lists that are read whole, by `Database.lines`."""
    rows = [(name, "\n".join(items)) for name, items in named.items()]
    return {"lists": (("name", "items"), rows)}


def write_database(path: Path, tables: Tables) -> None:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=OFF")
        for name, (columns, rows) in tables.items():
            names = ", ".join(f'"{column}"' for column in columns)
            key = f'PRIMARY KEY ("{columns[0]}")'
            connection.execute(f"CREATE TABLE {name} ({names}, {key}) WITHOUT ROWID")
            marks = ", ".join("?" * len(columns))
            connection.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)
        connection.commit()
        connection.execute("VACUUM")


class _Connection(sqlite3.Connection):
    def __del__(self) -> None:
        self.close()


class Database(threading.local):
    """Queries on a compiled file, with one connection for each thread.

    A connection shared by threads returns wrong rows on some Python versions. One inherited
    through fork is safe here, because an immutable file takes no locks.
    """

    def __init__(self, path: Path) -> None:
        # Quoting the slashes too keeps a Windows share from being read as the address's host.
        address = f"file:{quote(bytes(path), safe='')}?immutable=1&mode=ro"
        connection = sqlite3.connect(
            address, uri=True, check_same_thread=False, factory=_Connection
        )
        connection.execute("PRAGMA mmap_size = 100000000")  # spares a system call for each page
        self.execute = connection.cursor().execute

    def lines(self, name: str) -> list[str]:
        text = self.execute("SELECT items FROM lists WHERE name = ?", (name,)).fetchone()[0]
        return text.split("\n") if text else []
