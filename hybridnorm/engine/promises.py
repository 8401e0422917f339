"""The one check on every edit: what hybridnorm never does, however sure the ranker is."""

import unicodedata

from rapidfuzz.distance import OSA

from hybridnorm.engine.candidates.splits import after_number
from hybridnorm.languages import Language
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.changes import Change
from hybridnorm.text.sound import read_aloud
from hybridnorm.text.spelling import bare, is_digit_for_key
from hybridnorm.text.tokens import Message, fold, phrase_key


def keeps_promises(message: Message, change: Change, model: Model) -> bool:
    """False if it writes an obscenity or a false elision, or loses a quantity, word or letter."""
    first, stop, reading = change[:3]
    tokens, language = message.tokens, model.language
    typed = fold(tokens[first])
    if stop - first > 1:
        typed = phrase_key(message.text[slice(*message.span(first, stop))])
    if model.rules.is_obscene(reading):
        return False
    if first and _is_unit(typed, tokens[first - 1], model):
        return False
    if reading[-1] == "'" and language.elisions:
        following = bare(fold(tokens[stop]))[:1] if stop < len(tokens) else ""
        if not following or following not in language.elides_before:
            return False
    if typed.isascii() and typed.isalpha() and reading.isascii():
        return True
    rule = model.rules.get(typed)
    if rule and reading in rule.readings:
        return True
    # A model without rules follows the habits of its files.
    harms = _loses_count, _loses_word, swaps_particle
    if model.has_rules and any(harm(typed, reading, model) for harm in harms):
        return False
    return keeps_characters(typed, reading, language) or _is_labelled(typed, fold(reading), model)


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
    if is_digit_for_key(typed, reading, language.keyboard):
        return True
    if typed[0].isdigit() and typed[1:].isalpha() and typed.endswith(language.plurals):
        return False  # a count: 2days
    # A digit may go where it spells a sound, so that the reading is nearer with it than without.
    letters = bare(reading)
    silent = "".join(character for character in bare(typed) if not character.isnumeric())
    spoken = min(OSA.distance(bare(form), letters) for form in read_aloud(typed, language.digits))
    return len(digits) == 1 and spoken < OSA.distance(silent, letters)


def swaps_particle(typed: str, reading: str, model: Model) -> bool:
    particles = model.language.particles
    return any(typed.endswith(each) and not reading.endswith(each) for each in particles)


def _loses_count(typed: str, reading: str, model: Model) -> bool:
    """Whether a digit goes that stands before what it counts (3bulan), or after what it numbers."""
    rules = model.rules
    if typed[-1].isnumeric() and (typed[:-1] in rules.numbered or typed[:-1] in rules.units):
        return typed[-1] not in reading
    counted = after_number(typed, model.lexicon.targets)
    if not counted or counted[0][0] in reading:
        return False
    if model.lexicon.get(counted[0][1]).standard != STANDARD:
        return False
    return fold(reading) not in read_aloud(typed, model.language.digits)  # 4give


def _loses_word(typed: str, reading: str, model: Model) -> bool:
    """Without spaces, what looks like a stretched last letter may be a word of its own."""
    rest = typed.removeprefix(reading)
    if model.language.spaced or len(rest) < 2 or model.lexicon.get(rest).standard != STANDARD:
        return False
    return model.labels.counts.get(typed, {}).get(reading, 0) < 2


def _is_labelled(typed: str, text: str, model: Model) -> bool:
    """Whether people vouch for the reading, and it does more than leave characters out."""
    return text in model.labels.counts.get(typed, ()) and text not in typed


def _is_unit(typed: str, before: str, model: Model) -> bool:
    """After a whole number a lone letter may be a word (at 5 u can), but not after a fraction."""
    if not (before[-1].isnumeric() and before.lstrip("$£€")[0].isnumeric()):
        return False
    is_fraction = not before[-1].isdigit() or before.startswith("0.")
    return typed in model.rules.units or (is_fraction and len(typed) == 1)


def _digits(text: str) -> str:
    return "".join(filter(str.isnumeric, text))


def _scripts(text: str) -> set[str]:
    """LATIN, THAI and so on. The micro sign, which has no script, is MICRO."""
    return {unicodedata.name(c, "?").partition(" ")[0] for c in text if c.isalpha()}
