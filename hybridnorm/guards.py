"""Places where a token is a unit, a code or a name, whatever else it could be."""

from collections.abc import Sequence

from hybridnorm.store.rules import Rules
from hybridnorm.text.tokens import APOSTROPHES, Message
from hybridnorm.words import Word

_OPERATORS = frozenset("=+×÷<>")
# This many letters in a row spell a word out; three can be a question (y r u).
_SPELT = 4
_PARTICLES = frozenset(("al", "bin", "da", "de", "del", "der", "di", "dos", "el", "la", "van"))


def is_protected(message: Message, keys: Sequence[str], index: int, rules: Rules) -> bool:
    """True for the unit in `20 mg`, and for the code in `seat b4` or `Block C`."""
    token = message.tokens[index]
    if len(token) == 1 and token.isalpha() and _is_symbol(message, index):
        return True
    if not index:
        return False
    before = keys[index - 1]
    if before[-1].isdigit() and keys[index] in rules.units and before.lstrip("$£€")[0].isdigit():
        return True
    if before.isdigit() and token.isdigit() and "".join(keys[index + 1 : index + 2]).isdigit():
        return True
    if token.isalpha() and token.islower() and token not in _PARTICLES:
        return False  # most tokens; the rest is about capitals and digits
    if _is_inside_name(message, index):
        return True
    if len(token) > 3 or (token.isalpha() and len(token) > 1):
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


def _is_inside_name(message: Message, index: int) -> bool:
    """True for the short word in Jeanne d'Arc, Punta del Este, the Ford T."""
    tokens = message.tokens
    token, after = tokens[index], "".join(tokens[index + 1 : index + 2])
    if token[-1] in APOSTROPHES and not message.gaps[index + 1]:
        return after.istitle() and len(token) > 1
    if token in _PARTICLES:
        return after.istitle() and tokens[index - 1].istitle()
    is_letter = len(token) == 1 and token.isupper() and after.islower()
    return is_letter and len(tokens[index - 1]) > 1 and is_named(message, index - 1)


def _is_symbol(message: Message, index: int) -> bool:
    """Whether a lone letter is an answer, an initial, a label or part of a formula or spelling."""
    tokens = message.tokens
    before = tokens[max(index - 8, 0) : index]
    after, later = [*tokens[index + 1 : index + 3], "", ""][:2]
    if after == "." and later and tokens[index].isupper():
        return later.istitle() and later != "I"  # J. R. Smith
    if not before and after[:1] in ".!,":
        return True  # Y
    if after == ")" and later and "(" not in before:
        return True  # c) maybe
    if after in _OPERATORS or (before and before[-1] in _OPERATORS):
        return True  # n + 1
    if len(after) != 1 and (not before or len(before[-1]) != 1):
        return False
    near = tokens[max(index - _SPELT + 1, 0) : index + _SPELT]
    return "1" * _SPELT in "".join("01"[len(t) == 1 and t.isalpha()] for t in near)  # j o h n


def is_named(message: Message, index: int) -> bool:
    """Whether a writer who uses capitals with care gave this word one inside a sentence."""
    return (
        message.tokens[index].istitle()
        and message.tokens[index - 1][0].isalpha()
        and not message.text[0].islower()
        and not message.starts_sentence(index)
    )


def starts_name(message: Message, index: int) -> bool:
    """Whether a texting form, with its capital, opens a longer name: Dat Tran."""
    following = message.tokens[index + 1 : index + 2]
    return is_named(message, index) and "".join(following).istitle() and following != ["I"]


def is_foreign(words: Sequence[Word]) -> bool:
    """Whether much of a message is in another language, where `im` and `wat` are words."""
    count = len([w for w in words if w.analysis.foreign and w.analysis.change < 0.5])
    return count > 1 and 5 * count > len(words)


def is_unseen_name(message: Message, index: int) -> bool:
    """Whether the capitals of a word that we have never seen mark it as a name or an acronym."""
    if message.tokens[index].istitle():
        return not message.starts_sentence(index)
    return not "".join(message.tokens[max(index - 2, 0) : index + 3]).isupper()
