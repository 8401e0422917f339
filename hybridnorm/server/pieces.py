"""A translation cut up for the page to mark, when the browser runs no script that would do it."""

from itertools import groupby
from typing import NamedTuple

from hybridnorm.text.edits import Gloss, Result


class ShownPiece(NamedTuple):
    text: str
    # The stage of the edit that wrote it, or "" if it is as typed.
    stage: str
    is_slang: bool


def to_pieces(text: str, result: Result) -> list[ShownPiece]:
    slang = {at for gloss in result.glosses for at in range(gloss.start, gloss.end)}
    pieces: list[ShownPiece] = []

    def add_plain(start: int, end: int) -> None:
        for is_slang, places in groupby(range(start, end), slang.__contains__):
            pieces.append(ShownPiece("".join(text[at] for at in places), "", is_slang))

    done = 0
    for edit in result.edits:
        add_plain(done, edit.start)
        is_slang = not slang.isdisjoint(range(edit.start, edit.end))
        pieces.append(ShownPiece(edit.replacement, edit.stage, is_slang))
        done = edit.end
    add_plain(done, len(text))
    return pieces


def distinct_glosses(result: Result) -> list[Gloss]:
    """The first use of each term in each meaning."""
    first: dict[tuple[str, str], Gloss] = {}
    for gloss in result.glosses:
        first.setdefault((gloss.original.lower(), gloss.meaning), gloss)
    return list(first.values())
