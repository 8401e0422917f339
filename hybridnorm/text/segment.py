"""Cutting text that has no spaces into words, in a way that leaves slang and slips whole."""

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import accumulate, pairwise

from hybridnorm.languages import Language
from hybridnorm.text.patterns import LETTER
from hybridnorm.text.spelling import substituted

# Ten times the Zipf frequency that an entry of rules/ counts as.
LISTED_ZIPF = 35
# Costs, on the same scale: a word of frequency 0, a cluster in no word, a repeated last letter.
_WORD, _STRAY, _REPEAT = 90, 110, 30
_LONGEST_RUN = 1000
_STRETCH = re.compile(r"(.)\1\1")
_SHIELDED = re.compile(rf"(?!{LETTER})[^.'’/-]|^\W|_|[A-Za-z]\.[A-Za-z]")


class Segmenter:
    """Takes the likeliest row of known words, cutting only between clusters of letters."""

    def __init__(self, zipf: Mapping[str, int], language: Language) -> None:
        # The cost of each word. The beginning of a word is there too, so a search knows to go on.
        self._costs: dict[str, int | None] = dict.fromkeys(
            word[:stop] for word in zipf for stop in range(1, len(word))
        )
        self._costs.update((word, _WORD - frequency) for word, frequency in zipf.items())
        self._clusters = re.compile(language.cluster, re.DOTALL).findall
        self._repaired = lru_cache(10_000)(partial(substituted, substitutions=language.repairs))
        runs = rf"({language.letters}{{1,{_LONGEST_RUN}}}|{language.repeat_mark}+)"
        self._runs = re.compile(runs).split

    def __call__(self, token: str) -> list[str]:
        if token.isascii() or _SHIELDED.search(token):
            return [token]
        words: list[str] = []
        for n, run in enumerate(self._runs(token)):
            if run:
                words += self._cut(run) if n % 2 else [run]
        # Short pieces between stops are an abbreviation.
        return [token] if "." in token and max(map(len, words)) < 5 else words

    def _cut(self, run: str) -> list[str]:
        """Cut the text as it was meant, then give each word its own letters back."""
        typed = self._clusters(run)
        meant = list(map(self._repaired, typed))
        if _STRETCH.search(run):
            words = ["".join(meant[a:b]) for a, b in pairwise(self._best_cuts(meant))]
            # Three in a row may also be where one word ends and the next begins.
            if not all(self._costs.get(word) and len(set(word)) > 1 for word in words):
                typed, meant = _unstretched(typed, meant)
        return ["".join(typed[a:b]) for a, b in pairwise(self._best_cuts(meant))]

    def _best_cuts(self, clusters: list[str]) -> list[int]:
        text, costs = "".join(clusters), self._costs
        bounds = [0, *accumulate(map(len, clusters))]
        # For each bound: the least cost of the text before it, and where its last word starts.
        least = [0] + [_STRAY * len(bounds)] * len(clusters)
        starts: list[int | None] = [None] * len(bounds)
        for i, cluster in enumerate(clusters):
            repeats = i > 0 and clusters[i - 1][-1] == cluster
            as_stray = least[i] + (_REPEAT if repeats else _STRAY)
            if as_stray <= least[i + 1]:
                least[i + 1], starts[i + 1] = as_stray, None
            for j in range(i + 1, len(bounds)):
                cost = costs.get(text[bounds[i] : bounds[j]], -1)
                if cost == -1:
                    break
                if cost is not None and least[i] + cost < least[j]:
                    least[j], starts[j] = least[i] + cost, i
        return _traced(starts, clusters)


def _traced(starts: list[int | None], clusters: list[str]) -> list[int]:
    """The cuts, given where the word before each bound starts, or None after a stray cluster."""
    cuts, j = [len(clusters)], len(clusters)
    while j:
        start = starts[j]
        if start is None:
            start = j - 1
            # A stray letter belongs to the word before it, and strays in a row to each other.
            if start and (len(clusters[start]) == 1 or starts[start] is None):
                j = start
                continue
        cuts.append(start)
        j = start
    return cuts[::-1]


def _unstretched(typed: list[str], meant: list[str]) -> tuple[list[str], list[str]]:
    """The clusters as typed and as meant, with each stretch folded into its first letter."""
    text = "".join(meant)
    stretches = re.finditer(r"(.)\1{2,}", text)
    repeated = {i for stretch in stretches for i in range(stretch.start() + 1, stretch.end())}
    new_typed: list[str] = []
    new_meant: list[str] = []
    offset = 0
    for as_typed, as_meant in zip(typed, meant, strict=True):
        kept = "".join([c for i, c in enumerate(as_meant, offset) if i not in repeated])
        offset += len(as_meant)
        # The last letter of a stretch may carry a vowel, and then it starts the next word.
        if kept and offset - len(as_meant) in repeated:
            kept = as_meant
        if kept:
            new_typed.append(as_typed)
            new_meant.append(kept)
        else:
            new_typed[-1] += as_typed
    return new_typed, new_meant
