"""Whether a form can be marked safe, which lets it change without a look at its context."""

import builtins
import keyword

from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import fold

_IDENTIFIERS = {*keyword.kwlist, *dir(builtins)}
# Ten times the Zipf frequency from which a word is an everyday one.
_EVERYDAY = 50


def other_sense(form: str, reading: str, model: Model) -> str:
    """What else the form can be, or "" if nothing."""
    lexeme = model.lexicon.get(form)
    is_listed = form in model.rules.words and form not in model.rules.slang
    # A missing accent or apostrophe is far likelier than a visit from another language (dont).
    is_respelt = bare(form) != bare(fold(reading))
    is_foreign = is_respelt and lexeme.foreign >= max(_EVERYDAY, lexeme.zipf + 10)
    senses = {
        "a standard word": lexeme.standard == STANDARD,
        "a unit": form in model.rules.units,
        "an identifier in code": form in _IDENTIFIERS,
        "a name, a place or a code": form in model.entities or is_listed,
        "an everyday word of another language": is_foreign,
    }
    return next((sense for sense, holds in senses.items() if holds), "")
