"""Retyping correct lines as people would: some as they are, some with typos or texting forms."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

from hybridnorm.candidates.search import homophones
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import Message, fold, is_word, join
from hybridnorm.training.labelled import Labelled, unchanged
from hybridnorm.training.synthetic.distractors import Distractors
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.typos import Typos
from hybridnorm.training.synthetic.variants import acronyms, local_forms, variant_rates
from hybridnorm.training.synthetic.vocabulary import MadeUpVocabulary


class Writer(NamedTuple):
    # The rate of texting forms against that of the labelled files, and the rate of typos.
    texting: float
    typos: float


# Each kind of writer and each use of capitals, with its share of the messages.
_WRITERS = {Writer(0, 0): 30, Writer(0.1, 0.12): 33, Writer(1, 0.02): 23, Writer(3, 0.04): 14}
_CAPITALS = {"as written": 40, "none": 33, "first": 17, "all": 7, "every word": 3}
_MOST_WORDS = 4
# How often a careless writer leaves out a comma or a stop, and the space after a number.
_NO_MARK, _JOINED_NUMBER = 0.7, 0.04
# How often a texting form is typed in capitals or with one, and a texter adds an acronym.
_UPPER_FORM, _TITLE_FORM, _ACRONYM = 0.05, 0.1, 0.08
# With homophones: how often a texter drops a hyphen or the accents, and is unsure of an ending.
_NO_HYPHEN, _NO_ACCENT, _OTHER_ENDING = 0.4, 0.1, 0.2

Choice = TypeVar("Choice")
# What was typed for the first few of some words, and for how many.
Slip = tuple[str, int]


@dataclass
class _Typed:
    text: str
    label: str | None
    gap_after: str = " "
    is_entity: bool = False
    # A term of the user's that the text is one slip from.
    term: str = ""


class Retyped(NamedTuple):
    labelled: Labelled
    entities: set[int]
    # For some tokens, a term that the user's vocabulary would propose.
    terms: dict[int, str]


class Noise:
    def __init__(
        self,
        model: Model,
        files: list[list[Labelled]],
        misspellings: list[tuple[str, str]],
        random: Random,
    ) -> None:
        self._model, self._random = model, random
        pairs = [
            Counter((key, m.label(i, i + 1)) for m in messages for i, key in enumerate(m.keys))
            for messages in files
        ]
        self._variants, self._acronyms = variant_rates(model, pairs), acronyms(model)
        changed = {key for counts in pairs for key, label in counts if label != key}
        self._distractors = Distractors(model, changed, local_forms(model, pairs), random)
        self._typos = Typos(model, misspellings, random)
        self._vocabulary = MadeUpVocabulary(model, self._typos, random)

    def retype(self, line: Line) -> Retyped:
        writer, capitals = self._draw(_WRITERS), self._draw(_CAPITALS)
        typed = self._tokens(line, writer, is_careless=capitals != "as written")
        if self._acronyms and typed and self._happens(_ACRONYM * writer.texting):
            self._add_acronym(typed)
        if writer.typos:
            typed = self._with_numbers_joined(typed)
        pieces = [""]
        for n, token in enumerate(typed):
            pieces += (_recased(token.text, capitals, n == 0), token.gap_after)
        labelled = unchanged(Message("".join(pieces), pieces))
        labelled.labels[:] = [token.label for token in typed]
        entities = {n for n, token in enumerate(typed) if token.is_entity}
        return Retyped(labelled, entities, {n: t.term for n, t in enumerate(typed) if t.term})

    def _draw(self, shares: dict[Choice, int]) -> Choice:
        return self._random.choices(list(shares), list(shares.values()))[0]

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _tokens(self, line: Line, writer: Writer, is_careless: bool) -> list[_Typed]:
        clean = line.labelled
        tokens, gaps = clean.message.tokens, clean.message.gaps
        typed: list[_Typed] = []
        i, runs = 0, _ordinary_runs(line)
        while i < len(tokens):
            stop = i + 1
            if is_careless and tokens[i] in ".,?!" and typed and self._happens(_NO_MARK):
                typed[-1].gap_after = typed[-1].gap_after or gaps[stop]
            elif near_term := self._vocabulary.near_term(line, i):
                text, label, term = near_term
                typed.append(_Typed(text, label, gaps[stop], i in line.people, term))
            elif i in line.terms and (
                term := self._distractors.term_like(tokens[i], not is_careless)
            ):
                typed.append(_Typed(term, fold(term), gaps[stop], is_entity=True))
            elif not runs[i]:
                typed.append(_Typed(tokens[i], clean.labels[i], gaps[stop], i in line.entities))
            else:
                if writer.typos and (digit := self._distractors.number_before(clean, i)):
                    typed.append(_Typed(digit, digit))
                if not writer.typos:
                    typed += (_Typed(part, part, "", True) for part in self._distractors.cut_name())
                    # Careful writers, too, often leave no space before a repeat mark.
                    if typed and tokens[i] == self._model.language.repeat_mark:
                        typed[-1].gap_after = ""
                words = clean.keys[i : i + min(runs[i], _MOST_WORDS)]
                if writer.typos and (
                    slip := self._texting(words, writer) or self._mistyped(words, writer)
                ):
                    stop = i + slip[1]
                    typed += _as_tokens(clean, i, slip[0], stop)
                else:
                    text = self._distractors.instead_of(clean, i) or tokens[i]
                    typed.append(_Typed(text, fold(text), gaps[stop]))
            i = stop
        return typed

    def _texting(self, words: list[str], writer: Writer) -> Slip | None:
        for size in range(len(words), 0, -1):
            standard = join(words[:size], self._model.language)
            for variant, rate in self._variants.get(standard, {}).items():
                if self._happens(writer.texting * rate):
                    return self._with_capitals(variant), size
        return None

    def _with_capitals(self, form: str) -> str:
        """Some texters type a form in capitals (U, IDK), or give one that is no name its first."""
        if form.isalpha() and len(form) < 5 and self._happens(_UPPER_FORM):
            return form.upper()
        rule = self._model.rules.direct.get(form)
        return (
            form.capitalize()
            if rule and rule.use == "safe" and self._happens(_TITLE_FORM)
            else form
        )

    def _mistyped(self, words: list[str], writer: Writer) -> Slip | None:
        key, lexicon = words[0], self._model.lexicon
        lexeme = lexicon.get(key)
        is_name = lexeme.capitals > 50 and lexeme.zipf < 38
        if is_name or not all(map(lexicon.targets.__contains__, key.split("-"))):
            return None
        if key[-1] == "'" and len(words) > 1 and self._happens(0.05 * writer.texting):
            return bare(key + words[1]), 2
        if self._model.language.homophones and (homophone := self._homophone(key, writer)):
            return homophone, 1
        # Long and rare words are the ones that people get wrong.
        difficulty = min(len(key) - 1, 8) / 5 * (1.5 if lexeme.zipf < 45 else 1)
        if not self._happens(writer.typos * difficulty):
            return None
        text, size = self._typos.make(words)
        parts = text.split(" ")
        # A slip that lands on a standard word is not ours to change.
        is_standard = all(lexicon.get(part).standard == STANDARD for part in parts)
        if is_standard or not all(map(is_word, parts)):
            return None
        return text, size

    def _homophone(self, key: str, writer: Writer) -> str:
        """The word without its hyphen or accents, or a form that sounds the same: -é for -er."""
        lexicon, spaced = self._model.lexicon, key.replace("-", " ")
        if spaced != key and self._model.rules.get(spaced):
            return spaced if self._happens(_NO_HYPHEN * writer.texting) else ""
        if bare(key) != key and self._happens(_NO_ACCENT * writer.texting):
            return bare(key)
        if len(key) <= 3 or not self._happens(_OTHER_ENDING * writer.texting):
            return ""
        word = lexicon.get(key)
        # People leave accents out, and hardly ever put one in.
        twins = [w for w in homophones(word, lexicon) if bare(w) != bare(key)]
        # People write a form that they know, and seldom a rare one.
        odds = [min((lexicon.get(w).noisy + 1) / (word.noisy + 1), 1) ** 0.5 for w in twins]
        return self._random.choices([*twins, ""], [*odds, 1.5])[0]

    def _with_numbers_joined(self, typed: list[_Typed]) -> list[_Typed]:
        """Now and then a number loses the space before what it counts: 3weeks."""
        joined: list[_Typed] = []
        for token in typed:
            number = joined[-1] if joined else token
            is_count = (
                number.text.isdigit() and number.label == number.text and number.gap_after == " "
            )
            is_counted = token.text.isalpha() and token.label == token.text and len(token.text) > 2
            if is_count and is_counted and self._happens(_JOINED_NUMBER):
                label = f"{number.text} {token.text}"
                joined[-1] = _Typed(number.text + token.text, label, token.gap_after)
            else:
                joined.append(token)
        return joined

    def _add_acronym(self, typed: list[_Typed]) -> None:
        """Texters open and close a message with an acronym that no neighbour calls for."""
        form, reading = self._random.choice(self._acronyms)
        form = form.upper() if self._happens(0.2) else form
        if self._happens(0.5):
            typed.insert(0, _Typed(form, reading))
        else:
            typed[-1].gap_after = " "
            typed.append(_Typed(form, reading, ""))


def _as_tokens(clean: Labelled, first: int, text: str, stop: int) -> list[_Typed]:
    """The tokens of a text that was typed for clean[first:stop]."""
    token = clean.message.tokens[first]
    word, *rest = (text.capitalize() if token[0].isupper() else text).split(" ")
    typed = [_Typed(word, clean.label(first, stop)), *(_Typed(more, "") for more in rest)]
    # An elision written without its apostrophe needs a space instead.
    is_opened = token[-1] in "'’" and stop == first + 1 and text[-1] != "'"
    typed[-1].gap_after = " " if is_opened else clean.message.gaps[stop]
    return typed


def _ordinary_runs(line: Line) -> list[int]:
    """For each token, how many from there on are correct words and no entities."""
    _, keys, labels = line.labelled
    runs = [0] * (len(keys) + 1)
    for i in reversed(range(len(keys))):
        is_correct = labels[i] == keys[i] and labels[i + 1 : i + 2] != [""]
        if is_correct and i not in line.entities and is_word(keys[i]):
            runs[i] = runs[i + 1] + 1
    return runs


def _recased(word: str, capitals: str, is_first: bool) -> str:
    if capitals == "as written":
        return word
    if capitals == "all":
        return word.upper()
    if capitals == "every word" or (capitals == "first" and is_first):
        return word.capitalize()
    return word.lower()
