"""Whether a form can be marked safe, which lets it change without a look at its context."""

import builtins
import keyword

from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD

_IDENTIFIERS = {*keyword.kwlist, *dir(builtins)}
# Ten times the Zipf frequency from which a word is an everyday one.
_EVERYDAY = 50


def other_sense(form: str, model: Model) -> str:
    """What else the form can be, or "" if nothing."""
    lexeme = model.lexicon.get(form)
    senses = {
        "a standard word": lexeme.standard == STANDARD or form in model.rules.words,
        "a unit": form in model.rules.units,
        "an identifier in code": form in _IDENTIFIERS,
        "a name, a place or a code": form in model.entities,
        "an everyday word of another language": lexeme.foreign >= max(_EVERYDAY, lexeme.zipf + 10),
    }
    return next((sense for sense, holds in senses.items() if holds), "")
