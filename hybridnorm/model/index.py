"""Compact indexes by a text key, as arrays that can be mapped.

Part of a key's hash picks a bucket, and another part, its tag, is searched for in that bucket.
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
        starts, tags, words = self._starts, self._tags, self._words
        ranks: set[int] = set()
        for hashed in map(crc32, map(str.encode, deletes(word, distance))):
            bucket, tag = hashed % BUCKETS, hashed // BUCKETS % self._TAGS * 2
            end = starts[bucket + 1]
            start = bisect_left(tags, tag, starts[bucket], end)
            if start < end and tags[start] < tag + distance:
                ranks.update(words[start : bisect_left(tags, tag + distance, start, end)])
        return list(map(self._targets.__getitem__, sorted(ranks)))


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
            end = self._starts[bucket + 1]
            start = bisect_left(self._tags, tag, self._starts[bucket], end)
            ranks += self._words[start : bisect_left(self._tags, tag + 1, start, end)]
        return [self._targets[rank] for rank in ranks]


class RowIndex:
    """Rows of bytes. Each starts with its key, so that a look-up is exact."""

    @staticmethod
    def build(rows: Mapping[str, bytes]) -> Arrays:
        hashes = np.array([crc32(key.encode()) for key in rows], np.uint32)
        order = np.argsort(hashes % BUCKETS, stable=True)
        keyed = [f"{key}\t".encode() + row for key, row in rows.items()]
        keyed = [keyed[n] for n in order]
        return {
            "starts": bucket_starts(hashes % BUCKETS),
            "tags": (hashes[order] // BUCKETS).astype(np.uint16),
            "offsets": np.cumsum([0, *map(len, keyed)], dtype=np.uint32),
            "bytes": np.frombuffer(b"".join(keyed), np.uint8),
        }

    def __init__(self, arrays: Arrays) -> None:
        self._starts, self._tags = arrays["starts"].data, arrays["tags"].data
        self._offsets, self._bytes = arrays["offsets"].data, arrays["bytes"].data

    def get(self, key: str) -> bytes | None:
        encoded = key.encode("utf-8", "surrogatepass")
        tag, bucket = divmod(crc32(encoded), BUCKETS)
        for n in range(self._starts[bucket], self._starts[bucket + 1]):
            if self._tags[n] == tag:
                row = self._bytes[self._offsets[n] : self._offsets[n + 1]].tobytes()
                found, _, row = row.partition(b"\t")
                if found == encoded:
                    return row
        return None


class LineIndex:
    """Lines of text, each of which opens with its key, up to any tab."""

    @staticmethod
    def build(lines: Sequence[str]) -> Arrays:
        buckets: list[list[str]] = [[] for _ in range(BUCKETS)]
        for line in lines:
            buckets[crc32(line.partition("\t")[0].encode()) % BUCKETS].append(f"\n{line}\t")
        encoded = ["".join(bucket).encode() for bucket in buckets]
        starts = np.cumsum([0, *map(len, encoded)], dtype=np.uint32)
        return {"starts": starts, "bytes": np.frombuffer(b"".join(encoded), np.uint8)}

    def __init__(self, arrays: Arrays) -> None:
        self._starts, self._bytes = arrays["starts"].data, arrays["bytes"].data

    def get(self, key: str) -> str:
        encoded = key.encode("utf-8", "surrogatepass")
        bucket = crc32(encoded) % BUCKETS
        lines = self._bytes[self._starts[bucket] : self._starts[bucket + 1]].tobytes()
        start = lines.find(b"\n%b\t" % encoded)
        return lines[start + 1 :].partition(b"\n")[0].decode() if start >= 0 else ""

    def lines(self) -> list[str]:
        return self._bytes.tobytes().decode().split("\n")[1:]
