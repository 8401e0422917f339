"""Two compact indexes from a text key to the words filed under it, as arrays that can be mapped.

Neither stores its keys. Part of a key's hash picks a bucket, and another part, its tag, is
searched for in that bucket.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

import numpy as np

from hybridnorm.model.folder import Arrays
from hybridnorm.text.spelling import PREFIX_LENGTH, deletes

BUCKETS = 2**16
# Key -> the words filed under it
Filed = Mapping[str, Sequence[str]]


def bucket_starts(buckets: np.ndarray) -> np.ndarray:
    """Where each bucket starts once the rows are sorted, and where the last one ends."""
    return np.cumsum([0, *np.bincount(buckets, minlength=BUCKETS)], dtype=np.uint32)


def _flattened(filed: Filed, ranks: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each word under each key: the key's tag and bucket, and the word's rank."""
    hashes = np.array([crc32(key.encode()) for key in filed], np.uint32)
    tags, buckets = np.divmod(hashes.repeat(list(map(len, filed.values()))), BUCKETS)
    words = np.array([ranks[word] for words in filed.values() for word in words], np.uint16)
    return tags, buckets, words


def _sorted(tags: np.ndarray, buckets: np.ndarray, words: np.ndarray) -> Arrays:
    order = np.lexsort((tags, buckets))
    return {"starts": bucket_starts(buckets), "tags": tags[order], "words": words[order]}


class _Index:
    def __init__(self, arrays: Arrays, targets: Sequence[str]) -> None:
        # Single items are many times quicker to read from a memoryview than from numpy.
        self._starts, self._tags = arrays["starts"].data, arrays["tags"].data
        self._words, self._targets = arrays["words"].data, targets

    def _ranks(self, bucket: int, tag: int, stop_tag: int) -> Sequence[int]:
        """The words of a bucket whose tags are in range(tag, stop_tag)."""
        end = self._starts[bucket + 1]
        start = bisect_left(self._tags, tag, self._starts[bucket], end)
        return self._words[start : bisect_left(self._tags, stop_tag, start, end)]


class DeleteIndex(_Index):
    """SymSpell's deletes. Their tags are one byte, since each word's distance is checked anyway.

    A tag is odd for a word that lost two letters to make the key, which a search for one edit
    need not read.
    """

    _TAGS = 128

    @classmethod
    def build(cls, filed: Filed, ranks: Mapping[str, int]) -> Arrays:
        tags, buckets, words = _flattened(filed, ranks)
        prefixes = np.minimum(list(map(len, ranks)), PREFIX_LENGTH)[words]
        keys = np.repeat(list(map(len, filed)), list(map(len, filed.values())))
        tags = tags % cls._TAGS * 2 + (prefixes - keys > 1)
        return _sorted(tags.astype(np.uint8), buckets, words)

    def find(self, word: str, distance: int) -> list[str]:
        """Every word within one or two edits, and some others, commonest first."""
        ranks: set[int] = set()
        for delete in deletes(word, distance):
            tag, bucket = divmod(crc32(delete.encode()), BUCKETS)
            tag = tag % self._TAGS * 2
            ranks.update(self._ranks(bucket, tag, tag + distance))
        return [self._targets[rank] for rank in sorted(ranks)]


class KeyIndex(_Index):
    """The keys of spelling and sound."""

    @staticmethod
    def build(filed: Filed, ranks: Mapping[str, int]) -> Arrays:
        tags, buckets, words = _flattened(filed, ranks)
        return _sorted(tags.astype(np.uint16), buckets, words)

    def find(self, keys: Iterable[str]) -> list[str]:
        ranks: list[int] = []
        for key in keys:
            tag, bucket = divmod(crc32(key.encode()), BUCKETS)
            ranks += self._ranks(bucket, tag, tag + 1)
        return [self._targets[rank] for rank in ranks]
