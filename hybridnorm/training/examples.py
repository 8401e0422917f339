"""Turning labelled messages into the network's examples, through the run-time cascade itself."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from hybridnorm.candidates import rewrite
from hybridnorm.cascade import look_up
from hybridnorm.model import Model
from hybridnorm.ranking.analysis import LEAST_PRIOR, UNSEEN, Analysis, Analyst, Habits
from hybridnorm.ranking.context import Context, Question
from hybridnorm.ranking.features import WIDTH
from hybridnorm.store.folder import Arrays
from hybridnorm.store.lexicon import STANDARD
from hybridnorm.store.rules import Rules
from hybridnorm.text.tokens import Message, fold
from hybridnorm.training.fit import Examples
from hybridnorm.training.habits import count_labels, variant_pairs
from hybridnorm.training.labelled import Labelled

FOLDS = 10
# A word that rules/ settles never reaches the ranker in use, but still teaches it spelling.
_SETTLED_WEIGHT = 0.25
_UNREACHABLE_WEIGHT = 0.5
# A model that follows its files is judged by ERR, where a wrong fix of a wrong word costs nothing.
_BOLD_WEIGHT = 1.4
# A network that finds all readings equally likely.
NO_PRIOR: Arrays = {"w1": np.zeros((WIDTH, 1)), "w2": np.zeros((1, 1))}
NO_PRIOR |= {name: np.zeros(1) for name in ("b1", "b2", "w3")}


class Lesson(NamedTuple):
    message: Labelled
    fold: int
    weight: float
    # How much more it counts to keep what the writer clearly meant.
    caution: float = 1


class _FoldAnalyst(Analyst):
    """Shares its slow work with the other folds, wherever their label counts agree."""

    memo: dict
    rewriters: list[rewrite.Rewriter]

    def rewriter(self, word: str) -> rewrite.Rewriter:
        return self.rewriters[_word_fold(word)]

    def sources(self, key: str) -> dict[str, list[str]]:
        if key not in self.memo:
            self.memo[key] = super().sources(key)
        return self.memo[key]

    def describe(self, key: str, readings: Sequence[str]) -> np.ndarray:
        state = (key, tuple(self.habits.labels.get(key, {}).items()), tuple(readings))
        if state not in self.memo:
            self.memo[state] = super().describe(key, readings)
        return self.memo[state]


class Draft(Model):
    """A model in the making: its habits and weights are in memory."""

    least = LEAST_PRIOR

    def __init__(self, lang: str, folder: Path, compiled: Path, rules: Rules) -> None:
        super().__init__(lang, folder, compiled, rules)
        # Training meets every word many times over, and has the memory to keep them all.
        self.lexicon.get = cache(self.lexicon.get)
        self.analyst = Analyst(self.lexicon, self.ngrams, rules, Habits({}, {}, {}, {}), NO_PRIOR)

    def _learned_phrases(self) -> list[str]:
        return list(self.analyst.habits.labels)

    def analyse(self, key: str, guess: bool = True) -> Analysis:
        return (
            self.analyst.analyse(key, least=self.least)
            if guess or self.analyst.knows(key)
            else UNSEEN
        )

    def use_prior(self, prior: Arrays, least: float) -> None:
        self.analyst.prior, self.least = prior, least
        self.words.clear()
        self.phrase.cache_clear()


def _word_fold(word: str) -> int:
    return zlib.crc32(word.encode()) % FOLDS


def learn_habits(draft: Draft, messages: Sequence[Labelled], phrases: list[str]) -> Habits:
    labels = count_labels(messages, draft.lexicon, phrases)
    return Habits(labels, Counter(label for _, label in variant_pairs(labels)), {}, {})


def fold_drafts(
    draft: Draft, lessons: Sequence[Lesson], phrases: list[str], pairs: list[tuple[str, str]]
) -> list[Draft]:
    """For each fold, a model that has counted only the other folds' labels.

    Without this the table is always right in training, and the ranker learns to trust it blindly.
    """
    rewriters = [
        rewrite.Rewriter(rewrite.learn(pair for pair in pairs if _word_fold(pair[0]) != k))
        for k in range(FOLDS)
    ]
    drafts = []
    memo: dict = {}
    for k in range(FOLDS):
        habits = learn_habits(draft, [x.message for x in lessons if x.fold != k], phrases)
        other = Draft(draft.language.code, draft.folder, draft.compiled, draft.rules)
        other.lexicon, other.tokenizer = draft.lexicon, draft.tokenizer
        other.analyst = analyst = _FoldAnalyst(
            draft.lexicon, draft.ngrams, draft.rules, habits, NO_PRIOR
        )
        analyst.memo, analyst.rewriters = memo, rewriters
        other.use_prior(NO_PRIOR, 0)
        drafts.append(other)
    return drafts


def _asked(lessons: Sequence[Lesson], drafts: list[Draft]) -> Iterator[tuple]:
    """For each message: its analyses, its questions with a known answer, answers and weights."""
    for labelled, k, weight, caution in tqdm(
        sorted(lessons, key=lambda x: x.fold), disable=None, leave=False
    ):
        draft, message = drafts[k], labelled.message
        words = [draft.words[token] for token in message.tokens]
        changes, questions = look_up(message, words, draft)
        weighted = [(question, weight) for question in questions]
        for change in changes:
            if change.stage != "phrase":
                analysis = draft.phrase(words[change.first].key)
                weighted.append(
                    (Question(change.first, change.stop, analysis), weight * _SETTLED_WEIGHT)
                )
        asked = []
        for question, share in weighted:
            if caution > 1 and _is_deliberate(message, question.first, draft):
                share *= caution
            label, readings = (
                labelled.label(question.first, question.stop),
                question.analysis.readings,
            )
            if label is not None and readings:
                folded = list(map(fold, readings))
                if label in folded:
                    answer = folded.index(label)
                    bold = answer and not draft.rules.fixed
                    asked.append((question, answer, share * (_BOLD_WEIGHT if bold else 1)))
                elif draft.rules.fixed:
                    # No reading is right, and the least harm is to keep the word.
                    asked.append((question, 0, share * _UNREACHABLE_WEIGHT))
        if asked:
            yield message, [word.analysis for word in words], asked


def _is_deliberate(message: Message, index: int, draft: Draft) -> bool:
    """A standard word, a number, or what may be a name."""
    if not draft.language.spaced:
        return True
    token = message.tokens[index]
    if token[0].isupper() and not message.starts_sentence(index):
        return True
    return token.isdigit() or draft.lexicon.get(fold(token)).standard == STANDARD


def prior_examples(lessons: Sequence[Lesson], drafts: list[Draft]) -> Examples:
    totals: dict[tuple[bytes, int], float] = Counter()  # type: ignore[assignment]
    # The prior says what is possible; caution is the ranker's part.
    for _, _, asked in _asked([x._replace(caution=1) for x in lessons], drafts):
        for question, answer, weight in asked:
            totals[question.analysis.rows, answer] += weight
    rows = np.frombuffer(b"".join(block for block, _ in totals), np.float16).reshape(-1, WIDTH + 2)
    sizes = np.array([len(block) // rows.strides[0] for block, _ in totals])
    # Damped by word, not by answer, so that frequent words do not crowd out the rest.
    by_word: Counter[bytes] = Counter()
    for (block, _), weight in totals.items():
        by_word[block] += weight  # type: ignore[assignment]
    weights = np.array([w / max(by_word[block], 1) ** 0.5 for (block, _), w in totals.items()])
    features = rows[:, 2:].copy()
    features[:, -1] = 0
    return Examples(features, None, sizes, np.array([answer for _, answer in totals]), weights)


def ranker_examples(lessons: Sequence[Lesson], drafts: list[Draft]) -> Examples:
    rows, slots, facts = [], [], []
    for message, analyses, asked in _asked(lessons, drafts):
        features, picks = Context(message, analyses).rows(
            [q for q, _, _ in asked], drafts[0].ngrams
        )
        rows.append(features.astype(np.float16))
        slots.append(picks.T.astype(np.int16))
        facts += [(q.analysis.readings[0], len(q.analysis.readings), a, w) for q, a, w in asked]
    keys, sizes, answers, weights = zip(*facts, strict=True)
    frequency: Counter[str] = Counter(keys)
    damped = np.array(weights) / np.array([max(frequency[key] / 100, 1) for key in keys]) ** 0.4
    return Examples(
        np.concatenate(rows), np.concatenate(slots), np.array(sizes), np.array(answers), damped
    )
