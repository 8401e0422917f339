"""Words spelt nearly the same: typos, stretched letters, skeletons, clippings and splits."""

import re
import unicodedata
from collections.abc import Container, Iterator, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

# SymSpell's settings: deletes are taken from this many leading letters.
PREFIX_LENGTH = 7
DISTANCE = 2

_ACCENTS_AND_JOINS = re.compile(r"[\u0300-\u036f' -]")
_STRETCH = re.compile(r"(.)\1{2,}")
_DOUBLE = re.compile(r"(.)(?=\1)")
_TRAIL = re.compile(r"(.)\1+$")


def bare(word: str) -> str:
    """Without accents, apostrophes, hyphens and spaces."""
    if word.isascii() and word.isalnum():
        return word
    return _ACCENTS_AND_JOINS.sub("", unicodedata.normalize("NFD", word))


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


def deletes(word: str, distance: int) -> set[str]:
    """The keys under which SymSpell's index holds every word within this distance."""
    found = latest = {word[:PREFIX_LENGTH]}
    for _ in range(distance):
        latest = {w[:i] + w[i + 1 :] for w in latest for i in range(len(w))}
        found = found | latest
    return found


def closest(word: str, words: list[str], distance: int, ranks: Mapping[str, int]) -> list[str]:
    """Those of `words` within the distance, in SymSpell's order: nearest, then commonest."""
    near = process.extract(word, words, scorer=OSA.distance, score_cutoff=distance, limit=None)
    return [w for _, _, w in sorted({(d, ranks[w], w) for w, d, _ in near})]


def keys(word: str, vowels: str) -> list[str]:
    """Index keys that a variant shares with its word; the first is the strictest."""
    letters = bare(word)
    return ["squeezed:" + squeezed(letters), "skeleton:" + skeleton(letters, vowels)]


def prefix_key(start: str) -> str:
    return "prefix:" + start


def splits(word: str, known: Container[str], usual: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Two words run together, either of which may itself be a familiar variant (thanku)."""
    for i in range(1, len(word)):
        left, right = word[:i], word[i:]
        if (left in known or left in usual) and (right in known or right in usual):
            yield usual.get(left, left), usual.get(right, right)
