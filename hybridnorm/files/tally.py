"""Counting the words that were changed, doubted or not known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hybridnorm.files.reading import Passage
from hybridnorm.text.edits import Result
from hybridnorm.text.speakers import SPEAKER
from hybridnorm.text.tokens import phrase_key

# How many characters of its message an example shows on each side of the word.
_CONTEXT = 60
_SPEAKER = re.compile(SPEAKER)
_LETTERS = re.compile(r"[^\W\d]+")


class TalliedWord(NamedTuple):
    word: str
    count: int  # type: ignore[assignment]
    # "changed", "doubted" or "unknown".
    status: str
    # The commonest replacement, or best guess. An unknown word has none.
    reading: str
    example: str
    lang: str | None


class Tally:
    """Grows with the number of different words, not with the number of messages."""

    def __init__(self) -> None:
        # For each word, apart where it changed: how often it had each (reading, language).
        self._readings: dict[tuple[str, bool], Counter] = defaultdict(Counter)
        self._examples: dict[tuple[str, bool], str] = {}
        # The words of senders' names, which are no gaps in the dictionary.
        self._names: set[str] = set()

    def listen(self, passage: Passage, result: Result) -> None:
        label = _SPEAKER.match(passage.text)
        sender = passage.sender or (label[0] if label else "")
        self._names.update(map(phrase_key, _LETTERS.findall(sender)))
        for is_changed, typed, reading, start in _findings(passage.text, result):
            key = phrase_key(typed), is_changed
            self._readings[key][reading, result.lang] += 1
            if key not in self._examples:
                self._examples[key] = excerpt(passage.text, start, start + len(typed))

    def words(self, status: str | None = None) -> list[TalliedWord]:
        """All the words, or those of one status, the most frequent first."""
        words = []
        for (word, is_changed), readings in self._readings.items():
            # A word that has a guess in any message is doubted, and counts in all.
            reading, lang = max(readings, key=lambda pair: (bool(pair[0]), readings[pair]))
            found = "changed" if is_changed else "doubted" if reading else "unknown"
            if status in (None, found) and (is_changed or word not in self._names):
                example = self._examples[word, is_changed]
                words.append(TalliedWord(word, readings.total(), found, reading, example, lang))
        return sorted(words, key=lambda word: (-word.count, word.word))


def _findings(text: str, result: Result) -> Iterator[tuple[bool, str, str, int]]:
    """For each word of note: whether it changed, its typed form, its reading and its offset."""
    for edit in result.edits:
        # The capitals and stops of the prose style change no word.
        is_word = any(map(str.isalnum, edit.original))
        if is_word and phrase_key(edit.original) != phrase_key(edit.replacement):
            yield True, edit.original, edit.replacement, edit.start
    for doubt in result.doubts:
        guess = doubt.alternatives[0].text if doubt.alternatives else ""
        yield False, doubt.original, guess, doubt.start
    for word in result.unknown:
        yield False, word, "", max(text.find(word), 0)


def excerpt(text: str, start: int, end: int) -> str:
    first, last = max(start - _CONTEXT, 0), end + _CONTEXT
    opening = "…" if first else ""
    closing = "…" if last < len(text) else ""
    return opening + " ".join(text[first:last].split()) + closing
