"""Which letters follow which: what can be said of a word that no list has."""

from collections import Counter, defaultdict
from collections.abc import Collection
from math import log

from hybridnorm.text.spelling import bare

# Runs of this many letters are counted: enough to see from one vowel to the next.
_ORDER = 5
# A run that was seen fewer times than this leans mostly on the shorter run inside it.
_SMOOTHING = 5
_UNSEEN_LETTER = 0.001
# How many spellings of a word's start are followed up.
_BEAM = 5
# Loanwords bring a few accents to any language, so a letter needs this share of the words.
_LEAST_SHARE = 0.005
_START, _END = "^" * (_ORDER - 1), "$"


class LetterModel:
    """A language model of letters, counted from a list of words."""

    def __init__(self, words: Collection[str]) -> None:
        text = "".join([_START + word + _END for word in words]) + _START
        longest = Counter([text[i : i + _ORDER] for i in range(len(text) - _ORDER + 1)])
        self._counts: dict[str, int] = defaultdict(int)
        for run, count in longest.items():
            for size in range(_ORDER + 1):
                self._counts[run[:size]] += count
        self._accented: dict[str, list[str]] = defaultdict(list)
        for letter in sorted(filter(str.isalpha, set(text))):
            if bare(letter) != letter and self._counts[letter] > _LEAST_SHARE * len(words):
                self._accented[bare(letter)].append(letter)

    def log_chance(self, word: str) -> float:
        padded = _START + word + _END
        return sum(self._next(padded[:i], padded[i]) for i in range(len(_START), len(padded)))

    def spellings(self, word: str) -> list[str]:
        """The word with and without added accents, in its few likeliest ways, likeliest first."""
        found = [(0.0, _START)]
        for typed in word + _END:
            longer = [
                (score + self._next(start, letter), start + letter)
                for score, start in found
                for letter in (typed, *self._accented.get(typed, ()))
            ]
            found = sorted(longer, reverse=True)[:_BEAM]
        return [text.removeprefix(_START).removesuffix(_END) for _, text in found]

    def _next(self, start: str, letter: str) -> float:
        """The log probability that the letter comes next."""
        chance = _UNSEEN_LETTER
        for size in range(_ORDER):
            before = start[len(start) - size :]
            seen = self._counts.get(before + letter, 0) + _SMOOTHING * chance
            chance = seen / (self._counts.get(before, 0) + _SMOOTHING)
        return log(chance)
