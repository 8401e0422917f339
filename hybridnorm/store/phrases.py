"""Phrase entries, and the table that finds the longest one in a message."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

LONGEST_PHRASE = 8
USES = ("safe", "context", "prose", "keep")


class Entry(NamedTuple):
    # Always in the form that `phrase_key` gives.
    sms: str
    # Empty in a keep-entry.
    standard: str
    use: str = "safe"


class PhraseIndex:
    """Finds which runs of tokens are among a set of keys."""

    def __init__(self, keys: Iterable[str], spaced: bool) -> None:
        # The sentinel sorts last and starts no key, so a search never runs off the end.
        self._keys = [*sorted(keys), "\U0010ffff" * 2]
        self._spaced = spaced

    def opens(self, key: str) -> bool:
        """Whether some longer key starts with this token."""
        following = self._keys[bisect_right(self._keys, key, hi=len(self._keys) - 1)]
        # Spaces and apostrophes sort before letters, so the very next key tells.
        return following.startswith(key) and not (
            self._spaced and following[len(key) - 1 : len(key) + 1].isalnum()
        )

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
