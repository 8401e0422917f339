"""Misspelling one word."""

import re
from collections import defaultdict
from random import Random

from hybridnorm.candidates.rewrite import Rewrites, pieces
from hybridnorm.candidates.spelling import skeleton
from hybridnorm.ranking.features import adjacent_keys


class Slips:
    def __init__(self, rewrites: Rewrites, vowels: str, random: Random) -> None:
        self._vowels, self._random = vowels, random
        self._undo: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for old, news in rewrites.items():
            for new, (_, backward) in news.items():
                self._undo[new].append((old, 2.7**backward))

    def mistype(self, word: str) -> str:
        random = self._random
        i = random.randrange(len(word)) or random.randrange(len(word))
        near = random.choice(adjacent_keys(word[i]) or [word[i]])
        head, letter, tail = word[:i], word[i], word[i + 1 :]
        slips = (
            (5, head + tail),
            (3, head + tail[:1] + letter + tail[1:]),
            (3, head + near + tail),
            (1, head + letter + near + tail),
            (1, head + letter * 2 + tail),
            (1, head + letter * random.randint(3, 6) + tail),
            (1, word + word[-1] * random.randint(1, 4)),
            (1, re.sub(r"(.)\1", r"\1", word, count=1)),
        )
        return random.choices([slip for _, slip in slips], [weight for weight, _ in slips])[0]

    def respell(self, word: str) -> str:
        """One or two of the learned rewrites, backwards; now and then, no vowels."""
        random = self._random
        if random.random() < 0.08:
            return skeleton(word, self._vowels)
        for _ in range(random.choice((1, 1, 2))):
            padded = f"^{word}$"
            options = {
                padded[:start] + old + padded[start + len(new) :]: rate
                for start, new in pieces(word)
                for old, rate in self._undo.get(new, ())
            }
            if options:
                word = random.choices(list(options), list(options.values()))[0].strip("^$")
        return word.replace(" ", "")
