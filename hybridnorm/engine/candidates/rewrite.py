"""Character-level translation: rewrite rules learned from pairs of a variant and its word."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from math import log

from rapidfuzz.distance import Levenshtein

from hybridnorm.model import Rewrites

LONGEST_SOURCE = 5
# The log probability of a rewrite that training never saw, for each character in it.
_UNSEEN = -5.0
# The log probability from which a rewrite is a habit, and how many are tried on a word.
_HABITUAL, _HABITS = -0.9, 2
# Single rewrites tried on a word, and how many of the best are also tried in pairs.
_SINGLES, _PAIRED = 24, 9


def differences(word: str, standard: str) -> Iterator[list[tuple[str, str]]]:
    """Each place where the two differ, as rewrites that hold both, one or no neighbours."""
    a, b = f"^{word}$", f"^{standard}$"
    i = k = 0
    # The differences lie between the blocks that match, of which the first and last hold ^ and $.
    for kind, j, block_end, m, other_end in Levenshtein.opcodes(a, b).as_list():
        if kind != "equal":
            continue
        if j or m:
            yield [
                (a[i - 1 : j + 1], b[k - 1 : m + 1]),
                (a[i - 1 : j], b[k - 1 : m]),
                (a[i : j + 1], b[k : m + 1]),
                (a[i:j], b[k:m]),
            ]
        i, k = block_end, other_end


def pieces(word: str) -> Iterator[tuple[int, str]]:
    """Every substring that a rewrite could apply to, with its place in ^word$."""
    padded = f"^{word}$"
    for start in range(len(padded)):
        for stop in range(start + 1, min(start + LONGEST_SOURCE, len(padded)) + 1):
            yield start, padded[start:stop]


def learn(pairs: Iterable[tuple[str, str]]) -> Rewrites:
    seen: Counter[tuple[str, str]] = Counter()
    sources: Counter[str] = Counter()
    targets: Counter[str] = Counter()
    for word, standard in pairs:
        seen.update(rule for rules in differences(word, standard) for rule in rules)
        for counts, text in ((sources, word), (targets, standard)):
            counts.update(piece for _, piece in pieces(text))
            counts[""] += len(text)
    rewrites: Rewrites = {}
    for (old, new), count in sorted(seen.items()):
        if count > 1 and len(old) <= LONGEST_SOURCE:
            odds = [log(count / (max(n, count) + 3)) for n in (sources[old], targets[new])]
            rewrites.setdefault(old, {})[new] = (round(odds[0], 2), round(odds[1], 2))
    return rewrites


class Rewriter:
    def __init__(self, rewrites: Rewrites) -> None:
        self.rewrites = rewrites

    @cached_property
    def _likely(self) -> dict[str, list[tuple[float, str]]]:
        return {
            old: sorted(((odds[0], new) for new, odds in news.items()), reverse=True)[:3]
            for old, news in self.rewrites.items()
        }

    @cached_property
    def separator(self) -> str:
        """What the labels put between words that were run together: some files write a_b."""
        inserted = self.rewrites.get("", {})
        return "_" if "_" in inserted and " " not in inserted else " "

    def propose(self, word: str, known: Container[str]) -> list[str]:
        """Known words that one or two likely rewrites lead to, likeliest first."""
        padded, likely = f"^{word}$", self._likely
        steps = [
            (odds, start, start + len(old), new)
            for start, old in pieces(word)
            if old in likely
            for odds, new in likely[old]
        ]
        steps.sort(reverse=True)
        # Wider and narrower rules often make the same change; the likeliest stands for all.
        singles: dict[str, tuple[float, int, int, str]] = {}
        for step in steps[: 2 * _SINGLES]:
            singles.setdefault(padded[: step[1]] + step[3] + padded[step[2] :], step)
        tried = [(step[0], text) for text, step in singles.items()]
        best = sorted(list(singles.values())[:_PAIRED], key=lambda step: step[1])
        tried += [
            (p + q, padded[:i] + first + padded[j:k] + second + padded[m:])
            for (p, i, j, first), (q, k, m, second) in combinations(best, 2)
            if j <= k
        ]
        found = [
            (odds, text)
            for odds, padded_text in tried
            if (text := padded_text[1:-1]) in known
            or (" " in text and all(part in known for part in text.split(" ")))
        ]
        return list(dict.fromkeys(text for _, text in sorted(found, reverse=True)))

    def habitual(self, word: str) -> list[str]:
        """What the likeliest rewrites lead to, if writers make them as a rule; known or not."""
        padded = f"^{word}$"
        steps = [
            (odds, padded[:start] + new + padded[start + len(old) :])
            for start, old in pieces(word)
            for odds, new in self._likely.get(old, ())
            if odds > _HABITUAL
        ]
        # A rewrite at the word's edge may leave a space with no word beside it.
        texts = (text[1:-1].strip() for _, text in sorted(steps, reverse=True))
        return list(dict.fromkeys(texts))[:_HABITS]

    def score(self, word: str, standard: str) -> tuple[float, float, int]:
        """Log probabilities of the pair in both directions, and its number of rewrites."""
        forward = backward = 0.0
        count = 0
        for rules in differences(word, standard):
            there = back = _UNSEEN * (1 + max(map(len, rules[-1])) / 2)
            for old, new in rules:
                if old in self.rewrites and (odds := self.rewrites[old].get(new)):
                    there, back = max(there, odds[0]), max(back, odds[1])
            forward, backward, count = forward + there, backward + back, count + 1
        return forward, backward, count
