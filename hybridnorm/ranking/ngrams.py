"""How strongly neighbouring words go together, in clean and in noisy text."""

import numpy as np

from hybridnorm.store.folder import Arrays
from hybridnorm.text.tokens import is_word

# The first numbers of every vocabulary. Word numbers fit 16 bits.
SPECIAL = ("<unknown>", "<edge>", "<number>", "<handle>", "<symbol>", ".", "?", ",", '"', "-")
EDGE, NUMBER = SPECIAL.index("<edge>"), SPECIAL.index("<number>")
VOCABULARY = 2**16 - 1
CLASSES = 512
# A stored count is round(COUNT_SCALE * log(1 + count)), which fits a byte.
COUNT_SCALE = 4
TABLES = ("keys", "counts", "shares", "classes", "class_pairs")
# As arrays, because numpy converts a Python number on every call.
_SHIFT, _CLASSES, _ZERO = np.array(16), np.array(CLASSES), np.zeros((), np.float32)
_LOG_COUNTS = np.arange(256, dtype=np.float32) / COUNT_SCALE

_PUNCTUATION = {"!": ".", "…": ".", ";": ",", ":": ",", "“": '"', "”": '"', "@": "<handle>"}


def ngram_form(key: str) -> str:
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
    share = np.log((unigrams + 1) / np.sqrt(unigrams.sum(axis=0) + 1))
    # An empty first row stands for unseen pairs, and a last one lets a search always land.
    keys = np.pad(np.cumsum(stored["steps"], dtype=np.uint32), 1, constant_values=(0, 2**32 - 1))
    counts = np.pad(stored["counts"], ((1, 1), (0, 0)))
    return {
        "keys": keys,
        "counts": counts,
        "shares": share.astype(np.float32),
        "classes": stored["classes"].astype(np.intp),
        "class_pairs": stored["class_pairs"].reshape(-1, 2).astype(np.float32) / 16,
    }


class Ngrams:
    def __init__(self, arrays: Arrays) -> None:
        self._keys, self._counts = arrays["keys"], arrays["counts"]
        self._shares, self._class_pairs = arrays["shares"], arrays["class_pairs"]
        self.classes = arrays["classes"]

    def together(self, left: int, right: int) -> tuple[float, float]:
        """The log count and log ratio of one pair in noisy text."""
        row = self.associate(np.array([left]), np.array([right]))[0]
        return float(row[1]), float(row[3])

    def associate(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """For each pair of word numbers, and in both corpora: its log count, its log ratio to
        the count that chance would give, and the same ratio for the two words' classes."""
        keys = (left << _SHIFT | right).astype(np.uint32)
        at = self._keys.searchsorted(keys)
        at *= self._keys.take(at) == keys
        counts = _LOG_COUNTS.take(self._counts.take(at, 0))
        chance = np.logaddexp(self._shares.take(left, 0) + self._shares.take(right, 0), _ZERO)
        classes = self.classes.take(left) * _CLASSES + self.classes.take(right)
        return np.concatenate((counts, counts - chance, self._class_pairs.take(classes, 0)), -1)
