"""The one check on every edit of the prose style: no quantity and no unit changes."""

from hybridnorm.model import Model
from hybridnorm.text.edits import Edit
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import Message

# The micro sign, and the Greek letter that people type for it.
_MICRO = "µμ"


def keeps_quantities(message: Message, edit: Edit, model: Model) -> bool:
    """False if it changes a number or a unit, whose case is part of it, or parts the two."""
    if edit.original:
        touched = message.touched(edit.start, edit.end)
        return not any(
            _is_number(message.tokens[i]) or _is_unit(message, i, model) for i in touched
        )
    i = message.touched(edit.start - 1, edit.start).stop
    if i == len(message.tokens) or not _follows_number(message, i):
        return True
    # Two numbers in a row may be one: 10 000, 2 1/2.
    return not (_is_number(message.tokens[i]) or _is_unit(message, i, model))


def _is_number(token: str) -> bool:
    return token.lstrip("$£€")[:1].isnumeric()


def _follows_number(message: Message, i: int) -> bool:
    return i > 0 and _is_number(message.tokens[i - 1]) and "\n" not in message.gaps[i]


def _is_unit(message: Message, i: int, model: Model) -> bool:
    """Of two signs, a number before it and a place in the list, a symbol needs only one."""
    key = message.keys[i]
    is_symbol = key.isalpha() and set("aeiouy").isdisjoint(bare(key))
    signs = is_symbol + _follows_number(message, i) + (key in model.rules.units)
    return signs >= 2 or (key[0] in _MICRO and key[1:].isascii())
