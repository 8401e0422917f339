"""The forms of a word under which its variants meet it: unaccented, unstretched, or with gaps."""

import re
import unicodedata
from functools import cache

from hybridnorm.languages.record import Substitutions

# SymSpell's settings: deletes are taken from this many leading letters.
PREFIX_LENGTH = 7
DISTANCE = 2

_ACCENTS_AND_JOINS = re.compile(r"[\u0300-\u036f' _-]")
# Letters that are typed plain too, though Unicode sees no accent in them.
_PLAIN_LETTERS = str.maketrans("ıđøł", "idol")
_STRETCH = re.compile(r"(.)\1{2,}")
_DOUBLE = re.compile(r"(.)(?=\1)")
_TRAIL = re.compile(r"(.)\1+$")


def bare(word: str) -> str:
    """Without accents, apostrophes, hyphens, underscores and spaces."""
    if word.isascii() and word.isalnum():
        return word
    return _ACCENTS_AND_JOINS.sub("", unicodedata.normalize("NFD", word)).translate(_PLAIN_LETTERS)


def squeezed(word: str) -> str:
    return _DOUBLE.sub("", word)


def skeleton(word: str, vowels: str) -> str:
    """The first letter and the consonants."""
    return squeezed(word[:1] + "".join([c for c in word[1:] if c not in vowels]))


def unstretched(word: str) -> list[str]:
    """The word with each long run of a letter cut to two, to one, and with no doubled end."""
    if word[-1:] != word[-2:-1] and not _STRETCH.search(word):
        return [word]
    two, one = _STRETCH.sub(r"\1\1", word), _STRETCH.sub(r"\1", word)
    return list(dict.fromkeys((two, one, _TRAIL.sub(r"\1", one))))


def trigrams(word: str) -> list[str]:
    """Each run of three letters, with the word's start and end counting as letters."""
    padded = f"^^{word}$"
    return [padded[i : i + 3] for i in range(len(padded) - 2)]


def deletes(word: str, distance: int) -> set[str]:
    """The keys under which SymSpell's index holds every word within this distance."""
    found = latest = {word[:PREFIX_LENGTH]}
    for _ in range(distance):
        latest = {w[:i] + w[i + 1 :] for w in latest for i in range(len(w))}
        found = found | latest
    return found


def keys(word: str, vowels: str) -> list[str]:
    """Index keys that a variant shares with its word; the first is the strictest."""
    letters = bare(word)
    return ["squeezed:" + squeezed(letters), "skeleton:" + skeleton(letters, vowels)]


def prefix_key(start: str) -> str:
    return "prefix:" + start


def substituted(word: str, substitutions: Substitutions) -> str:
    for pattern, replacement in _compiled(substitutions):
        # Few words match, and `sub` reads its replacement before it looks.
        if pattern.search(word):
            word = pattern.sub(replacement, word) or word
    return word


@cache
def _compiled(substitutions: Substitutions) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in substitutions]


@cache
def adjacent_keys(keyboard: tuple[str, ...]) -> dict[str, str]:
    """For each letter, the letters around it on a keyboard whose rows are offset by half a key."""
    places = {key: (y, x + y / 2) for y, row in enumerate(keyboard) for x, key in enumerate(row)}
    return {
        key: "".join(
            other
            for other, (v, u) in places.items()
            if other != key and abs(y - v) <= 1 and abs(x - u) <= 1
        )
        for key, (y, x) in places.items()
    }
