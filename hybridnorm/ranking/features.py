"""What can be said of a word and a reading of it without seeing the message."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log1p

import numpy as np
from rapidfuzz.distance import OSA, JaroWinkler, LCSseq, Levenshtein, Postfix, Prefix

from hybridnorm.candidates import neighbours
from hybridnorm.candidates.affixes import strip_clitic
from hybridnorm.candidates.rewrite import Rewriter
from hybridnorm.candidates.spelling import bare, skeleton, squeezed, unstretched
from hybridnorm.languages import Language
from hybridnorm.ranking.ngrams import SPECIAL, Ngrams, ngram_form
from hybridnorm.store.lexicon import RARE, STANDARD, Lexeme, Lexicon

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (y, x + y / 2) for y, row in enumerate(_ROWS) for x, key in enumerate(row)}
_ADJACENT = {
    a + b
    for a, (y, x) in _KEYS.items()
    for b, (v, u) in _KEYS.items()
    if a != b and abs(y - v) <= 1 and abs(x - u) <= 1
}

WORD_WIDTH, READING_WIDTH, PAIR_WIDTH = 24, 14, 30
# The last feature is the log of the reading's prior, which `Analyst` fills in.
WIDTH = WORD_WIDTH + READING_WIDTH + PAIR_WIDTH + 1


def adjacent_keys(letter: str) -> list[str]:
    return [key for key in _KEYS if letter + key in _ADJACENT]


def parts_of(text: str) -> list[str]:
    """The words of a reading. An elision (j', qu') is a word of its own."""
    return [text] if text.isalnum() else text.replace("'", "' ").replace("-", " ").split() or [text]


class Describer:
    """Turns a word's readings into rows of numbers, for training and at run time alike."""

    def __init__(
        self, lexicon: Lexicon, ngrams: Ngrams, language: Language, normal_forms: Mapping[str, int]
    ) -> None:
        self._lexicon, self._ngrams = lexicon, ngrams
        self._vowels, self._clitics = language.vowels, language.clitics
        self._normal_forms = normal_forms
        self._reading = lru_cache(maxsize=5_000)(self._describe_reading)

    def lexemes(self, text: str) -> list[Lexeme]:
        """A lexeme for each word of a reading."""
        get = self._lexicon.get
        found: list = []
        for word in text.split():
            whole = get(word)
            if not whole.zipf and (
                stem := strip_clitic(word, self._clitics, self._lexicon.targets)
            ):
                whole = get(stem)._replace(
                    word=word, standard=RARE, sound="", zipf=10, noisy=0, clean=0
                )
            found += [whole] if whole.id or whole.standard else map(get, parts_of(word))
        return found or [Lexeme(text)]

    def numbers(self, text: str) -> tuple[int, int]:
        """The n-gram numbers of a reading's first and last word."""
        form = ngram_form(text.partition(" ")[0])
        if form in SPECIAL and " " not in text:
            return SPECIAL.index(form), SPECIAL.index(form)
        parts = self.lexemes(text)
        return parts[0].id, parts[-1].id

    def _describe_reading(self, text: str) -> tuple:
        parts = self.lexemes(text)
        rarest = min(parts, key=lambda part: (part.standard, part.zipf))
        together = (0.0, 0.0)
        if len(parts) > 1 and parts[0].id and parts[1].id:
            together = self._ngrams.together(parts[0].id, parts[1].id)
        row = (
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
        phones = "".join([part.sound or self._lexicon.pronounce(part.word) for part in parts])
        initials = "".join([part.word[0] for part in parts])
        shapes = squeezed(letters), skeleton(letters, self._vowels), phones, initials
        return self.numbers(text), row, letters, *shapes

    def describe(
        self,
        lexeme: Lexeme,
        readings: Sequence[str],
        labels: Mapping[str, int],
        ruled: Sequence[str],
        usual: Mapping[str, str],
        rewriter: Rewriter,
    ) -> np.ndarray:
        """A row for each reading, the first being the word itself: the n-gram numbers of its
        first and last word, then the bits of WIDTH half-precision features.

        `labels` counts how the word was labelled; `ruled` holds its readings in rules/.
        """
        word = lexeme.word
        _, _, letters, squeeze, consonants, _, _ = self._reading(word)
        forms, total = unstretched(word), sum(labels.values())
        short = forms[0]
        # What the word becomes once it is no longer stretched, or by way of a familiar variant.
        plain = {form for form in forms if form != word}
        familiar = {usual[form] for form in plain if form in usual}
        near, classes = neighbours.unpack(lexeme.neighbours), self._ngrams.classes
        about_word = (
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
            sum(map(letters.count, self._vowels)) / (len(letters) or 1),
            "-" in word or "/" in word,
            "'" in word,
            " " in word,
            all(part.standard for part in self.lexemes(word)),
            log1p(total),
            (total - labels.get(word, 0)) / (total + 0.5),
            bool(ruled),
            max((n.similarity for n in near.values()), default=0) / 100,
        )
        numbers, rows = [], []
        for text in readings:
            ends, about_reading, other, other_squeeze, other_consonants, phones, initials = (
                self._reading(text)
            )
            count = labels.get(text, 0)
            numbers.append(ends)
            row = (*about_reading, log1p(count), count / (total + 0.5))
            if text == word:
                rows.append((*row, True, *(0,) * (PAIR_WIDTH - 1)))
                continue
            similarity, sources = near.get(text, (0, 0))
            common = LCSseq.similarity(short, text)
            start, distance = Prefix.similarity(short, text), OSA.distance(short, text)
            end = Postfix.similarity(short, text)
            about_pair = (
                False,
                text in ruled,
                similarity / 100,
                bool(sources & neighbours.CLUSTER),
                bool(sources & neighbours.MINED),
                bool(sources & neighbours.LISTED),
                min(distance, 6),
                distance == 1,
                min(len(short) - common, 6),
                min(len(text) - common, 6),
                JaroWinkler.similarity(short, text),
                min(start, 4),
                min(end, 4),
                start == len(short),
                start == len(text),
                letters == other,
                squeeze == other_squeeze,
                consonants == other_consonants,
                letters == initials,
                len(short) == len(text) and sorted(short) == sorted(text),
                distance == 1 and _is_slip(short, text, start),
                bool(phones) and phones == lexeme.sound,
                Levenshtein.normalized_similarity(lexeme.sound, phones) if phones else 0,
                all(c in self._vowels for c in set(other) ^ set(letters)),
                *rewriter.score(short, text),
                lexeme.id > 0 and classes[lexeme.id] == classes[ends[0]],
                text in plain,
                text in familiar,
            )
            rows.append((*row, *about_pair))
        block = np.zeros((len(rows), 2 + WIDTH), np.uint16)
        block[:, :2] = numbers
        features = block[:, 2:].view(np.float16)
        features[:, :WORD_WIDTH] = about_word
        features[:, WORD_WIDTH:-1] = rows
        return block


def _is_slip(typed: str, meant: str, at: int) -> bool:
    """Whether the first differing letter is a key beside one that was meant."""
    return len(typed) >= len(meant) and any(
        typed[at : at + 1] + letter in _ADJACENT
        for letter in meant[max(at - (len(typed) > len(meant)), 0) : at + 1]
    )
