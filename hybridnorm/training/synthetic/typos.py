"""Misspelling a word, in each of the ways that people do."""

import re
from collections import defaultdict
from itertools import islice
from math import exp
from random import Random

from rapidfuzz.distance import OSA

from hybridnorm.engine.candidates.affixes import formal
from hybridnorm.engine.candidates.neighbours import LISTED, unpack
from hybridnorm.engine.candidates.rewrite import pieces
from hybridnorm.model import Model
from hybridnorm.model.lexicon import Lexeme
from hybridnorm.text.spelling import adjacent_keys, skeleton
from hybridnorm.training.recipe import Recipe


class Typos:
    def __init__(
        self, model: Model, listed: list[tuple[str, str]], rates: Recipe, random: Random
    ) -> None:
        self._kinds = rates["typos"]
        self._language, self._random = model.language, random
        self._adjacent = adjacent_keys(model.language.keyboard)
        # Each letter as often as the commonest words have it.
        self._letters = "".join(filter(str.isalpha, islice(model.lexicon.targets, 1000)))
        self._undo: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for old, news in model.labels.rewrites.items():
            for new, (_, backward) in news.items():
                self._undo[new].append((old, exp(backward)))
        # Real misspellings teach what made-up ones cannot: that a common word can be wrong.
        self._attested: dict[str, dict[str, float]] = defaultdict(dict)
        for variant, word in [*listed, *_mined(model), *_informal(model)]:
            self._attested[word][variant] = (model.lexicon.get(variant).noisy + 0.3) ** 0.5

    def make(self, words: list[str]) -> tuple[str, int]:
        """A typo of the first word, or of the first few together, and how many it takes in."""
        word, random = words[0], self._random
        (kind,) = random.choices(list(self._kinds), list(self._kinds.values()))
        if "-" in word:
            parts = word.split("-")
            i = random.randrange(len(parts))
            return "-".join([*parts[:i], self.mistype(parts[i]), *parts[i + 1 :]]), 1
        if kind == "run_together" and len(words) > 1 and self._language.spaced:
            return self._run_together(words)
        if kind == "broken_apart" and len(word) > 4 and word.isalpha() and self._language.spaced:
            cut = random.randrange(1, len(word))
            return f"{word[:cut]} {word[cut:]}", 1
        if kind in ("space_for_letter", "digit_for_key") and (typo := self._other_row(word, kind)):
            return typo, 1
        if kind == "attested" and word in self._attested:
            variants = self._attested[word]
            return random.choices(list(variants), list(variants.values()))[0], 1
        return self.mistype(word) if kind == "finger" else self.respell(word), 1

    def _other_row(self, word: str, kind: str) -> str:
        """A letter inside the word, typed as the space bar below it or as the digit above it."""
        top, *_, bottom = self._language.keyboard
        keys = dict(zip(top, "1234567890", strict=False))
        if kind == "space_for_letter":
            keys = dict.fromkeys(bottom[2:], " ")
        places = [i for i in range(1, len(word) - 1) if word[i] in keys]
        if not (places and self._language.spaced):
            return ""
        i = self._random.choice(places)
        return word[:i] + keys[word[i]] + word[i + 1 :]

    def _run_together(self, words: list[str]) -> tuple[str, int]:
        way = self._random.random()
        if way < 0.15:
            return words[0] + self._random.choice(self._language.keyboard[-1][2:]) + words[1], 2
        size = self._random.randint(2, len(words)) if way < 0.45 else 2
        return "".join(words[:size]), size

    def mistype(self, word: str) -> str:
        random = self._random
        i = random.randrange(len(word)) or random.randrange(len(word))
        head, letter, tail = word[:i], word[i], word[i + 1 :]
        near = random.choice(self._adjacent.get(letter) or letter)
        vowel = random.choice(self._language.vowels) if letter in self._language.vowels else near
        stray = random.choice(self._letters)
        slips = (
            (10, head + tail),
            (6, head + tail[:1] + letter + tail[1:]),
            (6, head + near + tail),
            (2, head + vowel + tail),
            (3, head + stray + tail),
            (2, head + stray + letter + tail),
            (1, word + stray),
            (2, head + letter + near + tail),
            (1, head + near + letter + tail),
            (2, head + letter * 2 + tail),
            (1, head + letter * random.randint(3, 6) + tail),
            (2, word + word[-1] * random.randint(1, 4)),
            (5, re.sub(r"(.)\1", r"\1", word, count=1)),
        )
        return random.choices([slip for _, slip in slips], [weight for weight, _ in slips])[0]

    def respell(self, word: str) -> str:
        """One or more of the learned rewrites, backwards; now and then, no vowels."""
        random = self._random
        if random.random() < 0.05:
            return skeleton(word, self._language.vowels)
        for _ in range(random.choice((1, 1, 2) if len(word) < 8 else (1, 1, 2, 2, 3))):
            padded = f"^{word}$"
            options = {
                padded[:start] + old + padded[start + len(new) :]: rate
                for start, new in pieces(word)
                for old, rate in self._undo.get(new, ())
            }
            if options:
                word = random.choices(list(options), list(options.values()))[0].strip("^$")
        return word.replace(" ", "")


def _may_be_variant(lexeme: Lexeme) -> bool:
    return not lexeme.standard and lexeme.noisy > 1 and lexeme.capitals < 30


def _mined(model: Model) -> list[tuple[str, str]]:
    """Words of the corpora that are spelt almost like a far commoner one, and are used like it."""
    pairs = []
    for lexeme in filter(_may_be_variant, model.lexicon.lexemes):
        for word, (similarity, sources) in unpack(lexeme.neighbours).items():
            is_vouched = sources & LISTED or (sources and similarity)
            is_near = len(lexeme.word) > 3 and OSA.distance(lexeme.word, word) <= len(word) // 4
            if is_vouched and is_near and model.lexicon.get(word).zipf > lexeme.zipf + 12:
                pairs.append((lexeme.word, word))
    return pairs


def _informal(model: Model) -> list[tuple[str, str]]:
    """Words of the corpora that the language's rules turn into a far commoner standard word."""
    lexicon, pairs = model.lexicon, []
    for lexeme in filter(_may_be_variant, lexicon.lexemes):
        forms = map(lexicon.get, formal(lexeme.word, model.language))
        best = max((x for x in forms if x.standard), key=lambda x: x.zipf, default=lexeme)
        if best.zipf > lexeme.zipf and len(lexeme.word) > 4:
            pairs.append((lexeme.word, best.word))
    return pairs
