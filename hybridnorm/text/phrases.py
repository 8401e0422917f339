"""Finding the runs of tokens that a table of phrases holds."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

LONGEST_PHRASE = 8
_HEAD = re.compile(r"[^\W_]+|.", re.DOTALL)

Value = TypeVar("Value")
# The filter in front of a table: for a token that starts phrases, the heads of what follows it,
# each with the length of the longest such phrase.
Followers = dict[str, dict[str, int]]


def head(text: str, spaced: bool) -> str:
    """The start of a text, up to the first place where a token could end."""
    if not spaced:
        return text[0]
    return text if text.isalnum() else _HEAD.findall(text)[0]


def find_followers(phrases: Iterable[str], spaced: bool) -> Followers:
    """Tokenizers differ, so any place in a phrase's first word where a token could end counts."""
    followers: Followers = {}
    for phrase in phrases:
        first, rest = "", phrase
        while " " not in first:
            piece = head(rest, spaced)
            first, rest = first + piece, rest[len(piece) :]
            if not rest:
                break
            if piece != " ":
                heads, second = followers.setdefault(first, {}), head(rest.lstrip(), spaced)
                heads[second] = max(len(phrase), heads.get(second, 0))
    return followers


class PhraseTable(Generic[Value]):
    def __init__(
        self, look_up: Callable[[str], Value | None], followers: Followers, spaced: bool
    ) -> None:
        """`look_up` gives what the table holds for a phrase, or None."""
        self.look_up, self.followers, self._spaced = look_up, followers, spaced

    @classmethod
    def of(cls, table: dict[str, Value], spaced: bool) -> "PhraseTable[Value]":
        return cls(table.get, find_followers(table, spaced), spaced)

    def matches(
        self, keys: Sequence[str], gaps: Sequence[str], first: int, shortest: int = 1
    ) -> Iterator[tuple[int, str, Value]]:
        """(stop, phrase, value) for each run keys[first:stop] in the table, longest first."""
        phrases = [keys[first]]
        if first + 1 < len(keys) and (heads := self.followers.get(keys[first])):
            longest = heads.get(head(keys[first + 1], self._spaced), 0)
            for i in range(first + 1, min(first + LONGEST_PHRASE, len(keys))):
                if "\n" in gaps[i] or len(phrases[-1]) >= longest:
                    break
                phrases.append(f"{phrases[-1]} {keys[i]}" if gaps[i] else phrases[-1] + keys[i])
        for size in range(len(phrases), shortest - 1, -1):
            value = self.look_up(phrases[size - 1])
            if value is not None:
                yield first + size, phrases[size - 1], value
