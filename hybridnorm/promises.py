"""The one check on every edit: what hybridnorm never does, however sure the ranker is."""

import unicodedata

from rapidfuzz.distance import OSA

from hybridnorm.languages import Language
from hybridnorm.model import Model
from hybridnorm.text.changes import Change
from hybridnorm.text.sound import read_aloud
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import Message, fold, phrase_key


def keeps_promises(message: Message, change: Change, model: Model) -> bool:
    """False if it writes an obscenity, or loses a unit, a number or a foreign letter."""
    first, stop, reading = change[:3]
    typed = fold(message.tokens[first])
    if stop - first > 1:
        typed = phrase_key(message.text[slice(*message.span(first, stop))])
    if model.rules.is_obscene(reading):
        return False
    if first and typed in model.rules.units and _is_number(message.tokens[first - 1]):
        return False
    return keeps_characters(typed, reading, model.language) or _is_listed(typed, reading, model)


def keeps_characters(typed: str, reading: str, language: Language) -> bool:
    """False if the reading loses a number, or a letter of another script than its own."""
    if typed.isascii() and typed.isalpha() and reading.isascii():
        return True
    reading = fold(reading)
    if not _scripts(typed) <= _scripts(reading):
        return False
    digits = _digits(typed)
    if not digits or _digits(reading).startswith(digits):
        return True
    if digits in language.doubling and "-" in reading:
        return True
    if typed[0].isdigit() and typed[1:].isalpha() and typed.endswith(language.plurals):
        return False  # a count: 2days
    # A digit may go where it spells a sound, so that the reading is nearer with it than without.
    letters = bare(reading)
    silent = "".join(character for character in bare(typed) if not character.isnumeric())
    spoken = min(OSA.distance(bare(form), letters) for form in read_aloud(typed, language.digits))
    return len(digits) == 1 and spoken < OSA.distance(silent, letters)


def _is_listed(typed: str, reading: str, model: Model) -> bool:
    """Whether people vouch for the reading, and it does more than leave characters out."""
    rule, text = model.rules.get(typed), fold(reading)
    if rule and reading in rule.readings:
        return True
    return text in model.labels.counts.get(typed, ()) and text not in typed


def _is_number(token: str) -> bool:
    return token[-1].isdigit() and token.lstrip("$£€")[0].isdigit()


def _digits(text: str) -> str:
    return "".join(filter(str.isnumeric, text))


def _scripts(text: str) -> set[str]:
    """LATIN, THAI and so on. The micro sign, which has no script, is MICRO."""
    return {unicodedata.name(c, "?").partition(" ")[0] for c in text if c.isalpha()}
