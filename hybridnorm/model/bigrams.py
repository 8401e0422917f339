"""How strongly neighbouring words go together, in clean and in noisy text."""

import numpy as np

from hybridnorm.model.folder import Arrays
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
    # An empty first row stands for unseen pairs, and a last one lets a search always land.
    keys = np.pad(np.cumsum(stored["steps"], dtype=np.uint32), 1, constant_values=(0, 2**32 - 1))
    return {
        "keys": keys,
        "counts": np.pad(stored["counts"], ((1, 1), (0, 0))),
        # The product of two words' shares is how often chance would put them side by side.
        "shares": (unigrams + 1) / np.sqrt(unigrams.sum(axis=0) + 1),
        "classes": stored["classes"],
        "topics": stored["topics"],
        "class_pairs": stored["class_pairs"],
    }


class Bigrams:
    def __init__(self, arrays: Arrays) -> None:
        self._keys, self._counts = arrays["keys"], arrays["counts"]
        self._shares = arrays["shares"]
        self._class_pairs = arrays["class_pairs"].reshape(-1, 2)
        self.classes = arrays["classes"].astype(np.intp)
        # For one word at a time, which a memoryview gives many times quicker than numpy.
        self.class_of, self.topic_of = arrays["classes"].data, arrays["topics"].data

    def associate(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """For each pair of word numbers, and in both corpora: its log count, its log ratio to
        the count that chance would give, and the same ratio for the two words' classes."""
        keys = (left << 16 | right).astype(np.uint32)
        rows = self._keys.searchsorted(keys)
        rows *= self._keys.take(rows) == keys
        counts = self._counts.take(rows, 0) / COUNT_SCALE
        chance = np.log1p(self._shares.take(left, 0) * self._shares.take(right, 0), dtype=float)
        classes = self.classes.take(left) * CLASSES + self.classes.take(right)
        class_ratios = self._class_pairs.take(classes, 0) / RATIO_SCALE
        return np.concatenate((counts, counts - chance, class_ratios), -1)
