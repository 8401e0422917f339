"""Phrase entries, and the table that finds the longest one in a message."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterable, Sequence
from functools import cached_property

_LETTERS = re.compile(r"[^\W_]*")


class PhraseIndex:
    """Finds which runs of tokens are among a set of keys."""

    def __init__(self, keys: Iterable[str], spaced: bool) -> None:
        # The sentinel sorts last and starts no key, so a search never runs off the end.
        self._keys = [*sorted(keys), "\U0010ffff" * 2]
        self._spaced = spaced

    @cached_property
    def _heads(self) -> frozenset[str]:
        return frozenset(map(self.head, self._keys))

    def head(self, text: str) -> str:
        """The start of a text, up to the first place where a token could end."""
        if not self._spaced:
            return text[0]
        return text if text.isalnum() else _LETTERS.match(text)[0] or text[0]  # type: ignore[index]

    def followers(self, key: str) -> Container[str]:
        """The heads of what follows this token in longer keys. Most tokens have none."""
        if self.head(key) not in self._heads:
            return ()
        keys, size, heads = self._keys, len(key), []
        at = bisect_right(keys, key, 0, len(keys) - 1)
        while keys[at].startswith(key) and at < len(keys) - 1:
            # Spaces and apostrophes sort before letters, so a longer word ends the search.
            if self._spaced and keys[at][size - 1 : size + 1].isalnum():
                break
            heads.append(self.head(keys[at][size:].lstrip()))
            at += 1
        return frozenset(heads) if heads else ()

    def matches(
        self, keys: Sequence[str], gaps: Sequence[str], first: int
    ) -> list[tuple[int, str]]:
        """(stop, key) for each run keys[first:stop] that is in the index, longest first."""
        found, key, known = [], "", self._keys
        for i in range(first, len(keys)):
            if key and gaps[i]:
                if "\n" in gaps[i]:
                    break
                key += " "
            key += keys[i]
            at = bisect_right(known, key, hi=len(known) - 1)
            if known[at - 1] == key:
                found.append((i + 1, key))
            if not known[at].startswith(key):
                break
        return found[::-1]
