"""Everything about a word that does not depend on the message: its plausible readings."""

import re
from collections.abc import Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np

from hybridnorm.candidates.affixes import stems
from hybridnorm.candidates.gather import gather, glance, homophones
from hybridnorm.candidates.rewrite import Rewriter, Rewrites
from hybridnorm.candidates.spelling import unstretched
from hybridnorm.ranking.features import Describer
from hybridnorm.ranking.network import layers, softmax
from hybridnorm.ranking.ngrams import Ngrams
from hybridnorm.store.folder import Arrays
from hybridnorm.store.lexicon import STANDARD, Lexeme, Lexicon
from hybridnorm.store.rules import Rules
from hybridnorm.text.tokens import fold, is_word

# A reading that is less likely than this out of context is not worth weighing in context.
LEAST_PRIOR = 0.01
# A reading that is this likely out of context needs no context, if the word has no capitals.
SURE_PRIOR = 0.96
# Ten times the Zipf frequency above which no source is asked about a standard word.
_NEVER_RESPELT = 50
_CONTRACTION = re.compile(r"'(s|d|ll|re|ve)$")
_CODE = re.compile(r"^\D\d$|\d\d|\d\D+\d\D+\d|\d[-/]|[-/]\d")


class Habits(NamedTuple):
    """What was counted from labelled messages."""

    # word or phrase -> label -> count; the label is the word itself where it was kept
    labels: dict[str, dict[str, int]]
    # How many different variants were labelled with each reading.
    normal_forms: dict[str, int]
    rewrites: Rewrites
    # The usual label of words that the labellers changed and that we keep (bro), for `suggest`.
    overruled: dict[str, str]


class Analysis(NamedTuple):
    # The n-gram numbers that its neighbours see: those of its likeliest reading.
    first: int
    last: int
    # The chance that it changes, out of context.
    change: float = 0.0
    unknown: bool = False
    foreign: bool = False
    # The reading that is all but certain, if one is.
    sure: str = ""
    # Its readings, the word itself first; empty if the word is settled.
    readings: Sequence[str] = ()
    # Their rows, as `Describer.describe` gives them.
    rows: bytes = b""


UNSEEN = Analysis(0, 0, unknown=True)


def settled(number: int) -> Analysis:
    """The analysis of a plain standard word. Twice as quick as the class, and called as often."""
    return tuple.__new__(Analysis, (number, number, 0.0, False, False, "", (), b""))


class Analyst:
    def __init__(
        self, lexicon: Lexicon, ngrams: Ngrams, rules: Rules, habits: Habits, prior: Arrays
    ) -> None:
        self.lexicon, self.language, self.rules = lexicon, lexicon.language, rules
        self.habits, self.prior = habits, prior
        self.describer = Describer(lexicon, ngrams, self.language, habits.normal_forms)

    @cached_property
    def _rewriter(self) -> Rewriter:
        return Rewriter(self.habits.rewrites)

    def rewriter(self, word: str) -> Rewriter:
        """Training overrides this, so that no word is scored by rules learned from itself."""
        return self._rewriter

    @cached_property
    def usual(self) -> dict[str, str]:
        """The reading of each variant that nearly always has the same one."""
        usual = {}
        for word, counts in self.habits.labels.items():
            label = max(counts, key=counts.__getitem__)
            if label != word and counts[label] > 1:
                usual[word] = label
        return usual | {sms: fold(text) for sms, text in self.rules.fixed.items() if text}

    def lexeme(self, key: str) -> Lexeme:
        lexeme = self.lexicon.get(key)
        return (
            lexeme
            if lexeme.sound
            else Lexeme(*lexeme[:-2], self.lexicon.pronounce(key), lexeme[-1])
        )

    def sources(self, key: str) -> dict[str, list[str]]:
        """What each candidate source proposes, even for a standard word."""
        return gather(self.lexeme(key), self.lexicon, self.rewriter(key), self.usual)

    def candidates(self, key: str, always: bool = False) -> list[str]:
        """The word and its possible readings. `always` asks the sources about any word."""
        found = [key, *map(fold, self.rules.context.get(key, ())), *self.habits.labels.get(key, ())]
        if " " in key:
            merged = key.replace(" ", "")
            found += [merged] if merged in self.lexicon.targets else []
        elif not is_word(key):
            pass
        elif not always and (plain := self._unstretched(key)):
            found += plain
        elif always or self.is_open(key):
            # Known words are searched ahead of time. Rules leave little but typos among the rest.
            if always or self.language.thorough or self.knows(key) or not self.rules.fixed:
                found += (text for texts in self.sources(key).values() for text in texts)
            else:
                found += glance(key, self.lexicon, self.usual)
        elif self.language.homophones and key.replace("'", "").isalpha():
            found += homophones(self.lexeme(key), self.lexicon)
        return list(dict.fromkeys(found))

    def _unstretched(self, key: str) -> list[str]:
        """The everyday words that this one stretches. If there are any, it means no other."""
        forms = unstretched(key)
        if forms[0] == key or not self.rules.fixed or not self.is_open(key):
            return []
        known = [
            f
            for f in forms
            if self.rules.fixed.get(f) == "" or self.lexicon.get(f).standard == STANDARD
        ]
        return known and [*known, *(self.usual[form] for form in forms if form in self.usual)]

    def is_open(self, key: str) -> bool:
        """False for standard words, numbers, codes and amounts such as 5mg."""
        lexeme = self.lexicon.get(key)
        if lexeme.standard == STANDARD or key in self.rules.words:
            # Without rules, a model follows its files, which may respell standard words too.
            return not self.rules.fixed and key.isalpha() and lexeme.zipf < _NEVER_RESPELT
        if key.isalpha():
            found = stems(key, self.language.prefixes, self.language.suffixes)
            return not any(self.lexicon.get(stem).standard == STANDARD for stem in found)
        if key.isdigit() or _CODE.search(key) or (key[0].isdigit() and key[1:] in self.rules.units):
            return False
        # A compound, a possessive or a contraction is as standard as its parts.
        parts = _CONTRACTION.sub("", key).replace("/", "-").split("-")
        return parts == [key] or not all(self.lexicon.get(part).standard for part in parts)

    def describe(self, key: str, readings: Sequence[str]) -> np.ndarray:
        ruled = [fold(text) for text in self.rules.context.get(key, ())]
        labels = self.habits.labels.get(key, {})
        lexeme, rewriter = self.lexeme(key), self.rewriter(key)
        return self.describer.describe(lexeme, readings, labels, ruled, self.usual, rewriter)

    def knows(self, key: str) -> bool:
        """Whether any corpus, word list, label or rule holds the word."""
        tables = (self.habits.labels, self.rules.context)
        return any(self.lexicon.get(key)[1:]) or any(key in table for table in tables)

    def analyse(
        self, key: str, readings: Sequence[str] | None = None, least: float = LEAST_PRIOR
    ) -> Analysis:
        """Keep those of the readings, by default all candidates, that are plausible."""
        lexeme = self.lexicon.get(key)
        unknown = not lexeme.standard and (key.isalpha() or not key.isascii())
        # Without spaces, a name is cut into syllables, of which some are rare words.
        unknown |= not self.language.spaced and lexeme.noisy < 2
        foreign = lexeme.standard != STANDARD and lexeme.foreign > lexeme.zipf + 5
        readings = self.candidates(key) if readings is None else readings
        if len(readings) > 1:
            block = self.describe(key, readings)
            features = block[:, 2:].view(np.float16).astype(np.float32)
            scores = layers(self.prior, features, None)[-1].tolist()
            chances = softmax(scores)
            # The word itself and its readings in rules/ come first, and are always weighed.
            ruled = len(self.rules.context.get(key, ()))
            kept = [i for i, p in enumerate(chances) if i <= ruled or p >= least]
            # No context makes a change of what is almost surely a name or a foreign word.
            is_name = not ruled and lexeme.standard != STANDARD and chances[0] > 1 - 5 * least
            if len(kept) > 1 and not is_name:
                # Among those kept, so that a shortlist gives what all candidates gave.
                block, priors = block[kept], softmax([scores[i] for i in kept])
                block[:, -1].view(np.float16)[:] = [log(p + 1e-4) for p in priors]
                best = priors.index(max(priors))
                # Neighbours see a standard word as it is, unless it is nearly always a slip.
                seen = best if lexeme.standard != STANDARD or priors[best] > 0.8 else 0
                first, last = block[seen, :2].tolist()
                texts = [key, *(self._cased(key, readings[i]) for i in kept[1:])]
                change = round(1 - priors[0], 2)
                sure = texts[best] if best and priors[best] >= SURE_PRIOR else ""
                facts = first, last, change, unknown, foreign, sure
                return Analysis(*facts, texts, block.tobytes())
        return Analysis(*self.describer.numbers(key), 0.0, unknown, foreign)

    def _cased(self, key: str, reading: str) -> str:
        """The reading with its standard capitals."""
        for text in self.rules.context.get(key, ()):
            if fold(text) == reading:
                return text
        return " ".join([self.lexicon.get(word).cased or word for word in reading.split(" ")])
