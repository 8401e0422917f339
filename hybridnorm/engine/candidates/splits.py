"""Readings of several words, for a word that lost its spaces."""

import re
from collections.abc import Iterator, Mapping

from hybridnorm.text.spelling import halves

# The rank of the rarest word of each length that may be one of three or more: short ones that
# are rare (ed, ab) would let almost anything be read as a sentence.
_RAREST = {1: 20, 2: 150, 3: 1500}
_RAREST_LONG, _MOST_WORDS, _LONGEST = 6000, 5, 14
# The rank up to which two words that spell a longer one leave little doubt, and one past any.
COMMON, NO_SPLIT = 2000, 2**16
_NUMBER_AND_WORD = re.compile(r"(\d+)([^\W\d]{3,})")


def in_two(word: str, known: Mapping[str, int], usual: Mapping[str, str]) -> list[tuple[str, str]]:
    """Two words, either of which may itself be a familiar variant (thanku); commonest first."""
    before, rest, _ = halves(len(word))
    found = [
        (usual.get(left, left), usual.get(right, right))
        for left, right in zip(before(word), rest(word), strict=True)
        if (right in known or right in usual) and (left in known or left in usual)
    ]
    return sorted(found, key=lambda parts: max(known.get(part, 0) for part in parts))


def rarity(word: str, known: Mapping[str, int]) -> int:
    """The rank of the rarer word in the likeliest split into two."""
    found = in_two(word, known, {})
    return max(known[part] for part in found[0]) if found else NO_SPLIT


def at_space_bar(word: str, known: Mapping[str, int], keys: str) -> Iterator[tuple[str, str]]:
    """Two words with one of the keys above the space bar between them: mybcard."""
    for i in range(1, len(word) - 1):
        if word[i] in keys and _is_common(word[:i], known) and _is_common(word[i + 1 :], known):
            yield word[:i], word[i + 1 :]


def in_several(word: str, known: Mapping[str, int]) -> list[list[str]]:
    """The fewest common words that spell this one, if it takes three or more."""
    # For each place that words reach from the start, the fewest that do.
    reached: dict[int, list[str]] = {0: []}
    for start in range(len(word)):
        if start not in reached or len(reached[start]) == _MOST_WORDS:
            continue
        for stop in range(start + 1, min(start + _LONGEST, len(word)) + 1):
            part = word[start:stop]
            is_fewer = stop not in reached or len(reached[start]) + 1 < len(reached[stop])
            if part in known and is_fewer and _is_common(part, known):
                reached[stop] = [*reached[start], part]
    parts = reached.get(len(word), [])
    return [parts] if len(parts) > 2 else []


def after_number(word: str, known: Mapping[str, int]) -> list[tuple[str, str]]:
    """A number and what it counts: 3weeks."""
    match = _NUMBER_AND_WORD.fullmatch(word)
    return [(match[1], match[2])] if match and match[2] in known else []


def _is_common(word: str, known: Mapping[str, int]) -> bool:
    return known.get(word, _RAREST_LONG) < _RAREST.get(len(word), _RAREST_LONG)
