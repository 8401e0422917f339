"""Retyping correct lines as people would: some as they are, some with typos or texting forms."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from hybridnorm.engine.candidates.search import homophones
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import Message, fold, is_word, join
from hybridnorm.training.labelled import Labelled, unchanged
from hybridnorm.training.recipe import Recipe
from hybridnorm.training.synthetic.distractors import Distractors
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.typos import Typos
from hybridnorm.training.synthetic.variants import (
    Rates,
    acronyms,
    confusion_rates,
    local_forms,
    variant_rates,
)


class Writer(NamedTuple):
    # The rate of texting forms against that of the labelled files, and the rate of typos.
    texting: float
    typos: float


_MOST_WORDS = 4

# What was typed for the first few of some words, and for how many.
Slip = tuple[str, int]


@dataclass
class _Typed:
    text: str
    label: str | None
    gap_after: str = " "
    mark: str = ""


class Noise:
    def __init__(
        self,
        model: Model,
        files: list[list[Labelled]],
        misspellings: list[tuple[str, str]],
        rates: Recipe,
        random: Random,
    ) -> None:
        self._model, self._rates, self._random = model, rates, random
        pairs = [
            Counter((key, m.label(i, i + 1)) for m in messages for i, key in enumerate(m.keys))
            for messages in files
        ]
        self._variants, self._acronyms = variant_rates(model, pairs, rates), acronyms(model)
        changed = {key for counts in pairs for key, label in counts if label != key}
        self._distractors = Distractors(
            model, changed, local_forms(model, pairs), rates["distractors"], random
        )
        self._typos = Typos(model, misspellings, rates, random)
        self._confusions = confusion_rates(model, rates)

    def retype(self, line: Line) -> Line:
        writers, shares = self._rates["writers"], self._rates["capitals"]
        writer = Writer(*self._random.choices(writers, [share for share, *_ in writers])[0][1:])
        (capitals,) = self._random.choices(list(shares), list(shares.values()))
        typed = self._tokens(line, writer, is_careless=capitals != "as written")
        if self._acronyms and typed and self._happens(self._rates["acronym"] * writer.texting):
            self._add_acronym(typed)
        if writer.typos:
            typed = self._with_numbers_joined(typed)
        pieces = [""]
        for n, token in enumerate(typed):
            pieces += (_recased(token.text, capitals, n == 0), token.gap_after)
        labelled = unchanged(Message("".join(pieces), pieces))
        labelled.labels[:] = [token.label for token in typed]
        return Line(labelled, {n: token.mark for n, token in enumerate(typed) if token.mark})

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _tokens(self, line: Line, writer: Writer, is_careless: bool) -> list[_Typed]:
        clean = line.labelled
        tokens, gaps = clean.message.tokens, clean.message.gaps
        typed: list[_Typed] = []
        i, runs = 0, _ordinary_runs(line)
        while i < len(tokens):
            stop = i + 1
            if (
                is_careless
                and tokens[i] in ".,?!"
                and typed
                and self._happens(self._rates["no_mark"])
            ):
                typed[-1].gap_after = typed[-1].gap_after or gaps[stop]
            elif line.marked.get(i) == "term" and (
                term := self._distractors.term_like(tokens[i], not is_careless)
            ):
                typed.append(_Typed(term, fold(term), gaps[stop], "term"))
            elif name := self._distractors.name_for(clean, i):
                typed.append(_Typed(name, fold(name), gaps[stop], "person"))
            elif not runs[i]:
                typed.append(_Typed(tokens[i], clean.labels[i], gaps[stop], line.marked.get(i, "")))
            else:
                if writer.typos and (digit := self._distractors.number_before(clean, i)):
                    typed.append(_Typed(digit, digit))
                if not writer.typos:
                    typed += (
                        _Typed(part, part, "", "kept") for part in self._distractors.cut_name()
                    )
                    # Careful writers, too, often leave no space before a repeat mark.
                    if typed and tokens[i] == self._model.language.repeat_mark:
                        typed[-1].gap_after = ""
                words = clean.keys[i : i + min(runs[i], _MOST_WORDS)]
                slip = self._written_as(words, self._confusions, 1)
                if writer.typos and not slip:
                    slip = self._texting(words, writer) or self._mistyped(words, writer)
                if slip:
                    stop = i + slip[1]
                    typed += _as_tokens(clean, i, slip[0], stop)
                else:
                    text = self._distractors.instead_of(clean, i) or tokens[i]
                    typed.append(_Typed(text, fold(text), gaps[stop]))
            i = stop
        return typed

    def _written_as(self, words: list[str], forms: Rates, factor: float) -> Slip | None:
        for size in range(len(words), 0, -1):
            for form, rate in forms.get(join(words[:size], self._model.language), {}).items():
                if self._happens(factor * rate):
                    return form, size
        return None

    def _texting(self, words: list[str], writer: Writer) -> Slip | None:
        slip = self._written_as(words, self._variants, writer.texting)
        return slip and (self._with_capitals(slip[0]), slip[1])

    def _with_capitals(self, form: str) -> str:
        """Some texters type a form in capitals (U, IDK), or give one that is no name its first."""
        if form.isalpha() and len(form) < 5 and self._happens(self._rates["upper_form"]):
            return form.upper()
        rule = self._model.rules.direct.get(form)
        return (
            form.capitalize()
            if rule and rule.use == "safe" and self._happens(self._rates["title_form"])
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
        if (apart := self._affix_apart(key)) and self._happens(self._rates["affix_apart"]):
            return apart, 1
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

    def _affix_apart(self, key: str) -> str:
        known = self._model.lexicon.targets
        for affix in self._model.language.loose_affixes:
            for apart in (
                f"{affix} {key.removeprefix(affix)}",
                f"{key.removesuffix(affix)} {affix}",
            ):
                stem = apart.replace(affix + " ", "").removesuffix(" " + affix)
                if len(apart) == len(key) + 1 and len(stem) > 3 and stem in known:
                    return apart
        return ""

    def _homophone(self, key: str, writer: Writer) -> str:
        """The word without its hyphen or accents, or a form that sounds the same: -é for -er."""
        lexicon, spaced = self._model.lexicon, key.replace("-", " ")
        if spaced != key and self._model.rules.get(spaced):
            return spaced if self._happens(self._rates["no_hyphen"] * writer.texting) else ""
        if bare(key) != key and self._happens(self._rates["no_accent"] * writer.texting):
            return bare(key)
        if len(key) <= 3 or not self._happens(self._rates["other_ending"] * writer.texting):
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
            if is_count and is_counted and self._happens(self._rates["joined_number"]):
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
        if is_correct and i not in line.marked and is_word(keys[i]):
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
