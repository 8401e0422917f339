"""From the ranker's chances to changes, and the cases in which a word is better left alone."""

from collections.abc import Sequence

from hybridnorm.candidates.spelling import bare
from hybridnorm.guards import is_foreign, is_named, starts_name
from hybridnorm.model import Model
from hybridnorm.prose.casing import is_careful
from hybridnorm.ranking.analysis import SURE_PRIOR
from hybridnorm.ranking.context import Question
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Suggestion
from hybridnorm.text.tokens import Message, fold
from hybridnorm.words import Word

# A guess below this is not offered as an alternative; one above _DOUBT marks a word left alone.
_ALTERNATIVE, _DOUBT = 0.02, 0.15
# Ten times the Zipf frequency from which a token is a common word of some other language.
_NATIVE = 50
# How many times the usual odds a change needs when all the rest of its message is correct.
_LONE_CAREFUL, _LONE_CASUAL = 3, 1.3


def decide(
    message: Message, question: Question, chances: list[float], model: Model, threshold: float
) -> list[Change]:
    """A change, a doubt or nothing."""
    if 1 - chances[0] < min(_DOUBT, threshold):
        return []
    first, stop, analysis = question
    if model.language.elisions:
        chances = _elidable(chances, analysis.readings, message.tokens[stop : stop + 1], model)
    ranked = sorted(zip(chances[1:], analysis.readings[1:], strict=True), reverse=True)
    guesses = [
        Suggestion(text, round(chance, 3))
        for chance, text in ranked[:5]
        if (chance >= _ALTERNATIVE or text is ranked[0][1]) and not model.rules.is_obscene(text)
    ]
    # If the likeliest reading is obscene, the token stays as typed: the runner-up would be wrong.
    if not guesses or guesses[0].text != ranked[0][1]:
        return []
    text, confidence = guesses[0]
    stage = "phrase" if stop - first > 1 else stage_of(analysis.readings[0], text, model)
    looks_named = is_named if stage == "suggestion" else starts_name
    # Only a name can mend a name: Wendesday, but not Barratt.
    may_change = stage == "phrase" or text[0].isupper() or not looks_named(message, first)
    if confidence >= threshold and may_change:
        return [Change(first, stop, text, stage, confidence, guesses[1:])]
    if stop - first == 1 and confidence >= _DOUBT:
        return [Change(first, stop, "", stage, round(chances[0], 3), guesses)]
    return []


def _elidable(
    chances: list[float], readings: Sequence[str], following: list[str], model: Model
) -> list[float]:
    """The chances without those of an elision, unless a vowel or an h follows."""
    if following and bare(fold(following[0]))[:1] in model.language.vowels + "hœ":
        return chances
    rest = [p * (not i or readings[i][-1] != "'") for i, p in enumerate(chances)]
    return [p / (sum(rest) or 1) for p in rest]


def stage_of(key: str, reading: str, model: Model) -> str:
    return "direct" if reading in model.rules.context.get(key, ()) else "suggestion"


def restrained(
    changes: list[Change], message: Message, words: Sequence[Word], model: Model, threshold: float
) -> list[Change]:
    """The changes that the message as a whole bears out; the rest go, or become doubts."""
    if is_foreign(words):
        changes = [c for c in changes if model.lexicon.get(words[c.first].key).foreign < _NATIVE]
    made = [change for change in changes if change.text]
    # A message's only change, if the word is valid as typed, is the likeliest to be damage.
    if len(made) == 1 and model.rules.fixed and not words[made[0].first].analysis.unknown:
        is_casual = model.language.spaced and not is_careful(message.text, model.language)
        odds = threshold * (_LONE_CASUAL if is_casual else _LONE_CAREFUL)
        threshold = max(threshold, min(odds / (odds + 1 - threshold), SURE_PRIOR))
    unsure = [change for change in made if change.confidence < threshold]
    if not unsure:
        return changes
    kept = [change for change in changes if not change.text or change.confidence >= threshold]
    return kept + [_doubted(change) for change in unsure if change.stop - change.first == 1]


def _doubted(change: Change) -> Change:
    guesses = [Suggestion(change.text, change.confidence), *change.alternatives]
    rest = round(1 - change.confidence, 3)
    return change._replace(text="", confidence=rest, alternatives=guesses)
