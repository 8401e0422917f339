"""Two compact indexes from a text key to the words filed under it, as arrays that can be mapped."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

import numpy as np

from hybridnorm.model.folder import Arrays
from hybridnorm.text.spelling import PREFIX_LENGTH, deletes

# Some ten of SymSpell's deletes of 60,000 words share a bucket.
_BUCKETS = 2**17


def _hash(key: str) -> int:
    return crc32(key.encode())


def _flatten(filed: Mapping[str, Sequence[str]], ranks: Mapping[str, int]) -> Arrays:
    """For each word under each key: the key's hash and the word's rank."""
    hashes = np.array(list(map(_hash, filed)), np.uint32)
    words = np.array([ranks[word] for words in filed.values() for word in words], np.uint16)
    return {"hashes": hashes.repeat(list(map(len, filed.values()))), "words": words}


class DeleteIndex:
    """SymSpell's deletes. Keys share buckets, since the distance of each word is checked anyway.

    A bucket has two halves. The words that lost two letters to make a key are in the second, which
    a search for one edit need not read.
    """

    def __init__(self, arrays: Arrays, targets: Sequence[str]) -> None:
        # Single items are many times quicker to read from a memoryview than from numpy.
        self._starts, self._words = arrays["starts"].data, arrays["words"].data
        self._targets = targets

    @staticmethod
    def build(filed: Mapping[str, Sequence[str]], ranks: Mapping[str, int]) -> Arrays:
        flat = _flatten(filed, ranks)
        prefixes = np.minimum(list(map(len, ranks)), PREFIX_LENGTH)[flat["words"]]
        keys = np.repeat(list(map(len, filed)), list(map(len, filed.values())))
        halves = flat["hashes"] % _BUCKETS * 2 + (prefixes - keys > 1)
        starts = np.cumsum([0, *np.bincount(halves, minlength=2 * _BUCKETS)], dtype=np.uint32)
        return {"starts": starts, "words": flat["words"][halves.argsort(stable=True)]}

    def find(self, word: str, distance: int) -> list[str]:
        """Every word within one or two edits, and some others, commonest first."""
        starts, words = self._starts, self._words
        ranks: set[int] = set()
        for delete in deletes(word, distance):
            half = _hash(delete) % _BUCKETS * 2
            ranks.update(words[starts[half] : starts[half + distance]])
        return list(map(self._targets.__getitem__, sorted(ranks)))


class KeyIndex:
    """The keys of spelling and sound, as sorted hashes."""

    def __init__(self, arrays: Arrays, targets: Sequence[str]) -> None:
        self._hashes, self._words = arrays["hashes"].data, arrays["words"].data
        self._targets = targets

    @staticmethod
    def build(filed: Mapping[str, Sequence[str]], ranks: Mapping[str, int]) -> Arrays:
        flat = _flatten(filed, ranks)
        order = flat["hashes"].argsort(stable=True)
        return {name: array[order] for name, array in flat.items()}

    def find(self, keys: Iterable[str]) -> list[str]:
        hashes, found = self._hashes, []
        for wanted in map(_hash, keys):
            at = bisect_left(hashes, wanted)
            while at < len(hashes) and hashes[at] == wanted:
                found.append(self._targets[self._words[at]])
                at += 1
        return found
