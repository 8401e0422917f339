"""Every reading of one word, for a caller who already knows that the word is wrong."""

from hybridnorm.engine import Engine
from hybridnorm.engine.cascade import SAFE, Cascade
from hybridnorm.engine.overrides import Overrides
from hybridnorm.engine.promises import keeps_characters
from hybridnorm.engine.ranker import Context, Question
from hybridnorm.text.edits import Suggestion
from hybridnorm.text.tokens import fold, is_word, phrase_key

# The confidence of a reading that labellers give and that we would not write ourselves.
_OVERRULED = 0.45


def suggest(word: str, before: str, after: str, engine: Engine) -> list[Suggestion]:
    cascade, overrides = engine.cascade, engine.overrides
    key, rules = phrase_key(word), cascade.model.rules
    if not key or not key.isprintable():
        return []
    found = _listed(key, cascade, overrides)
    rest = 1 - sum(suggestion.confidence for suggestion in found)
    if all(map(is_word, key.split(" "))):
        ranked = _ranked(word.strip(), before, after, cascade)
        total = sum(chance for chance, _ in ranked) or 1
        found += (Suggestion(text, round(rest * chance / total, 3)) for chance, text in ranked)
    unique: dict[str, Suggestion] = {}
    for suggestion in sorted(found, key=lambda suggestion: -suggestion.confidence):
        is_users = overrides is not None and suggestion.text == overrides.get(key)
        if is_users or not rules.is_obscene(suggestion.text):
            unique.setdefault(fold(suggestion.text), suggestion)
    return [suggestion for text, suggestion in unique.items() if text != key]


def _listed(key: str, cascade: Cascade, overrides: Overrides | None) -> list[Suggestion]:
    """The reading that a table gives without weighing, if one does."""
    if overrides and (text := overrides.get(key)):
        return [Suggestion(text, 1.0)]
    rule = cascade.model.rules.get(key)
    if rule and rule.use == "safe":
        return [Suggestion(rule.readings[0], SAFE)]
    if not (rule and rule.use == "usual") and (text := cascade.model.labels.overruled.get(key)):
        return [Suggestion(text, _OVERRULED)]
    return []


def _ranked(word: str, before: str, after: str, cascade: Cascade) -> list[tuple[float, str]]:
    key, model, analyser = phrase_key(word), cascade.model, cascade.analyser()
    rule = model.rules.get(key)
    found = analyser.candidates(key, rule)
    if " " not in key:
        proposed = (text for texts in analyser.sources(key).values() for text in texts)
        found += (text for text in proposed if keeps_characters(key, text, model.language))
    terms = cascade.vocabulary.near(key) if cascade.vocabulary else {}
    analysis = analyser.weigh(key, found, rule, 0, terms)
    if not analysis.readings:
        return []
    tokenizer, spaced = model.tokenizer, model.language.spaced
    left, right = ([text] if spaced else tokenizer(text).tokens for text in (before, after))
    message, starts = tokenizer.presplit([*left, word, *right])
    start = starts[len(left)]
    tokens = message.touched(start, start + len(word))
    if message.span(tokens.start, tokens.stop) != (start, start + len(word)):
        # The texts around it make it part of some code or markup.
        return _ranked(word, "", "", cascade) if before or after else []
    words = [cascade.words[token] for token in message.tokens]
    context = Context(message, 0, words)
    question = Question(context, tokens.start, tokens.stop, cascade.word(key, analysis))
    (chances,) = cascade.ranker.weigh([question])
    return sorted(zip(chances[1:], analysis.readings[1:], strict=True), reverse=True)
