"""Finding which words of a normalised message stand for which words of the raw one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from nltk.translate import AlignedSent, IBMModel1
from rapidfuzz.distance import Indel, LCSseq

from hybridnorm.text.spelling import bare, squeezed

# (raw start, raw stop, normal start, normal stop)
Link = tuple[int, int, int, int]
_SHAPES = ((1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 1), (3, 1))
# A longer stretch with no word in common is a rewrite, not a normalisation.
_LONGEST_BLOCK = 40


def _blocks(raw: Sequence[str], normal: Sequence[str]) -> Iterator[tuple[bool, Link]]:
    """Stretches that are equal, and those between them."""
    i = k = 0
    for a, b, size in Indel.opcodes(raw, normal).as_matching_blocks():
        yield False, (i, a, k, b)
        i, k = a + size, b + size
        yield True, (a, i, b, k)


class Aligner:
    """Keeps word order. Links words that look alike, or that IBM Model 1 finds to go together."""

    def __init__(self, pairs: Sequence[tuple[list[str], list[str]]]) -> None:
        differing = [
            AlignedSent(normal[k:m], raw[i:j])
            for raw, normal in pairs
            for equal, (i, j, k, m) in _blocks(raw, normal)
            if not equal and 0 < j - i <= _LONGEST_BLOCK and 0 < m - k <= _LONGEST_BLOCK
        ]
        seen = Counter((r, n) for block in differing for r in block.mots for n in block.words)
        table = IBMModel1(differing, 4).translation_table if differing else {}
        self._chance = {(r, n): table[n][r] for (r, n), count in seen.items() if count > 1}

    def align(self, raw: list[str], normal: list[str]) -> list[Link]:
        links: list[Link] = []
        for equal, (i, j, k, m) in _blocks(raw, normal):
            if equal:
                links += ((i + n, i + n + 1, k + n, k + n + 1) for n in range(j - i))
            elif max(j - i, m - k) <= _LONGEST_BLOCK:
                found = self._best(raw[i:j], normal[k:m])
                links += ((i + a, i + b, k + c, k + d) for a, b, c, d in found)
        return links

    def _best(self, raw: list[str], normal: list[str]) -> tuple[Link, ...]:
        @cache
        def rest(i: int, k: int) -> tuple[float, tuple[Link, ...]]:
            if i == len(raw) or k == len(normal):
                return 0.0, ()
            options = [rest(i + 1, k), rest(i, k + 1)]
            for a, b in _SHAPES:
                fits = i + a <= len(raw) and k + b <= len(normal)
                if fits and (gain := self._gain(raw[i : i + a], normal[k : k + b])) > 0:
                    score, links = rest(i + a, k + b)
                    options.append((score + gain, ((i, i + a, k, k + b), *links)))
            return max(options)

        return rest(0, 0)[1]

    def _gain(self, raw: list[str], normal: list[str]) -> float:
        """Positive if the words are worth linking."""
        typed, meant = (squeezed(bare("".join(words))) for words in (raw, normal))
        common = LCSseq.similarity(typed, meant)
        likeness = 0.7 * common / (len(typed) or 1) + 0.3 * common / (len(meant) or 1)
        if len(raw) > 1:
            return likeness + 0.2 if likeness > 0.85 else 0
        chances = [self._chance.get((raw[0], word), 0.0) for word in normal]
        initials = "".join(word[0] for word in normal)
        if len(normal) > 1 and LCSseq.similarity(typed, initials) == len(initials):
            likeness += 0.1
        else:
            likeness -= 0.15 * (len(normal) - 1)
        return likeness + sum(0.6 * chance for chance in chances if chance > 0.2) - 0.4
