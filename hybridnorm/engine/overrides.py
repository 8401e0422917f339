"""What a user has told us to keep or to replace, which comes before all our own tables."""

import re
from collections.abc import Sequence

from hybridnorm.languages import Language
from hybridnorm.text.changes import Change
from hybridnorm.text.phrases import PhraseTable, find_followers
from hybridnorm.text.tokens import Message


class Overrides:
    def __init__(
        self, entries: dict[str, str], patterns: Sequence[re.Pattern[str]], language: Language
    ) -> None:
        """In `entries`, "" stands for keeping the phrase. A pattern keeps what it matches."""
        self._entries, self._patterns, self._endings = entries, patterns, language.contractions
        followers = find_followers(entries, language.spaced)
        self._phrases = PhraseTable(self.get, followers, language.spaced)
        self._starts = {*entries, *followers}

    def get(self, phrase: str) -> str | None:
        """The entry for a phrase. One for `cx` also covers `cx's`."""
        if phrase in self._entries or not phrase.endswith(self._endings):
            return self._entries.get(phrase)
        stem, apostrophe, ending = phrase.rpartition("'")
        standard = self._entries.get(stem)
        return standard and standard + apostrophe + ending

    def find(self, message: Message) -> list[Change]:
        """The longest entry at each place, in order, apart from what the patterns keep."""
        keys, kept = message.keys, self._matched(message)
        changes, settled = [Change(i, i + 1, "", "user", 1.0) for i in kept], 0
        for i, key in enumerate(keys):
            if i >= settled and (key in self._starts or "'" in key):
                for stop, _, standard in self._phrases.matches(keys, message.gaps, i):
                    if kept.isdisjoint(range(i, stop)):
                        changes.append(Change(i, stop, standard, "user", 1.0))
                        settled = stop
                        break
        return changes

    def _matched(self, message: Message) -> set[int]:
        spans = (match.span() for p in self._patterns for match in p.finditer(message.text))
        return {i for start, end in spans if start < end for i in message.touched(start, end)}
