"""Turning labelled messages into the networks' examples, through the run-time cascade itself.

Each example has tags, such as its kind of text and its kind of change, which the recipe weighs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from hybridnorm.engine.cascade import Cascade
from hybridnorm.engine.network import Batch
from hybridnorm.engine.ranker import Context, Question, Ranker, reading_slots
from hybridnorm.engine.words import OPEN, Word, read_as
from hybridnorm.model import Model
from hybridnorm.model.weights import FLAGS
from hybridnorm.text.changes import Change
from hybridnorm.text.tokens import fold
from hybridnorm.training.fit import Examples, oversampled
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.recipe import Recipe

Tags = tuple[str, ...]
_CHUNK = 2000
# The kinds of text that people typed, whose labellers overlooked one real word for another.
_REAL = ("labelled", "labelled_line")


class Sample(NamedTuple):
    labelled: Labelled
    fold: int
    kind: str
    # The tokens that the writer clearly meant: each is a "term", a "person" or just "kept".
    marked: Mapping[int, str] = {}
    # Some tokens, as (first, stop), and the term that a user's vocabulary proposes for them.
    term: tuple[int, int, str] | None = None


class Answered(NamedTuple):
    question: Question
    answer: int
    tags: Tags


def weight_of(tags: Tags, weights: Mapping[str, float]) -> float:
    return prod(weights.get(tag, 1) for tag in tags)


def answered(sample: Sample, cascade: Cascade) -> Iterator[Answered]:
    """The questions about a message whose answer is known."""
    for question, tags in _questions(sample, cascade):
        label = sample.labelled.label(question.first, question.stop)
        readings = [fold(text) for text in question.word.readings]
        if label is None or not readings:
            continue
        if label in readings[1:]:
            tags += ("term" if sample.term else _change(question, label, cascade.model),)
            yield Answered(question, readings.index(label), tags)
        elif label == readings[0] or question.stop > question.first + 1:
            # A phrase also loses to its words when they change one by one.
            kept = _kept(sample, question, cascade.model)
            if not (sample.kind in _REAL and "kept_confusable" in kept):
                yield Answered(question, 0, tags + kept)
        elif cascade.model.has_rules:
            # No reading is right, and the least harm is to keep the word.
            yield Answered(question, 0, (*tags, "unreachable"))


def _questions(sample: Sample, cascade: Cascade) -> Iterator[tuple[Question, Tags]]:
    message, analyser, tags = sample.labelled.message, cascade.analyser(), (sample.kind,)
    context = Context(message, 0, [cascade.words[token] for token in message.tokens])
    if sample.term:
        first, stop, term = sample.term
        key = sample.labelled.key(first, stop)
        word = cascade.word(key, analyser.analyse(key, {term: term}), OPEN)
        yield Question(context, first, stop, word), tags
        return
    changes: list[Change] = []
    questions = cascade.look_up(message, changes)
    yield from ((question, tags) for question in questions)
    for first, stop, _, stage, *_ in changes:
        if stage == "direct":
            word = _without_rule(message.keys[first], cascade)
            yield Question(context, first, stop, word), (*tags, "settled")


@lru_cache(maxsize=5_000)
def _without_rule(key: str, cascade: Cascade) -> Word:
    analyser = cascade.analyser()
    found = analyser.candidates(key, None)
    return cascade.word(key, analyser.weigh(key, found, None, analyser.least_prior, {}))


def beside_true_readings(found: list[Answered], model: Model) -> None:
    """Let neighbours see each word's right reading, as they do when they are weighed again."""
    for (context, first, stop, word), answer, tags in found:
        if stop == first + 1 and "settled" not in tags:
            context.words[first - context.start] = read_as(word, answer, model)


def _change(question: Question, label: str, model: Model) -> str:
    if not model.has_rules:
        return "changed"
    token, key = question.context.message.tokens[question.first], question.word.key
    rule = model.rules.get(key)
    is_ruled = rule and label in map(fold, rule.readings)
    if label in model.rules.confusions.get(key, ()) and not is_ruled:
        return "confusion"
    if _looks_like_name(question) and rule is None:
        return "name"
    if token != token.lower() or token.isdigit() or question.stop > question.first + 1:
        return "other"
    if question.word.is_standard:
        return "other" if rule else "grammar"
    return "texting" if rule else "typo"


def _looks_like_name(question: Question) -> bool:
    """Whether it has a capital that neither the start of a sentence nor shouting explains."""
    message, first = question.context.message, question.first
    if not message.tokens[first][0].isupper() or message.starts_sentence(first):
        return False
    return sum(token[0].isupper() for token in message.tokens) < 0.6 * len(message.tokens)


def _kept(sample: Sample, question: Question, model: Model) -> Tags:
    token, key = question.context.message.tokens[question.first], question.word.key
    if sample.term:
        return (f"kept_{_kind_near_term(question, token)}_near_term",)
    if not model.has_rules:
        return ()
    rule = model.rules.get(key)
    is_confusable = key in model.rules.confusions and not model.language.homophones
    if is_confusable and not (rule and rule.readings) and question.first not in sample.marked:
        return ("kept_confusable",)
    how = "meant" if _is_meant(sample, question, model) else "kept"
    tags: Tags = (f"{how}_in_{sample.kind}",)
    if token != token.lower():
        return (*tags, "kept_capital")
    if token.isdigit():
        return (*tags, "kept_number")
    if any(map(str.isdigit, token)):
        tags += ("kept_code",)
    if rule and rule.use in ("safe", "usual"):
        tags += ("kept_usual",)
    return (*tags, "kept_person") if sample.marked.get(question.first) == "person" else tags


def _kind_near_term(question: Question, token: str) -> str:
    if question.word.is_standard:
        return "word"
    if not token.islower():
        return "name"
    return "pair" if question.stop > question.first + 1 else "unknown"


def _is_meant(sample: Sample, question: Question, model: Model) -> bool:
    """An entity, what may be a name, or a valid word in a message that has nothing wrong."""
    message, keys, labels = sample.labelled
    token = message.tokens[question.first]
    if question.first in sample.marked:
        return True
    if token.istitle() and not message.starts_sentence(question.first):
        return True
    is_valid = token.isdigit() or question.word.is_standard
    return labels == keys and (is_valid or model.language.loose_dictionary)


def prior_examples(
    found: Iterable[Answered], ranker: Ranker, weights: Mapping[str, float]
) -> Examples:
    """One example for each answer to each distinct word."""
    totals: dict[bytes, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for question, answer, tags in found:
        totals[question.word.numbers][answer] += weight_of(tags, weights)
    # Damped by word, not by answer, so that frequent words do not crowd out the rest.
    rows = [
        (numbers, answer, weight / max(sum(answers.values()), 1) ** 0.5)
        for numbers, answers in totals.items()
        for answer, weight in answers.items()
    ]
    each, answers, damped = zip(*rows, strict=True)
    features = np.frombuffer(b"".join(each), ranker.reading_type)["share"].copy()
    features[:, -1] = 0
    sizes, nothing = np.array(list(map(len, each))) // ranker.reading_type.itemsize, np.zeros(0)
    batch = Batch(features, nothing, nothing, nothing, sizes)
    return Examples(
        batch, nothing, np.array(answers), np.array(damped), np.zeros(len(features), "f4")
    )


class Described(NamedTuple):
    """The ranker's examples, before the recipe weighs them."""

    examples: Examples
    keys: list[str]
    tags: list[Tags]

    def weighed(self, settings: Recipe) -> Examples:
        of_tags = {tags: weight_of(tags, settings["weights"]) for tags in set(self.tags)}
        frequency = Counter(self.keys)
        excess = np.array([max(frequency[key] / 100, 1) for key in self.keys])
        each = np.array([of_tags[tags] for tags in self.tags])
        examples = self.examples._replace(weights=each / excess ** settings["damping"])
        factors = np.ones(len(examples.batch.shares))
        for name, factor in settings["oversampling"].items():
            factors[examples.batch.shares[:, FLAGS[name]] > 0] *= factor
        return oversampled(examples, factors)


def described(found: list[Answered], ranker: Ranker, model: Model) -> Described:
    @cache
    def slots_of(numbers: bytes) -> np.ndarray:
        ends = np.frombuffer(numbers, ranker.reading_type)["ends"]
        return reading_slots(ends.tolist(), model.bigrams)

    questions = [each.question for each in found]
    parts, compact = [], (np.float16, np.float16, np.float16, np.int16, np.intp, np.int16)
    for start in range(0, len(found), _CHUNK):
        some = questions[start : start + _CHUNK]
        batch = ranker.describe(some)
        arrays = *batch, np.concatenate([slots_of(question.word.numbers) for question in some])
        parts.append([array.astype(kind) for array, kind in zip(arrays, compact, strict=True)])
    *columns, slots = map(np.concatenate, zip(*parts, strict=True))
    answers = np.array([each.answer for each in found])
    examples = Examples(Batch(*columns), slots, answers, np.ones(len(found)), np.zeros(0))
    return Described(examples, [q.word.key for q in questions], [each.tags for each in found])
