"""Grouping a stream of texts into batches, without holding up a stream that trickles."""

from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import TypeVar

_MOST_ITEMS, _MOST_CHARACTERS = 500, 200_000
# An item that takes this many seconds to arrive comes from a person or a network, not a file.
_SLOW = 0.002

Item = TypeVar("Item")


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Batches start at one item, and double for as long as items arrive quickly."""
    batch: list[Item] = []
    size, characters, asked = 1, 0, perf_counter()
    for item in items:
        batch.append(item)
        characters += len(item) if isinstance(item, str) else 0
        if len(batch) >= size or characters > _MOST_CHARACTERS:
            is_slow = perf_counter() - asked > _SLOW * len(batch)
            yield batch
            size = 1 if is_slow else min(2 * size, _MOST_ITEMS)
            batch, characters, asked = [], 0, perf_counter()
    if batch:
        yield batch
