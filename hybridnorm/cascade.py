"""The cascade: phrase, direct mapping, dictionary, suggestion; the ranker settles the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from hybridnorm.decisions import decide, restrained, stage_of
from hybridnorm.guards import is_protected, is_unseen_name, starts_name
from hybridnorm.model import Model
from hybridnorm.ranking.analysis import UNSEEN
from hybridnorm.ranking.context import Question
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.text.changes import Change
from hybridnorm.text.tokens import Message
from hybridnorm.words import Word

THRESHOLD = 0.5
# The confidence of an entry marked safe; docs/accuracy.md sets it beside the dev files' labels.
SAFE = 0.98


class Own(NamedTuple):
    """A user's entries; "" stands for keeping the phrase."""

    entries: dict[str, str]
    phrases: PhraseIndex


def run(message: Message, model: Model, own: Own | None, threshold: float) -> list[Change]:
    """What to do with each run of tokens that needs anything, in order."""
    words = list(map(model.words.__getitem__, message.tokens))
    changes, questions = look_up(message, words, model)
    if questions:
        answers = model.ranker.weigh(message, [word.analysis for word in words], questions)
        for question, chances in zip(questions, answers, strict=True):
            changes += decide(message, question, chances, model, threshold)
    if changes:
        changes = restrained(changes, message, words, model, threshold)
    if own and (theirs := _own_phrases(message, words, own)):
        taken = {i for change in theirs for i in range(change.first, change.stop)}
        changes = theirs + [c for c in changes if taken.isdisjoint(range(c.first, c.stop))]
    return _longest_first(changes) if len(changes) > 1 else changes


def look_up(
    message: Message, words: Sequence[Word], model: Model
) -> tuple[list[Change], list[Question]]:
    """What the tables settle, and what they leave for the ranker."""
    changes, questions, settled = [], [], 0
    keys, last = [word.key for word in words], len(words) - 1
    for i, word in enumerate(words):
        # 1. The longest phrase in the n-gram tables.
        if i < last and words[i + 1].head in word.followers and i >= settled:
            for stop, phrase in model.phrases.matches(keys, message.gaps, i):
                if stop == i + 1 or is_protected(message, keys, i, model.rules):
                    break
                if phrase in model.rules.fixed:
                    changes.append(Change(i, stop, model.rules.fixed[phrase], "phrase", SAFE))
                    settled = stop
                    break
                questions.append(Question(i, stop, model.phrase(phrase)))
        # 3. The dictionary, out of turn for speed: a standard word with no entry is not open.
        if not word.open or i < settled or is_protected(message, keys, i, model.rules):
            continue
        key, analysis, _, _, _, direct = word
        # 2. The direct mapping.
        if direct:
            if message.tokens[i] == key or direct[0].isupper() or not starts_name(message, i):
                changes.append(Change(i, i + 1, direct, "direct", SAFE))
            continue
        # 4. Suggestions from SymSpell and the other sources, and words that were broken apart.
        if analysis is UNSEEN and not is_unseen_name(message, i):
            analysis = model.phrase(key)
        if analysis.sure and message.tokens[i] == key:
            stage = stage_of(key, analysis.sure, model)
            if not model.rules.is_obscene(analysis.sure):
                changes.append(Change(i, i + 1, analysis.sure, stage, analysis.change))
        elif analysis.readings:
            questions.append(Question(i, i + 1, analysis))
        for first in range(max(i - 1, settled), min(i + 1, last)):
            if message.gaps[first + 1] == " " and keys[first] + keys[first + 1] in model.merges:
                pair = model.phrase(f"{keys[first]} {keys[first + 1]}")
                questions.append(Question(first, first + 2, pair))
    return changes, [question for question in questions if question.analysis.readings]


def _own_phrases(message: Message, words: Sequence[Word], own: Own) -> list[Change]:
    changes, settled = [], 0
    keys = [word.key for word in words]
    for i in range(len(keys)):
        if i >= settled and (matches := own.phrases.matches(keys, message.gaps, i)):
            settled, key = matches[0]
            changes.append(Change(i, settled, own.entries[key], "user", 1.0))
    return changes


def _longest_first(changes: list[Change]) -> list[Change]:
    """Of changes that overlap, the earliest and then the longest."""
    chosen, settled = [], 0
    for change in sorted(changes, key=lambda change: (change.first, -change.stop)):
        if change.first >= settled:
            chosen.append(change)
            settled = change.stop
    return chosen
