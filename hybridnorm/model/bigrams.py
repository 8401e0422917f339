"""How strongly neighbouring words go together, in clean and in noisy text."""

from bisect import bisect_left
from math import log1p

import numpy as np

from hybridnorm.model.folder import Arrays
from hybridnorm.model.index import BUCKETS, bucket_starts
from hybridnorm.text.tokens import is_word

# The first numbers of every vocabulary. Word numbers fit 16 bits.
SPECIAL = ("<unknown>", "<edge>", "<number>", "<handle>", "<symbol>", ".", "?", ",", '"', "-")
EDGE, NUMBER = SPECIAL.index("<edge>"), SPECIAL.index("<number>")
VOCABULARY = 2**16 - 1
# Words of one class have a like place in the grammar; words of one topic, a like meaning.
CLASSES, TOPICS = 512, 1024
# A stored count is round(COUNT_SCALE * log(1 + count)), and a stored ratio RATIO_SCALE * its log.
COUNT_SCALE, RATIO_SCALE = 4, 16

_PUNCTUATION = {"!": ".", "…": ".", ";": ",", ":": ",", "“": '"', "”": '"', "@": "<handle>"}


def bigram_form(key: str) -> str:
    """What a folded token counts as: itself if it is a word, else one of SPECIAL."""
    if key.lstrip("$£€")[:1].isdigit() and not any(map(str.isalpha, key)):
        return "<number>"
    if is_word(key):
        return key
    form = _PUNCTUATION.get(key[0], key[0])
    return form if form in SPECIAL and (len(key) == 1 or form != ",") else "<symbol>"


def expand(stored: Arrays) -> Arrays:
    """The tables in the form that look-ups need, from their compact form in a model folder."""
    unigrams = stored["unigrams"].astype(np.float32)
    lefts, rights = np.divmod(np.cumsum(stored["steps"], dtype=np.uint32), BUCKETS)
    return {
        # The pairs are sorted, so those of one left word are a bucket.
        "starts": bucket_starts(lefts),
        "rights": rights.astype(np.uint16),
        # These three hold a number for the clean corpus and one for the noisy, in turn.
        "counts": stored["counts"].ravel(),
        "class_pairs": stored["class_pairs"].ravel(),
        # The product of two words' shares is how often chance would put them side by side.
        "shares": ((unigrams + 1) / np.sqrt(unigrams.sum(axis=0) + 1)).ravel(),
        "classes": stored["classes"],
        "topics": stored["topics"],
    }


class Bigrams:
    def __init__(self, arrays: Arrays) -> None:
        self._starts, self._rights = arrays["starts"].data, arrays["rights"].data
        self._counts, self._class_pairs = arrays["counts"].data, arrays["class_pairs"].data
        self._shares = arrays["shares"].data
        self.is_empty = len(self._rights) == 0
        self.class_of, self.topic_of = arrays["classes"].data, arrays["topics"].data

    def affinity(self, left: int, right: int) -> float:
        """The log of how much oftener than by chance clean text has the two side by side."""
        return self.associate(left, right)[2]

    def associate(self, left: int, right: int) -> tuple[float, ...]:
        """For two word numbers, and in both corpora: their log count, its log ratio to the count
        that chance would give, and the same ratio for the two words' classes."""
        clean = noisy = 0.0
        end = self._starts[left + 1]
        row = bisect_left(self._rights, right, self._starts[left], end)
        # Two unknown words, both number 0, are no pair that was seen.
        if row < end and self._rights[row] == right and (left or right):
            clean = self._counts[2 * row] / COUNT_SCALE
            noisy = self._counts[2 * row + 1] / COUNT_SCALE
        shares, classes = self._shares, self.class_of[left] * CLASSES + self.class_of[right]
        return (
            clean,
            noisy,
            clean - log1p(shares[2 * left] * shares[2 * right]),
            noisy - log1p(shares[2 * left + 1] * shares[2 * right + 1]),
            self._class_pairs[2 * classes] / RATIO_SCALE,
            self._class_pairs[2 * classes + 1] / RATIO_SCALE,
        )
