"""What can be said of a word and a reading of it without seeing the message.

Trained weights refer to features by place, so a new feature goes at the end of its group, and
`model/migration.py` gives it no weight in older models.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from math import log1p
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA, JaroWinkler, LCSseq, Levenshtein, Postfix, Prefix

from hybridnorm.engine.candidates import affixes, neighbours
from hybridnorm.engine.candidates.rewrite import Rewriter
from hybridnorm.engine.network import matrix
from hybridnorm.model import Model
from hybridnorm.model.bigrams import SPECIAL, bigram_form
from hybridnorm.model.lexicon import RARE, STANDARD, Lexeme, Lexicon
from hybridnorm.model.rules import Rule
from hybridnorm.model.weights import PAIR_WIDTH
from hybridnorm.text.spelling import (
    adjacent_keys,
    bare,
    is_digit_for_key,
    skeleton,
    squeezed,
    trigrams,
    unstretched,
)
from hybridnorm.text.tokens import fold

# Tenths of the log probability of three letters in a row that training never saw.
_UNSEEN_TRIGRAM = (-90, -90)
# The log probability below which a word's letters are simply gibberish.
_LEAST_LIKELY = -60
# A user's term passes for a word about this common. What the corpora know of it is hidden, or a
# famous brand would beat the words that happen to spell it: i will pay pal back.
_A_TERM = Lexeme("", standard=STANDARD, clean=100, noisy=300, zipf=40)
_FAMILIARITY = attrgetter("standard", "zipf")
# The features of the pair, where the reading is the word itself.
_AS_TYPED = (1, *[0] * (PAIR_WIDTH - 1))


class Evidence(NamedTuple):
    """What the tables hold for one word."""

    # How often it was given each label.
    labels: Mapping[str, int]
    rule: Rule | None
    # Those of its readings that are a user's terms.
    terms: Collection[str] = ()
    # Those that rules/ says it is confused with.
    confusions: Collection[str] = ()


class Reading(NamedTuple):
    """What is true of a reading whichever word it is a reading of."""

    # The bigram numbers of its first and its last word.
    ends: tuple[int, int]
    features: tuple[float, ...]
    # Whether the dictionary has each of its words.
    is_listed: bool
    letters: str
    squeezed: str
    skeleton: str
    phones: str
    initials: str


class Describer:
    """Turns a word's readings into rows of numbers, for training and at run time alike."""

    def __init__(self, model: Model, normal_forms: Mapping[str, int], usual: Mapping[str, str]):
        self._model, self._lexicon, self._language = model, model.lexicon, model.language
        self._normal_forms, self._usual = normal_forms, usual
        self._adjacent = adjacent_keys(model.language.keyboard)
        self._by_rule = lru_cache(maxsize=10)(self._standard_forms)
        self._reading = lru_cache(maxsize=5_000)(self._describe_reading)

    def describe(
        self, lexeme: Lexeme, texts: Sequence[str], evidence: Evidence, rewriter: Rewriter
    ) -> tuple[list[tuple[int, int]], np.ndarray]:
        """The ends and the features of each reading. The first reading is the word itself."""
        readings = [self._reading(text, text in evidence.terms) for text in texts]
        forms, near = unstretched(lexeme.word), neighbours.unpack(lexeme.neighbours)
        total = sum(evidence.labels.values()) + 0.5
        of_word = self._word(lexeme, forms[0], readings[0], evidence, near)
        numbers: list[float] = []
        for text, reading in zip(texts, readings, strict=True):
            count = evidence.labels.get(text, 0)
            numbers += of_word
            numbers += reading.features
            numbers += (log1p(count), count / total)
            if text == lexeme.word:
                numbers += _AS_TYPED
            else:
                numbers += self._vouched(text, evidence.rule, near)
                numbers += self._likeness(forms[0], text, readings[0], reading, lexeme.sound)
                numbers += rewriter.score(forms[0], text)
                numbers += self._relation(lexeme, forms, text, reading, evidence)
            numbers.append(0)  # the place for the log of the reading's prior
        features = matrix(numbers, np.float32, len(texts))
        return [reading.ends for reading in readings], features

    def _word(
        self,
        lexeme: Lexeme,
        short: str,
        as_typed: Reading,
        evidence: Evidence,
        near: neighbours.Near,
    ) -> tuple[float, ...]:
        word, letters, labels, rule = lexeme.word, as_typed.letters, evidence.labels, evidence.rule
        total = sum(labels.values())
        return (
            min(len(short), 12),
            len(word) == 1,
            len(word) == 2,
            lexeme.standard == STANDARD,
            lexeme.standard == RARE,
            log1p(lexeme.clean),
            log1p(lexeme.noisy),
            lexeme.zipf / 10,
            lexeme.zipf == 0,
            lexeme.foreign / 10,
            lexeme.capitals / 100,
            not word.isalpha() and any(map(str.isdigit, word)),
            word.isdigit(),
            short != word,
            word[-2:] == word[-1] * 2,
            sum(map(letters.count, self._language.vowels)) / (len(letters) or 1),
            "-" in word or "/" in word,
            "'" in word,
            " " in word,
            as_typed.is_listed,
            log1p(total),
            (total - labels.get(word, 0)) / (total + 0.5),
            bool(rule and rule.readings),
            max([similarity for similarity, _ in near.values()], default=0) / 100,
            rule is not None and rule.use == "usual",
            rule is not None and rule.use == "safe",
            word in self._model.rules.units,
            bool(lexeme.cased),
            *letter_odds(short, self._lexicon),
        )

    def _describe_reading(self, text: str, is_term: bool) -> Reading:
        parts = parts_of(text, self._model)
        if is_term:
            parts = [
                part if part.zipf > _A_TERM.zipf else _A_TERM._replace(word=part.word)
                for part in parts
            ]
        rarest = min(parts, key=_FAMILIARITY)
        together: tuple[float, ...] = (0, 0)
        if self._model.bigrams.is_empty:
            together = self._without_corpora(parts)
        elif len(parts) > 1 and parts[0].id and parts[1].id:
            together = self._model.bigrams.in_noisy_text(parts[0].id, parts[1].id)
        features = (
            *together,
            len(parts) == 2 and parts[1].word.startswith(parts[0].word),
            rarest.standard == STANDARD,
            rarest.standard == RARE,
            log1p(rarest.clean),
            log1p(rarest.noisy),
            rarest.zipf / 10,
            rarest.capitals / 100,
            min(len(parts), 4),
            "'" in text,
            log1p(self._normal_forms.get(text, 0)),
        )
        letters = bare(text)
        return Reading(
            ends_of(text, parts),
            features,
            rarest.standard >= RARE,
            letters,
            squeezed(letters),
            skeleton(letters, self._language.vowels),
            "".join([part.sound or self._lexicon.pronounce(part.word) for part in parts]),
            "".join([part.word[0] for part in parts]),
        )

    def _without_corpora(self, parts: list[Lexeme]) -> tuple[float, float]:
        """In place of bigrams: how common its commonest word is, and how likely its letters are."""
        commonest = max(part.zipf for part in parts) if len(parts) > 1 else 0
        letters = sum(self._lexicon.letters.log_chance(part.word) for part in parts)
        return commonest / 10, max(letters, _LEAST_LIKELY) / 5

    def _vouched(self, text: str, rule: Rule | None, near: neighbours.Near) -> tuple[float, ...]:
        """Which tables list the reading for this word."""
        similarity, sources = near.get(text, (0, 0))
        return (
            False,  # true only for the word itself
            rule is not None and text in map(fold, rule.readings),
            similarity / 100,
            bool(sources & neighbours.CLUSTER),
            bool(sources & neighbours.MINED),
            bool(sources & neighbours.LISTED),
        )

    def _likeness(
        self, short: str, text: str, word: Reading, reading: Reading, sound: str
    ) -> tuple[float, ...]:
        """How alike the two are in spelling and sound. `short` is the word, unstretched."""
        common, distance = LCSseq.similarity(short, text), OSA.distance(short, text)
        start = Prefix.similarity(short, text)
        return (
            min(distance, 6),
            distance == 1,
            min(len(short) - common, 6),
            min(len(text) - common, 6),
            JaroWinkler.similarity(short, text),
            min(start, 4),
            min(Postfix.similarity(short, text), 4),
            start == len(short),
            start == len(text),
            word.letters == reading.letters,
            word.squeezed == reading.squeezed,
            word.skeleton == reading.skeleton,
            word.letters == reading.initials,
            len(short) == len(text) and sorted(short) == sorted(text),
            distance == 1 and self._is_next_key(short, text, start),
            bool(sound) and reading.phones == sound,
            Levenshtein.normalized_similarity(sound, reading.phones) if reading.phones else 0,
            not (set(word.letters) ^ set(reading.letters)).difference(self._language.vowels),
        )

    def _relation(
        self, lexeme: Lexeme, forms: list[str], text: str, reading: Reading, evidence: Evidence
    ) -> tuple[float, ...]:
        """The ways in which the word may have been made from the reading."""
        word, class_of = lexeme.word, self._model.bigrams.class_of
        plain = [form for form in forms if form != word]
        rule, plurals = evidence.rule, self._language.plurals
        return (
            lexeme.id > 0 and class_of[lexeme.id] == class_of[reading.ends[0]],
            text in plain,
            text in map(self._usual.get, plain),
            rule is not None and rule.use in ("usual", "safe") and text == fold(rule.readings[0]),
            # The ending that was typed is seldom the slip.
            word.endswith(plurals) != text.endswith(plurals),
            word[-1] == text[-1],
            OSA.normalized_distance(forms[0], text),
            " " in text and len(text) == len(word),
            text in self._by_rule(forms[-1]),
            text in evidence.terms,
            text in evidence.confusions,
            # People leave accents out, and hardly ever put one in.
            not word.isascii() and reading.letters == text,
            is_digit_for_key(word, text, self._language.keyboard),
            text.replace(" ", "") == word.replace(" ", ""),
        )

    def _standard_forms(self, word: str) -> list[str]:
        """What the language's affixes and its usual accents make of a word."""
        return [*affixes.formal(word, self._language), self._lexicon.accented(word)]

    def _is_next_key(self, typed: str, meant: str, at: int) -> bool:
        """Whether the first differing letter is a key beside one that was meant."""
        if len(typed) < len(meant):
            return False
        first = at - 1 if len(typed) > len(meant) and at else at
        beside = self._adjacent.get(typed[at : at + 1], "")
        return any(letter in beside for letter in meant[first : at + 1])


@lru_cache(maxsize=1)
def letter_odds(word: str, lexicon: Lexicon) -> tuple[float, float, float, float]:
    """The mean and the least log probability of its runs of letters, in words and in names.

    Typos hold runs that no word has; names, runs that other names have.
    """
    odds = map(lexicon.trigrams.get, trigrams(word), repeat(_UNSEEN_TRIGRAM))
    in_words, in_names = zip(*odds, strict=True)
    size = 10 * len(in_words)
    return sum(in_words) / size, min(in_words) / 10, sum(in_names) / size, min(in_names) / 10


def parts_of(text: str, model: Model) -> list[Lexeme]:
    """A lexeme for each word of a reading. An elision (j', qu') is a word of its own."""
    lexicon, clitics = model.lexicon, model.language.clitics
    parts: list[Lexeme] = []
    for word in text.replace("_", " ").split():
        whole = lexicon.get(word)
        if clitics and not whole.zipf:
            stem = affixes.strip_clitic(word, clitics, lexicon.targets)
            if stem:
                whole = lexicon.get(stem)
                whole = whole._replace(
                    word=word, standard=RARE, sound="", zipf=10, noisy=0, clean=0
                )
        if whole.id or whole.standard or word.isalnum():
            parts.append(whole)
        else:
            parts += map(lexicon.get, word.replace("'", "' ").replace("-", " ").split())
    return parts or [Lexeme(text)]


def ends_of(text: str, parts: list[Lexeme]) -> tuple[int, int]:
    """The bigram numbers of a reading's first and last word."""
    if not text.isalpha() and (form := bigram_form(text)) in SPECIAL and " " not in text:
        return SPECIAL.index(form), SPECIAL.index(form)
    return parts[0].id, parts[-1].id
