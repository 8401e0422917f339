"""Every reading of one word, for a caller who already knows that the word is wrong."""

from hybridnorm.cascade import SAFE, Own
from hybridnorm.model import Model
from hybridnorm.ranking.context import Question
from hybridnorm.text.edits import Suggestion
from hybridnorm.text.tokens import fold, is_word, phrase_key

# The confidence of a reading that labellers give and that we would not write ourselves.
_OVERRULED = 0.3


def suggest(word: str, before: str, after: str, model: Model, own: Own | None) -> list[Suggestion]:
    key = phrase_key(word)
    tables = (
        (own.entries if own else {}, 1.0),
        (model.rules.fixed, SAFE),
        ({} if key in model.rules.context else model.analyst.habits.overruled, _OVERRULED),
    )
    found = [Suggestion(table[key], sure) for table, sure in tables if table.get(key)][:1]
    rest = 1 - found[0].confidence if found else 1
    if key and all(map(is_word, key.split(" "))):
        ranked = _ranked(word.strip(), before, after, model)
        found += (Suggestion(text, round(rest * chance, 3)) for chance, text in ranked)
    unique: dict[str, Suggestion] = {}
    for suggestion in sorted(found, key=lambda suggestion: -suggestion.confidence):
        if suggestion.confidence == 1 or not model.rules.is_obscene(suggestion.text):
            unique.setdefault(fold(suggestion.text), suggestion)
    return [suggestion for text, suggestion in unique.items() if text != key]


def _ranked(word: str, before: str, after: str, model: Model) -> list[tuple[float, str]]:
    key, presplit, spaced = phrase_key(word), model.tokenizer.presplit, model.language.spaced
    analysis = model.analyst.analyse(key, model.analyst.candidates(key, always=True), least=0)
    if not analysis.readings:
        return []
    left, right = ([text] if spaced else model.tokenizer(text).tokens for text in (before, after))
    message = presplit([*left, word, *right])[0]
    first = len(presplit(left)[0].tokens)
    stop = len(message.tokens) - len(presplit(right)[0].tokens)
    if first >= stop:  # the texts around it make it part of some code or markup
        return _ranked(word, "", "", model)
    words = [model.words[token].analysis for token in message.tokens]
    (chances,) = model.ranker.weigh(message, words, [Question(first, stop, analysis)])
    return sorted(zip(chances[1:], analysis.readings[1:], strict=True), reverse=True)
