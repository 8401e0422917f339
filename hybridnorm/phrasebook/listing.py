"""Searching a phrasebook and reading it a page at a time."""

import sqlite3
from math import ceil
from typing import NamedTuple

from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.database import transaction
from hybridnorm.phrasebook.entries import plain
from hybridnorm.text.tokens import phrase_key

PAGE_SIZE = 50

# Each suggestion comes with the entry that its phrase has now, which may say something else.
_SUGGESTIONS = """
    SELECT s.*, e.standard AS entry_standard, e.suggestion AS entry_suggestion
    FROM suggestions AS s LEFT JOIN entries AS e USING (lang, sms)"""
# name -> (its rows, their order)
LISTS = {
    "waiting": (f"{_SUGGESTIONS} WHERE status = 'pending'", "count DESC, id"),
    "entries": ("SELECT * FROM entries", "sms, lang"),
    "decided": (f"{_SUGGESTIONS} WHERE status != 'pending'", "decided_at DESC, id DESC"),
}
_MATCHES = "(:lang = '' OR lang = :lang) AND (sms GLOB :in_sms OR standard GLOB :in_standard)"


class Page(NamedTuple):
    name: str
    rows: list[sqlite3.Row]
    number: int
    last: int
    # How many rows of each list match the search.
    counts: dict[str, int]
    # Every language that the book has an entry or a suggestion in.
    languages: list[str]


def read_page(book: Phrasebook, name: str, search: str, lang: str, number: int) -> Page:
    """A page of one of LISTS; without such a name, of the first list that has a match."""
    search = plain("the search", search)
    key = phrase_key(search)
    values = {"lang": lang, "key": key, "in_sms": _pattern(key), "in_standard": _pattern(search)}
    with transaction(book.path) as db:
        counts = {}
        for each, (rows, _) in LISTS.items():
            query = f"SELECT count(*) FROM ({rows}) WHERE {_MATCHES}"
            (counts[each],) = db.execute(query, values).fetchone()
        if name not in LISTS:
            name = next((each for each in LISTS if counts[each]), "waiting")
        last = max(ceil(counts[name] / PAGE_SIZE), 1)
        number = min(max(number, 1), last)
        rows, order = LISTS[name]
        # The very phrase comes first, or a search for "u" would bury it under every other word.
        query = f"""SELECT * FROM ({rows}) WHERE {_MATCHES} ORDER BY sms != :key, {order}
            LIMIT {PAGE_SIZE} OFFSET {(number - 1) * PAGE_SIZE}"""
        languages = db.execute("SELECT lang FROM entries UNION SELECT lang FROM suggestions")
        codes = [code for (code,) in languages]
        return Page(name, db.execute(query, values).fetchall(), number, last, counts, codes)


def _pattern(text: str) -> str:
    """Finds the text anywhere and in any case. SQLite's LIKE would tell É from é."""
    parts = []
    for character in text:
        cases = {case for case in (character.lower(), character.upper()) if len(case) == 1}
        if len(cases) > 1 or character in "*?[":
            parts.append(f"[{''.join(cases | {character})}]")
        else:
            parts.append(character)
    return f"*{''.join(parts)}*"
