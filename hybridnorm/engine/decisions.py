"""From the ranker's chances to the changes that are made, and those that are only offered."""

from hybridnorm.engine.promises import keeps_promises
from hybridnorm.engine.ranker import Question
from hybridnorm.model import Model
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Suggestion
from hybridnorm.text.tokens import Message

# A guess below this is not offered as an alternative; one above _DOUBT marks a word left alone.
_ALTERNATIVE, _DOUBT = 0.02, 0.15
_MOST_ALTERNATIVES = 4
# A phrase's first reading stands for reading its words one by one, so it wins its tokens from
# this chance on. That holds at any threshold, so that raising it only ever takes edits away.
_PHRASE_WINS = 0.5
# Below 1, so that a threshold of 1 leaves only the user's own phrases.
_SUREST = 0.999


def proposal(
    question: Question, chances: list[float], model: Model, threshold: float
) -> Change | None:
    """The likeliest other reading with the runners-up, or None if the word is clearly right."""
    _, first, stop, word = question
    least = min(_DOUBT, threshold) if stop - first == 1 else _PHRASE_WINS
    if 1 - chances[0] < least:
        return None
    ranked = sorted(zip(chances[1:], word.readings[1:], strict=True), reverse=True)
    confidence, text = ranked[0]
    if confidence < least:
        return None
    alternatives = [
        Suggestion(other, round(chance, 3))
        for chance, other in ranked[1 : _MOST_ALTERNATIVES + 1]
        if chance >= _ALTERNATIVE and not model.rules.is_obscene(other)
    ]
    rule = model.rules.direct.get(word.key)
    if stop - first > 1:
        stage = "phrase"
    else:
        stage = "direct" if rule and text in rule.readings else "suggestion"
    return Change(first, stop, text, stage, min(round(confidence, 3), _SUREST), alternatives)


def choose(message: Message, changes: list[Change], model: Model, threshold: float) -> list[Change]:
    """The changes that keep our promises and do not overlap. Unsure ones become doubts."""
    if len(changes) > 1:
        changes = _without_overlaps(changes)
    chosen = []
    for change in changes:
        if change.stage == "user" or not change.text:
            chosen.append(change)
        elif not keeps_promises(message, change, model):
            continue
        elif change.confidence >= threshold:
            chosen.append(change)
        elif change.stop - change.first == 1:
            chosen.append(_doubted(change))
    return chosen


def _without_overlaps(changes: list[Change]) -> list[Change]:
    """The user's first, then the longest, then the earliest."""
    chosen: list[Change] = []
    taken: set[int] = set()
    for change in sorted(changes, key=lambda c: (c.stage != "user", c.first - c.stop, c.first)):
        tokens = range(change.first, change.stop)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            chosen.append(change)
    return sorted(chosen)


def _doubted(change: Change) -> Change:
    guesses = [Suggestion(change.text, change.confidence), *change.alternatives]
    rest = round(max(1 - sum(guess.confidence for guess in guesses), 0), 3)
    return change._replace(text="", confidence=rest, alternatives=guesses)
