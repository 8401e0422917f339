"""From the ranker's chances to the changes that are made, and those that are only offered."""

from collections.abc import Container, Sequence

from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.promises import keeps_promises
from hybridnorm.ranking.ranker import Question
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Suggestion
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import Message, fold

# A guess below this is not offered as an alternative; one above _DOUBT marks a word left alone.
_ALTERNATIVE, _DOUBT = 0.02, 0.15
_MOST_ALTERNATIVES = 4
# A phrase this likely takes its tokens from any changes to single words, whatever the threshold,
# so that raising the threshold only ever takes edits away.
_PHRASE_WINS = 0.5
# How many times the usual odds a message's only change needs, if the writer took care or not.
_CAREFUL_ODDS, _CASUAL_ODDS = 3, 1.3
# Training offers terms beside far more names that must stay than a real vocabulary meets.
_TERM_ODDS, _CAPITAL_TERM_ODDS = 30, 10
# The odds that another ending of a standard word needs to be right 95 times in 100.
_ENDING_ODDS = 2.5
# Below 1, so that a threshold of 1 leaves only the user's own phrases.
_SUREST = 0.999


def decide(
    question: Question, chances: list[float], model: Model, threshold: float
) -> list[Change]:
    """The likeliest other reading with the runners-up, or nothing if the word is clearly right."""
    context, first, stop, analysis = question
    words = context.words
    least = min(_DOUBT, threshold) if stop - first == 1 else _PHRASE_WINS
    if 1 - chances[0] < least:
        return []
    if model.language.homophones and analysis.standard == STANDARD:
        chances = _wary_of_endings(chances, analysis.readings)
    if model.language.elisions:
        following = words[stop].key if stop < len(words) else ""
        chances = _elidable(chances, analysis.readings, following, model)
    ranked = sorted(zip(chances[1:], analysis.readings[1:], strict=True), reverse=True)
    confidence, text = ranked[0]
    if confidence < least:
        return []
    alternatives = [
        Suggestion(other, round(chance, 3))
        for chance, other in ranked[1 : _MOST_ALTERNATIVES + 1]
        if chance >= _ALTERNATIVE and not model.rules.is_obscene(other)
    ]
    rule = model.rules.direct.get(words[first].key)
    if stop - first > 1:
        stage = "phrase"
    else:
        stage = "direct" if rule and text in rule.readings else "suggestion"
    return [Change(first, stop, text, stage, min(round(confidence, 3), _SUREST), alternatives)]


def favouring_terms(question: Question, chances: list[float], terms: Container[str]) -> list[float]:
    """An unknown word is likelier a typo of the user's term than a name, most in lower case."""
    context, first, _, analysis = question
    if not analysis.unknown:
        return chances
    factor = _TERM_ODDS if context.message.tokens[first].islower() else _CAPITAL_TERM_ODDS
    odds = [
        chance * factor if fold(reading) in terms else chance
        for reading, chance in zip(analysis.readings, chances, strict=True)
    ]
    return _as_chances(odds)


def with_benefit_of_doubt(
    questions: list[Question], answers: list[list[float]], is_noisy: bool, model: Model
) -> list[list[float]]:
    """Harm is worse than a miss, so a valid word needs better odds to be the only one that changes.

    `is_noisy` says that the tables have already changed something in the message.
    """
    changing = [n for n, chances in enumerate(answers) if chances[0] < 0.5]
    if is_noisy or len(changing) != 1 or not model.has_rules:
        return answers
    (n,) = changing
    # Without spaces, an unknown word is as often a piece of a name as a slip.
    if questions[n].analysis.unknown and model.language.spaced:
        return answers
    text = questions[n].context.message.text
    is_careful = not text[0].islower() and (text[-1] in ".!?" or not model.language.punctuated)
    keep, *others = answers[n]
    odds = [keep * (_CAREFUL_ODDS if is_careful else _CASUAL_ODDS), *others]
    return [*answers[:n], _as_chances(odds), *answers[n + 1 :]]


def _wary_of_endings(chances: list[float], readings: Sequence[str]) -> list[float]:
    """Which ending is right often hangs on words that are too far off for the ranker to see."""
    word = readings[0]
    odds = [
        chance / _ENDING_ODDS if text[:2] == word[:2] and text[-1] != word[-1] else chance
        for text, chance in zip(readings, chances, strict=True)
    ]
    return _as_chances(odds)


def _elidable(
    chances: list[float], readings: Sequence[str], following: str, model: Model
) -> list[float]:
    """The chances without those of an elision, unless the next word allows one."""
    if following and bare(following)[:1] in model.language.elides_before:
        return chances
    rest = [0 if i and readings[i][-1] == "'" else chance for i, chance in enumerate(chances)]
    return _as_chances(rest)


def _as_chances(odds: list[float]) -> list[float]:
    total = sum(odds) or 1
    return [each / total for each in odds]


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
