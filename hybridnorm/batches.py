"""Grouping a stream of texts into batches, without holding up a live one.

Nothing tells whether an iterator's next item is ready, and waiting for it would hold back those
in hand. A thread could do the waiting, but many sources, such as SQLite's cursors, must be read
in the caller's. So a source is read ahead only once it has shown itself to be in bulk.
"""

from collections.abc import Iterable, Iterator
from io import IOBase
from operator import length_hint
from time import perf_counter
from typing import Any

_MOST_ITEMS, _MOST_CHARACTERS = 500, 200_000
# More items than this without a pause come from a file or a database, not from people.
LONGEST_BURST = 1000
# A source has paused when it falls _PAUSE seconds behind a pace of one item in _PACE seconds.
_PACE, _PAUSE = 0.002, 0.05


class Stored(map):
    """A `map` over a file or the like, whose items are never waited for."""


def is_stored(source: Iterable[Any]) -> bool:
    if isinstance(source, IOBase):
        return source.seekable()
    return isinstance(source, Stored) or length_hint(source) > 0


def batches(source: Iterable[Any], stored: bool) -> Iterator[tuple[list[Any], bool]]:
    """Each batch, and whether it is urgent: what follows may be a long wait, or an error."""
    items: list[Any] = []
    characters = burst_items = burst_characters = 0
    behind, asked = 0.0, perf_counter()
    try:
        for item in source:
            behind = max(behind + perf_counter() - asked - _PACE, 0)
            if behind > _PAUSE:
                behind = burst_items = burst_characters = 0
            size = len(item) if isinstance(item, str) else 0
            items.append(item)
            characters += size
            burst_items += 1
            burst_characters += size
            is_long_burst = burst_items > LONGEST_BURST or burst_characters > _MOST_CHARACTERS
            in_bulk = stored or is_long_burst
            if not in_bulk or len(items) == _MOST_ITEMS or characters > _MOST_CHARACTERS:
                yield items, not in_bulk
                items, characters = [], 0
            asked = perf_counter()
    except Exception:
        yield items, True
        raise
    if items:
        yield items, False
