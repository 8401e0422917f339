"""The phrasebook's schema, as the steps that build it.

Never edit a released step. Add one that sets the next `user_version`, raise `FORMAT` in
database.py to match, and save a book of that format in tests/fixtures.
"""

from sqlite_utils import Database, Migrations

migrations = Migrations("phrasebook")


@migrations()
def format_1(db: Database) -> None:
    # Release 1.0 wrote these tables without a record of this step.
    if db.table("entries").exists():
        return
    db.execute(
        """CREATE TABLE entries (
            lang TEXT NOT NULL, sms TEXT NOT NULL, standard TEXT NOT NULL, use TEXT NOT NULL,
            added_by TEXT NOT NULL, added_at TEXT NOT NULL, suggestion INTEGER,
            PRIMARY KEY (lang, sms))"""
    )
    db.execute(
        """CREATE TABLE suggestions (
            id INTEGER PRIMARY KEY, lang TEXT NOT NULL, sms TEXT NOT NULL, standard TEXT NOT NULL,
            count INTEGER NOT NULL, status TEXT NOT NULL DEFAULT 'pending',
            suggested_by TEXT NOT NULL, suggested_at TEXT NOT NULL,
            decided_by TEXT, decided_at TEXT, replaced TEXT,
            UNIQUE (lang, sms, standard))"""
    )
    db.execute("CREATE TABLE state (revision INTEGER NOT NULL)")
    db.execute("INSERT INTO state VALUES (0)")
    db.execute("PRAGMA user_version=1")
