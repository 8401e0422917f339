"""Telling that a stretch of letters is one slip away from a common word."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from rapidfuzz.distance import OSA

from hybridnorm.languages import Language
from hybridnorm.text.spelling import adjacent_keys, shortened, substituted

# How much rarer than the word each kind of slip is, in tenths of a power of ten.
_SAME_SOUND, _SWAP, _NEXT_KEY, _OTHER = 30, 22, 40, 55


class Slips:
    def __init__(self, words: Iterable[str], language: Language) -> None:
        self._spoken = lru_cache(5_000)(partial(substituted, substitutions=language.spoken_order))
        self._adjacent = adjacent_keys(language.keyboard)
        # As in SymSpell, a word and its slip meet once each has lost a letter at most.
        self._words: dict[str, list[str]] = defaultdict(list)
        for word in words:
            for key in (word, *shortened(word)):
                self._words[key].append(word)

    def of(self, typed: str) -> Iterator[tuple[str, int]]:
        """Each word that this may be a slip of, and how rare such a slip is."""
        keys = self._words.keys() & {typed, *shortened(typed)}
        for word in {word for key in keys for word in self._words[key]}:
            # A letter more or less at either end is likelier to belong to the word beside it.
            if OSA.distance(typed, word) == 1 and word not in typed and typed not in word:
                yield word, self._rarity(typed, word)

    def _rarity(self, typed: str, word: str) -> int:
        if self._spoken(typed) == self._spoken(word):
            return _SAME_SOUND
        if len(typed) != len(word):
            return _OTHER
        if sorted(typed) == sorted(word):
            return _SWAP
        hit, meant = next((a, b) for a, b in zip(typed, word, strict=True) if a != b)
        return _NEXT_KEY if hit in self._adjacent.get(meant, "") else _OTHER
