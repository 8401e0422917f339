"""Places where a token is a unit, a code or a name, whatever else it could be."""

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


def is_name(message: Message, index: int) -> bool:
    """Whether the capitals of a word that we have never seen mark it as a name or an acronym."""
    if message.tokens[index].istitle():
        return not message.starts_sentence(index)
    return not "".join(message.tokens[max(index - 2, 0) : index + 3]).isupper()
