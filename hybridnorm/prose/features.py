"""What the prose style looks at, the same in training and in use.

A feature is a tag and at most two words. Model folders store weights under these strings, so a
feature may be added but never respelt.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from hybridnorm.prose.odds import summed
from hybridnorm.text.tokens import fold

BIAS = ""
# How many words before a possible break are looked at.
_LOOK_BACK = 8
# The odds of a question that part one grade from the next.
_GRADES = (-15, 0, 15)

Grader = Callable[[str, str], int]


def context_key(token: str) -> str:
    """A token as it is counted: numbers are alike, and so is all else but words and commas."""
    if token[0].isalpha() or token == ",":
        return fold(token)
    return "0" if token[0].isdigit() else ""


def question_features(keys: Sequence[str], opens_message: bool) -> list[str]:
    """What tells a question: its words, and how it and its last clause start and end."""
    words = [key for key in keys if key]
    first, second, third = [*words[:3], "", "", ""][:3]
    features = [
        BIAS,
        *dict.fromkeys(words),
        *map(" ".join, pairwise(words[1:7])),
        f"< {first}",
        f"< {first} {second}",
        f"2 {second}",
        f"2 {second} {third}",
        f"> {' '.join(words[-1:])}",
        f">> {' '.join(words[-2:])}",
    ]
    if "," in words:
        clause = words[len(words) - words[::-1].index(",") :]
        features += (f", {' '.join(clause[:1])}", f",, {' '.join(clause[:2])}")
    # A lone "k" answers at a message's start, and asks for agreement after another sentence.
    if len(words) == 1:
        place = "first" if opens_message else "later"
        features += (f"={place}", f"={place} {first}")
    # What follows a hyphen may be a subject that was put after its verb.
    features += (f"- {word.rpartition('-')[2]}" for word in words if "-" in word)
    return features


def question_grader(weights: Mapping[str, int]) -> Grader:
    """Grades two opening words from 0 (a statement's) to 3 (a question's)."""

    @lru_cache(maxsize=50_000)
    def grade(first: str, second: str) -> int:
        features = (BIAS, first, second, f"< {first}", f"< {first} {second}", f"2 {second}")
        return bisect_right(_GRADES, summed(weights, features))

    return grade


def break_features(words: Sequence[str], start: int, i: int, grade: Grader) -> list[str]:
    """What tells that words[i] opens a sentence, if the last known one opened at `start`.

    In the tags, a and b are the words before the place, nearest first, and c, d and e those after.
    """
    before = words[max(start, i - _LOOK_BACK) : i]
    third_last, second_last, last = ["", "", *before][-3:]
    word, second, third = [*words[i : i + 3], "", ""][:3]
    opening = words[start]
    length, rest = len(before), min(len(words) - i, 5)
    # Where a question meets a statement, a comma will seldom do.
    asked, asks = grade(opening, words[start + 1]), grade(word, second)
    return [
        BIAS,
        f"a {last}",
        f"b {second_last}",
        f"c {word}",
        f"d {second}",
        f"e {third}",
        f"ab {second_last} {last}",
        f"bb {third_last} {second_last}",
        f"ac {last} {word}",
        f"bc {second_last} {word}",
        f"cd {word} {second}",
        f"de {second} {third}",
        f"< {opening} {words[start + 1]}",
        f"<a {opening} {last}",
        f"<c {opening} {word}",
        f"<{length} {opening}",
        f"n{length} {word}",
        f">{rest} {word}",
        f"?{asked}{asks}",
        f"?{asked}a {last}",
        f"?{asked}c {word}",
        f"?{asked}n{length}",
        f"a?{asks} {last}",
        *(f"in {earlier}" for earlier in dict.fromkeys(before[:-2])),
    ]
