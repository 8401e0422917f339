"""Places where a token is a unit or a code, whatever else it could be."""

from collections.abc import Sequence

from hybridnorm.store.rules import Rules
from hybridnorm.text.tokens import Message


def is_protected(message: Message, keys: Sequence[str], index: int, rules: Rules) -> bool:
    """True for the unit in `20 mg`, and for the code in `seat b4` or `Block C`."""
    if not index:
        return False
    token, before = message.tokens[index], keys[index - 1]
    if before[-1].isdigit() and keys[index] in rules.units and before.lstrip("$£€")[0].isdigit():
        return True
    if len(token) > 3 or (token.isalpha() and (len(token) > 1 or token.islower())):
        return False
    shouted = message.tokens[index - 1].isupper()
    if before in rules.numbered:
        return not token.isdigit() and not (shouted and token.isalpha())
    # One capital and a digit inside a sentence: My seat is B4.
    return (
        token[0].isupper()
        and token[1:].isdigit()
        and not shouted
        and not message.starts_sentence(index)
    )
