"""The cascade: phrase, direct mapping, dictionary, suggestion; the ranker settles the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from hybridnorm.guards import is_name, is_protected
from hybridnorm.model import Model
from hybridnorm.ranking.analysis import UNSEEN
from hybridnorm.ranking.context import Question
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Suggestion
from hybridnorm.text.tokens import Message
from hybridnorm.words import Word

THRESHOLD = 0.5
# How often an entry marked safe agrees with the labels of the dev files, rounded down.
SAFE = 0.98
# A guess below this is not offered as an alternative; one above DOUBT marks a word left alone.
ALTERNATIVE, DOUBT = 0.02, 0.15


class Own(NamedTuple):
    """A user's entries; "" stands for keeping the phrase."""

    entries: dict[str, str]
    index: PhraseIndex


def run(message: Message, model: Model, own: Own | None, threshold: float) -> list[Change]:
    """What to do with each run of tokens that needs anything, in order."""
    words = list(map(model.words.__getitem__, message.tokens))
    changes, questions = look_up(message, words, model)
    if questions:
        answers = model.ranker.weigh(message, [word.analysis for word in words], questions)
        for question, chances in zip(questions, answers, strict=True):
            if chances[0] <= 1 - DOUBT or 1 - chances[0] >= threshold:
                changes += _decide(question, chances, words, model, threshold)
    if threshold > SAFE:
        changes = [c for c in changes if not c.text or c.confidence >= threshold]
    if own and (theirs := _own_phrases(message, words, own)):
        taken = {i for change in theirs for i in range(change.first, change.stop)}
        changes = theirs + [c for c in changes if taken.isdisjoint(range(c.first, c.stop))]
    return _longest_first(changes)


def look_up(
    message: Message, words: Sequence[Word], model: Model
) -> tuple[list[Change], list[Question]]:
    """What the tables settle, and what they leave for the ranker."""
    changes, questions, settled = [], [], 0
    keys = [word.key for word in words]
    for i, (key, analysis, is_open, starts_phrase, direct) in enumerate(words):
        # 1. The longest phrase in the n-gram tables.
        if starts_phrase and i >= settled:
            for stop, phrase in model.phrases.matches(keys, message.gaps, i):
                if stop == i + 1 or is_protected(message, keys, i, model.rules):
                    break
                if phrase in model.rules.fixed:
                    changes.append(Change(i, stop, model.rules.fixed[phrase], "phrase", SAFE))
                    settled = stop
                    break
                questions.append(Question(i, stop, model.phrase(phrase)))
        # 3. The dictionary, out of turn for speed: a standard word with no entry is not open.
        if not is_open or i < settled or is_protected(message, keys, i, model.rules):
            continue
        # 2. The direct mapping.
        if direct:
            changes.append(Change(i, i + 1, direct, "direct", SAFE))
            continue
        # 4. Suggestions from SymSpell and the other sources, and words that were broken apart.
        if analysis is UNSEEN and not is_name(message, i):
            analysis = model.phrase(key)
        questions.append(Question(i, i + 1, analysis))
        for first in range(max(i - 1, settled), min(i + 1, len(keys) - 1)):
            if message.gaps[first + 1] == " " and keys[first] + keys[first + 1] in model.merges:
                pair = model.phrase(f"{keys[first]} {keys[first + 1]}")
                questions.append(Question(first, first + 2, pair))
    return changes, [question for question in questions if question.analysis.readings]


def _decide(
    question: Question, chances: list[float], words: Sequence[Word], model: Model, threshold: float
) -> list[Change]:
    first, stop, analysis = question
    ranked = sorted(zip(chances[1:], analysis.readings[1:], strict=True), reverse=True)
    guesses = [
        Suggestion(text, round(chance, 3))
        for chance, text in ranked[:5]
        if (chance >= ALTERNATIVE or text is ranked[0][1]) and not model.rules.is_obscene(text)
    ]
    # If the likeliest reading is obscene, the token stays as typed: the runner-up would be wrong.
    if not guesses or guesses[0].text != ranked[0][1]:
        return []
    text, confidence = guesses[0]
    stage = "suggestion"
    if stop - first > 1:
        stage = "phrase"
    elif text in model.rules.context.get(words[first].key, ()):
        stage = "direct"
    if confidence >= threshold:
        return [Change(first, stop, text, stage, confidence, guesses[1:])]
    if stop - first == 1 and confidence >= DOUBT:
        return [Change(first, stop, "", stage, round(chances[0], 3), guesses)]
    return []


def _own_phrases(message: Message, words: Sequence[Word], own: Own) -> list[Change]:
    changes, settled = [], 0
    keys = [word.key for word in words]
    for i in range(len(keys)):
        if i >= settled and (matches := own.index.matches(keys, message.gaps, i)):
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
