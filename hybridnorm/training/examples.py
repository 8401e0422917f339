"""Turning labelled messages into the networks' examples, through the run-time cascade itself."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from hybridnorm.cascade import Cascade
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.ranking.analysis import Analyser, Analysis
from hybridnorm.ranking.network import Batch
from hybridnorm.ranking.ranker import Context, Question
from hybridnorm.text.tokens import fold
from hybridnorm.training.fit import Examples
from hybridnorm.training.labelled import Labelled

# A form that rules/ settles never reaches the ranker in use, but still teaches it spelling.
_SETTLED_WEIGHT = 0.25
_UNREACHABLE_WEIGHT = 0.3
# How much it counts to change a word in lower case, against keeping one. Made-up lines hold far
# more look-alikes of typos and of texting forms than real messages do. To turn one standard
# word into another is nearly always to meddle with grammar.
_TYPO_WEIGHT, _TEXTING_WEIGHT, _STANDARD_WEIGHT = 1.7, 1.4, 0.5
# How much it counts to mend a name. A near miss of a famous name is often somebody else's.
_NAME_WEIGHT = 0.25
# How much it counts to keep a word with a capital, a number, and a form in lower case that nearly
# always changes. Made-up lines use such a form as a name or a code far more often than people do.
_CAPITAL_WEIGHT, _NUMBER_WEIGHT, _USUAL_WEIGHT = 3, 1.6, 0.6
# A model that follows its files is judged by ERR, where a wrong fix of a wrong word costs nothing.
_BOLD_WEIGHT = 1.4
_CHUNK = 2000


class Sample(NamedTuple):
    labelled: Labelled
    fold: int
    weight: float = 1
    # How much more it counts to keep what the writer clearly meant, such as these entities.
    caution: float = 1
    entities: Container[int] = ()
    # For some tokens, a term that a user's vocabulary proposes.
    terms: Mapping[int, str] = {}


class _Answered(NamedTuple):
    question: Question
    answer: int
    weight: float
    caution: float


def _answered(
    samples: Sequence[Sample], cascade_for: Callable[[int], Cascade]
) -> Iterator[tuple[Cascade, list[_Answered]]]:
    """Fold by fold, the questions whose answer is known."""
    by_fold = groupby(sorted(samples, key=lambda sample: sample.fold), lambda sample: sample.fold)
    for number, group in by_fold:
        cascade = cascade_for(number)
        without_rule = cache(partial(_without_rule, cascade.analyses.analyser()))
        found: list[_Answered] = []
        for sample in tqdm(list(group), disable=None, leave=False):
            found += _ask(sample, cascade, without_rule)
        yield cascade, found


def _without_rule(analyser: Analyser, key: str) -> Analysis:
    return analyser.weigh(key, analyser.candidates(key, None), None, analyser.least_prior, {})


def _ask(
    sample: Sample, cascade: Cascade, without_rule: Callable[[str], Analysis]
) -> Iterator[_Answered]:
    message, has_rules = sample.labelled.message, cascade.model.has_rules
    changes, questions = cascade.look_up(message)
    weighted = [(q, sample.weight) for q in questions if q.first not in sample.terms]
    settled = [change.first for change in changes if change.stage == "direct"]
    if settled or sample.terms:
        context = Context(message, [cascade.words[token] for token in message.tokens])
        for i in settled:
            question = Question(context, i, i + 1, without_rule(message.keys[i]))
            weighted.append((question, sample.weight * _SETTLED_WEIGHT))
        for i, term in sample.terms.items():
            analysis = cascade.analyses.analyser().analyse(message.keys[i], {term: term})
            weighted.append((Question(context, i, i + 1, analysis), sample.weight))
    for question, weight in weighted:
        label = sample.labelled.label(question.first, question.stop)
        readings = [fold(text) for text in question.analysis.readings]
        if label is None or not readings:
            continue
        if label == readings[0]:
            yield _Answered(question, 0, weight, _caution(sample, question, cascade.model))
        elif label in readings:
            boldness = _boldness(question, cascade.model)
            yield _Answered(question, readings.index(label), weight * boldness, 1)
        elif has_rules:
            # No reading is right, and the least harm is to keep the word.
            yield _Answered(question, 0, weight * _UNREACHABLE_WEIGHT, 1)


def _boldness(question: Question, model: Model) -> float:
    if not model.has_rules:
        return _BOLD_WEIGHT
    token = question.context.message.tokens[question.first]
    is_standard, is_ruled = question.analysis.standard == STANDARD, token in model.rules.direct
    if _looks_like_name(question) and fold(token) not in model.rules.direct:
        return _NAME_WEIGHT
    if token != token.lower() or token.isdigit() or question.stop > question.first + 1:
        return 1
    if is_standard and not model.language.loose_dictionary:
        return 1 if is_ruled else _STANDARD_WEIGHT
    return _TEXTING_WEIGHT if is_ruled else _TYPO_WEIGHT


def _looks_like_name(question: Question) -> bool:
    """Whether it has a capital that neither the start of a sentence nor shouting explains."""
    message, first = question.context.message, question.first
    if not message.tokens[first][0].isupper() or message.starts_sentence(first):
        return False
    return sum(token[0].isupper() for token in message.tokens) < 0.6 * len(message.tokens)


def _caution(sample: Sample, question: Question, model: Model) -> float:
    caution = sample.caution if _is_deliberate(sample, question, model) else 1
    token = question.context.message.tokens[question.first]
    if not model.has_rules:
        return caution
    if token != token.lower():
        return caution * _CAPITAL_WEIGHT
    if token.isdigit():
        return caution * _NUMBER_WEIGHT
    rule = model.rules.direct.get(token)
    return caution * _USUAL_WEIGHT if rule and rule.use in ("safe", "usual") else caution


def _is_deliberate(sample: Sample, question: Question, model: Model) -> bool:
    """An entity, what may be a name, or a valid word in a message that has nothing wrong."""
    message, keys, labels = sample.labelled
    token = message.tokens[question.first]
    if question.first in sample.entities:
        return True
    if token.istitle() and not message.starts_sentence(question.first):
        return True
    is_valid = token.isdigit() or question.analysis.standard == STANDARD
    return labels == keys and (is_valid or not model.language.spaced)


def prior_examples(samples: Sequence[Sample], cascade_for: Callable[[int], Cascade]) -> Examples:
    """The prior says what is possible; caution is the ranker's part."""
    # For the features of each word, the weight of each answer.
    totals: dict[bytes, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    blocks: dict[bytes, np.ndarray] = {}
    for _, found in _answered(samples, cascade_for):
        for question, answer, weight, _ in found:
            features = question.analysis.features
            blocks.setdefault(state := features.tobytes(), features)
            totals[state][answer] += weight
    # Damped by word, not by answer, so that frequent words do not crowd out the rest.
    rows = [
        (blocks[state], answer, weight / max(sum(answers.values()), 1) ** 0.5)
        for state, answers in totals.items()
        for answer, weight in answers.items()
    ]
    each, answers, weights = zip(*rows, strict=True)
    features, nothing = np.concatenate(each), np.zeros(0)
    features[:, -1] = 0
    batch = Batch(features, nothing, nothing, nothing, np.array(list(map(len, each))))
    return Examples(batch, np.array(answers), np.array(weights))


def ranker_examples(
    samples: Sequence[Sample], cascade_for: Callable[[int], Cascade], damping: float
) -> Examples:
    batches = []
    keys: list[str] = []
    answers: list[int] = []
    weights: list[float] = []
    compact = np.float16, np.int16, np.float16, np.int16, np.intp
    for cascade, found in _answered(samples, cascade_for):
        for start in range(0, len(found), _CHUNK):
            batch = cascade.ranker.describe(
                [each.question for each in found[start : start + _CHUNK]]
            )
            batches.append([array.astype(kind) for array, kind in zip(batch, compact, strict=True)])
        keys += (each.question.analysis.readings[0] for each in found)
        answers += (each.answer for each in found)
        weights += (each.weight * each.caution for each in found)
    frequency = Counter(keys)
    excess = np.array([max(frequency[key] / 100, 1) for key in keys])
    everything = Batch(*map(np.concatenate, zip(*batches, strict=True)))
    return Examples(everything, np.array(answers), np.array(weights) / excess**damping)
