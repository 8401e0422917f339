"""Cutting text that has no spaces into words, in a way that leaves slang and slips whole."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache, partial
from itertools import accumulate, pairwise

from hybridnorm.languages import Language
from hybridnorm.text.patterns import LETTER
from hybridnorm.text.slips import Slips
from hybridnorm.text.spelling import substituted

# Ten times the Zipf frequency that an entry of rules/ counts as.
LISTED_ZIPF = 35
# Costs, on the same scale: a word of frequency 0, a cluster in no word, a repeated last letter.
_WORD, _STRAY, _REPEAT = 90, 110, 30
# A misspelling is taken for a word of this frequency at least, and is known by its shreds: pieces
# that are no word, or that are short and not very common.
_COMMON, _SHORT, _VERY_COMMON = 38, 4, 47
# How many clusters a misspelt word may have on each side of a shred.
_REACH = 3
_LONGEST_RUN, _LONGEST_ABBREVIATION = 1000, 11
_STRETCH = re.compile(r"(.)\1\1")
_SHIELDED = re.compile(rf"(?!{LETTER})[^.'’/-]|^\W|_|[A-Za-z]\.[A-Za-z]")


class Segmenter:
    """Takes the likeliest row of known words, cutting only between clusters of letters.

    Where that leaves shreds, it tries again with misspellings of common words allowed too.
    """

    def __init__(self, zipf: Mapping[str, int], language: Language) -> None:
        # The cost of each word. The beginning of a word is there too, so a search knows to go on.
        self._costs: dict[str, int | None] = dict.fromkeys(
            word[:stop] for word in zipf for stop in range(1, len(word))
        )
        self._costs.update((word, _WORD - frequency) for word, frequency in zipf.items())
        self._language = language
        self._slip_cost = lru_cache(20_000)(self._as_slip)
        self._clusters = re.compile(language.cluster, re.DOTALL).findall
        self._repaired = lru_cache(10_000)(partial(substituted, substitutions=language.repairs))
        runs = rf"({language.letters}{{1,{_LONGEST_RUN}}}|{language.repeat_mark}+)"
        self._runs = re.compile(runs).split

    def __call__(self, token: str) -> list[str]:
        if token.isascii() or _SHIELDED.search(token):
            return [token]
        words: list[str] = []
        for n, run in enumerate(self._runs(token)):
            if run.startswith(".") and words and self._ends_in_stray(words[-1]):
                words[-1:] = words[-1][:-1], words[-1][-1]  # an initial
            if run:
                words += self._cut(run) if n % 2 else [run]
        # A few short pieces between stops are an abbreviation, unless the rules spell it out.
        if "." in token and len(token) <= _LONGEST_ABBREVIATION and not self._costs.get(token):
            return [token] if max(map(len, words)) <= _SHORT else words
        return words

    def _ends_in_stray(self, piece: str) -> bool:
        """Whether this is a word and one more letter."""
        if self._costs.get(piece) or not self._costs.get(piece[:-1]):
            return False
        return piece[-1].isalpha()

    def _is_shred(self, piece: str) -> bool:
        cost = self._costs.get(piece)
        return not cost or (len(piece) <= _SHORT and cost > _WORD - _VERY_COMMON)

    def _cut(self, run: str) -> list[str]:
        """Cut the text as it was meant, then give each word its own letters back."""
        typed = self._clusters(run)
        meant = list(map(self._repaired, typed))
        if _STRETCH.search(run):
            words = ["".join(meant[a:b]) for a, b in pairwise(self._best_cuts(meant))]
            # Three in a row may also be where one word ends and the next begins.
            if not all(self._costs.get(word) and len(set(word)) > 1 for word in words):
                typed, meant = _unstretched(typed, meant)
        cuts = self._best_cuts(meant)
        if slips := self._slips_among(meant, cuts):
            cuts = self._best_cuts(meant, slips)
        # A stray letter before a shred is part of a name that we lack, and no slip.
        within_names = {
            b
            for a, b, c in zip(cuts, cuts[1:], cuts[2:], strict=False)
            if self._ends_in_stray(piece := "".join(meant[a:b]))
            and piece[-1] != piece[-2]
            and self._is_shred("".join(meant[b:c]))
        }
        cuts = [cut for cut in cuts if cut not in within_names]
        return ["".join(typed[a:b]) for a, b in pairwise(cuts)]

    def _slips_among(self, clusters: list[str], cuts: list[int]) -> dict[int, dict[int, int]]:
        """The cost of each misspelt word that would take in a shred, by its start and its stop."""
        slips: dict[int, dict[int, int]] = {}
        for n, (a, b) in enumerate(pairwise(cuts)):
            piece = "".join(clusters[a:b])
            if not self._is_shred(piece):
                continue
            before, after = cuts[max(n - 1, 0)], cuts[min(n + 2, len(cuts) - 1)]
            spans = {(before, b), (a, after), (before, after)}
            if (self._costs.get(piece) or _STRAY) > _WORD - _COMMON:
                # So odd a piece may hold letters of the word before it or of the word after.
                spans.update((i, b) for i in range(max(a - _REACH, 0), b - 1))
                spans.update((a, j) for j in range(a + 2, min(b + _REACH, len(clusters)) + 1))
                spans.update((before, j) for j in range(a + 1, b))
            for i, j in spans:
                if cost := self._slip_cost("".join(clusters[i:j])):
                    slips.setdefault(i, {})[j] = cost
        return slips

    @cached_property
    def _slips(self) -> Slips:
        common = (w for w, cost in self._costs.items() if cost and cost <= _WORD - _COMMON)
        return Slips((word for word in common if len(word) > 2), self._language)

    def _as_slip(self, text: str) -> int | None:
        """The cost of the text as a misspelling, if it could be one."""
        costs = (rarity + (self._costs[word] or 0) for word, rarity in self._slips.of(text))
        return min(costs, default=None)

    def _best_cuts(
        self, clusters: list[str], slips: Mapping[int, Mapping[int, int]] = {}
    ) -> list[int]:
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
            for j, cost in slips[i].items() if i in slips else ():
                if least[i] + cost < least[j]:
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
