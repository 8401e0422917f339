"""How strongly neighbouring words go together, in clean and in noisy text."""

from bisect import bisect_left
from math import log, log1p

import numpy as np

from hybridnorm.model.folder import Arrays
from hybridnorm.model.index import BUCKETS
from hybridnorm.text.tokens import is_word

# The first numbers of every vocabulary. Word numbers fit 16 bits.
SPECIAL = ("<unknown>", "<edge>", "<number>", "<handle>", "<symbol>", ".", "?", ",", '"', "-")
EDGE, NUMBER = SPECIAL.index("<edge>"), SPECIAL.index("<number>")
VOCABULARY = 2**16 - 1
# Words of one class have a like place in the grammar; words of one topic, a like meaning.
CLASSES, TOPICS = 512, 1024
# A stored count is round(COUNT_SCALE * log(1 + count)), and a stored ratio RATIO_SCALE * its log.
COUNT_SCALE, RATIO_SCALE = 4, 16
_LOG_COUNTS = np.arange(256, dtype=np.float32) / COUNT_SCALE
_LOG_RATIOS = np.arange(256).astype(np.int8).astype(np.float32) / RATIO_SCALE
_TO_PAIR, _TO_CLASS_PAIR = np.array([BUCKETS, 1]), np.array([CLASSES, 1])

_PUNCTUATION = {"!": ".", "…": ".", ";": ",", ":": ",", "“": '"', "”": '"', "@": "<handle>"}


def bigram_form(key: str) -> str:
    """What a folded token counts as: itself if it is a word, else one of SPECIAL."""
    if key.lstrip("$£€")[:1].isnumeric() and not any(map(str.isalpha, key)):
        return "<number>"
    if is_word(key):
        return key
    form = _PUNCTUATION.get(key[0], key[0])
    return form if form in SPECIAL and (len(key) == 1 or form != ",") else "<symbol>"


def expand(stored: Arrays) -> Arrays:
    """The tables in the form that look-ups need, from their compact form in a model folder."""
    unigrams = stored["unigrams"].astype(np.float32)
    pairs, counts = np.cumsum(stored["steps"], dtype=np.uint32), stored["counts"]
    # Two unknown words, both number 0, are no pair that was seen. The first row stands for all
    # such pairs, and the last stops a search from running off the end.
    seen, nothing = pairs > 0, np.zeros((1, 2), np.uint8)
    pairs = np.concatenate([[0], pairs[seen], [2**32 - 1]]).astype(np.uint32)
    # A hash table that keeps no keys: one probe is enough for the fit gate, if not for the ranker.
    strengths = np.zeros(3 * len(pairs) | 1, np.uint8)
    np.maximum.at(strengths, pairs[1:-1] % len(strengths), counts[seen].sum(1, dtype=np.uint8))
    return {
        # Each is left * BUCKETS + right, and they are sorted.
        "pairs": pairs,
        "strengths": strengths,
        # These three hold a number for the clean corpus and one for the noisy.
        "counts": np.concatenate([nothing, counts[seen], nothing]),
        "class_pairs": stored["class_pairs"].reshape(-1, 2),
        # The product of two words' shares is how often chance would put them side by side.
        "shares": (unigrams + 1) / np.sqrt(unigrams.sum(axis=0) + 1),
        "classes": stored["classes"],
        "topics": stored["topics"],
    }


class Bigrams:
    def __init__(self, arrays: Arrays) -> None:
        self._pairs, self._counts = arrays["pairs"], arrays["counts"]
        self._shares, self._class_pairs = arrays["shares"], arrays["class_pairs"]
        self.classes = arrays["classes"].astype(np.intp)
        self.is_empty = len(self._pairs) == 2
        # Single items are many times quicker to read from a memoryview than from numpy.
        self._pair_at, self._strengths = self._pairs.data, arrays["strengths"].data
        self._size = len(self._strengths)
        self._count_at, self._share_at = self._counts.ravel().data, self._shares.ravel().data
        self.class_of, self.topic_of = arrays["classes"].data, arrays["topics"].data

    def log_share(self, word: int) -> float:
        """How common a word is in both corpora, on a scale whose differences are log ratios."""
        return log(self._share_at[2 * word] * self._share_at[2 * word + 1]) / 2

    def strength(self, left: int, right: int) -> int:
        """The stored counts of one pair in both corpora, added up. A few pairs get another's."""
        return self._strengths[(left * BUCKETS + right) % self._size]

    def in_noisy_text(self, left: int, right: int) -> tuple[float, float]:
        """The log count of one pair, and its log ratio to the count that chance would give."""
        pair = left * BUCKETS + right
        row = bisect_left(self._pair_at, pair)
        count = self._count_at[2 * row + 1] / COUNT_SCALE if self._pair_at[row] == pair else 0
        return count, count - log1p(self._share_at[2 * left + 1] * self._share_at[2 * right + 1])

    def associate(self, words: np.ndarray) -> np.ndarray:
        """A row for each row of two word numbers. For both corpora, it holds their log count, its
        log ratio to the count that chance would give, and the same ratio for their classes."""
        pairs = words.dot(_TO_PAIR).astype(np.uint32)
        rows = self._pairs.searchsorted(pairs)
        rows[self._pairs.take(rows) != pairs] = 0
        counts = _LOG_COUNTS.take(self._counts.take(rows, 0))
        shares = self._shares.take(words.T, 0)
        ratios = counts - np.log1p(shares[0] * shares[1])
        of_classes = self._class_pairs.take(self.classes.take(words).dot(_TO_CLASS_PAIR), 0)
        return np.concatenate((counts, ratios, _LOG_RATIOS.take(of_classes)), 1)
