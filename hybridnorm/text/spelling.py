"""The forms of a word under which its variants meet it: unaccented, unstretched, or with gaps."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from operator import add, itemgetter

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
    return squeezed(word[:1] + word[1:].translate(_without(vowels)))


@cache
def _without(letters: str) -> dict[int, int | None]:
    return str.maketrans("", "", letters)


def unstretched(word: str) -> list[str]:
    """The word with each long run of a letter cut to two, to one, and with no doubled end."""
    if word[-1:] != word[-2:-1] and not _STRETCH.search(word):
        return [word]
    two, one = _STRETCH.sub(r"\1\1", word), _STRETCH.sub(r"\1", word)
    return list(dict.fromkeys((two, one, _TRAIL.sub(r"\1", one))))


def _cutter(slices: tuple[tuple[int, int], ...]) -> Callable[[str], Sequence[str]]:
    """Gives these pieces of a text in one call, several times quicker than a loop."""
    if len(slices) < 2:
        return lambda text: [text[start:stop] for start, stop in slices]
    return itemgetter(*(slice(*each) for each in slices))


@lru_cache(maxsize=512)
def runs(size: int, count: int, first: int = 0) -> Callable[[str], Sequence[str]]:
    """Gives `count` runs of `size` letters, each one letter on from the last."""
    return _cutter(tuple((i, i + size) for i in range(first, first + count)))


@lru_cache
def halves(length: int) -> tuple[Callable[[str], Sequence[str]], ...]:
    """Each gives a piece for every letter: what is before it, from it on, and after it."""
    places = range(length)
    spans = (
        [(0, i) for i in places],
        [(i, length) for i in places],
        [(i + 1, length) for i in places],
    )
    return tuple(_cutter(tuple(each)) for each in spans)


def trigrams(word: str) -> Sequence[str]:
    """Each run of three letters, with the word's start and end counting as letters."""
    return runs(3, len(word) + 1)(f"^^{word}$")


def shortened(word: str) -> Iterator[str]:
    """The word without each of its letters in turn."""
    before, _, after = halves(len(word))
    return map(add, before(word), after(word))


def deletes(word: str, distance: int) -> set[str]:
    """The keys under which SymSpell's index holds every word within this distance."""
    found = {word[:PREFIX_LENGTH]}
    for _ in range(distance):
        found.update(*map(shortened, list(found)))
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


def is_digit_for_key(typed: str, meant: str, keyboard: tuple[str, ...]) -> bool:
    """Whether they differ only in one digit inside the word, typed for a letter below it: y9u."""
    if len(typed) != len(meant) or typed.isalpha() or typed[0].isdigit() or typed[-1].isdigit():
        return False
    slips = [(a, b) for a, b in zip(typed, meant, strict=True) if a != b]
    above = adjacent_keys(("1234567890", keyboard[0]))
    return len(slips) == 1 and slips[0][0].isdigit() and slips[0][1] in above.get(slips[0][0], "")
