"""The cascade: phrase, direct mapping, dictionary, suggestion; the ranker settles the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from hybridnorm.guards import is_protected
from hybridnorm.model import Model
from hybridnorm.ranking.context import Question
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Suggestion
from hybridnorm.text.tokens import Message
from hybridnorm.words import Word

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
    for i, word in enumerate(words):
        if not word.open or i < settled:
            continue
        # 1. The longest phrase in the n-gram tables.
        if word.starts_phrase:
            for stop, key in model.phrases.matches(keys, message.gaps, i):
                if is_protected(message, keys, i, model.rules):
                    break
                if key in model.rules.fixed:
                    changes.append(Change(i, stop, model.rules.fixed[key], "phrase", SAFE))
                    settled = stop
                    break
                if (analysis := model.phrase(key)).readings:
                    questions.append(Question(i, stop, analysis))
        if i < settled or not (word.analysis.change or word.analysis.readings or word.analysis.unknown):
            continue
        if is_protected(message, keys, i, model.rules):
            continue
        # 2. The direct mapping.
        if word.direct:
            changes.append(Change(i, i + 1, word.direct, "direct", SAFE))
            continue
        # 3. The dictionary: a standard word has no other readings unless a table gives it some.
        # 4. Suggestions from SymSpell and the other sources, and words that were broken apart.
        if word.analysis.readings:
            questions.append(Question(i, i + 1, word.analysis))
        for first in (i - 1, i):
            if settled <= first < len(keys) - 1 and message.gaps[first + 1] == " ":
                if keys[first] + keys[first + 1] in model.lexicon.targets:
                    analysis = model.phrase(f"{keys[first]} {keys[first + 1]}")
                    if analysis.readings:
                        questions.append(Question(first, first + 2, analysis))
    return changes, questions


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
