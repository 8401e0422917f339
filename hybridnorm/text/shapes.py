"""The shape of a token: what the ranker sees of it besides its letters."""

import re
import string

from hybridnorm.text.tokens import is_speaker, is_word

_CASES = ("lower", "title", "upper", "small letter", "capital letter", "mixed")
# How well the dictionary knows a word.
STATUSES = ("unknown", "rare", "standard", "foreign")
_NUMBERS = ("digit", "2 digits", "3 digits", "4 digits", "5 digits", "6 digits", "long number")
_OTHERS = ("edge", "speaker", "handle", "link", "code", "amount", "small id", "capital id", "other")

# Trained weights refer to shapes by number, so a new one goes at the end.
_NAMES = (
    *_OTHERS,
    *_NUMBERS,
    *string.punctuation,
    *(f"{case} {status}" for case in _CASES for status in STATUSES),
)
SHAPES = {name: number for number, name in enumerate(_NAMES)}
_CODE = re.compile(r"\w[(\[_=]|\w [-+=!<>:]?=|\w::|->|^`.|^--?\w")


def _word_shape(token: str, status: str) -> str:
    if token.isnumeric() and not token.isalpha():
        return _NUMBERS[min(len(token), len(_NUMBERS)) - 1]
    if not token.isalpha() and any(map(str.isdigit, token)):
        return "small id" if token.islower() else "capital id"
    return f"{_case(token)} {status}"


def shape(token: str, status: str) -> str:
    if token.isalpha() and token.islower() and len(token) > 1:
        return f"lower {status}"  # most tokens
    if is_word(token):
        return _word_shape(token, status)
    if token[0] in ".!?" or (len(token) == 1 and token in string.punctuation):
        return token[0]
    if is_speaker(token):
        return "speaker"
    if token[0] in "@#":
        return "handle"
    if token.lstrip("$£€")[:1].isdigit():
        return "amount"
    if _CODE.search(token):
        return "code"
    return "link" if token[0].isalpha() else "other"


def _case(word: str) -> str:
    if len(word) == 1:
        return "capital letter" if word.isupper() else "small letter"
    if word == word.lower():
        return "lower"
    if word.isupper():
        return "upper"
    return "title" if word[1:].islower() else "mixed"
