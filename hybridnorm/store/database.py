"""Compiled SQLite files: written whole by the build, then only read."""

import os
import sqlite3
import threading
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

# table -> (its columns, its rows); the first column is the key
Tables = dict[str, tuple[Sequence[str], Iterable[Sequence[Any]]]]


def lists(**named: Iterable[str]) -> Tables:
    rows = [(name, "\n".join(items)) for name, items in named.items()]
    return {"lists": (("name", "items"), rows)}


def write_database(path: Path, stamp: int, tables: Tables) -> None:
    """Readers see the old file or the new one, never a part. `stamp` names the sources."""
    from sqlite_utils import Database

    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with closing(Database(draft, recreate=True)) as db:
            db.executescript(f"PRAGMA journal_mode=OFF; PRAGMA user_version={stamp}")
            with db.atomic():
                for name, (columns, rows) in tables.items():
                    names = ", ".join(f'"{column}"' for column in columns)
                    db.execute(
                        f'CREATE TABLE {name} ({names}, PRIMARY KEY ("{columns[0]}")) WITHOUT ROWID'
                    )
                    marks = ", ".join("?" * len(columns))
                    db.conn.executemany(f"INSERT INTO {name} VALUES ({marks})", rows)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Reader(threading.local):
    """Queries on a compiled file, with one connection for each thread.

    A connection shared by threads returns wrong rows on some Python versions. One inherited
    through fork is safe here, because an immutable file takes no locks.
    """

    def __init__(self, path: Path) -> None:
        connection = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1&mode=ro", uri=True)
        self.execute = connection.cursor().execute

    def lines(self, name: str) -> list[str]:
        """One of the long lists that are read whole, from the table that `lists` describes."""
        text = self.execute("SELECT items FROM lists WHERE name = ?", (name,)).fetchone()[0]
        return text.split("\n") if text else []


def is_current(path: Path, stamp: int) -> bool:
    """Whether the file exists, is whole, and was compiled from the sources with this stamp."""
    try:
        return Reader(path).execute("PRAGMA user_version").fetchone() == (stamp,)
    except sqlite3.DatabaseError:
        return False
