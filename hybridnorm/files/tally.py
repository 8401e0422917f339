"""Counting the words that were changed, doubted or not known."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hybridnorm.files.reading import Piece
from hybridnorm.text.edits import Result
from hybridnorm.text.tokens import phrase_key

# How many characters of its message an example shows on each side of the word.
_CONTEXT = 60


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
        # For each word and status: how often it had each (reading, language), and one example.
        self._readings: dict[tuple[str, str], Counter] = defaultdict(Counter)
        self._examples: dict[tuple[str, str], str] = {}

    def listen(self, piece: Piece, result: Result) -> None:
        for status, typed, reading, start in _findings(piece.text, result):
            key = phrase_key(typed), status
            self._readings[key][reading, result.lang] += 1
            if key not in self._examples:
                self._examples[key] = _excerpt(piece.text, start, start + len(typed))

    def words(self, status: str | None = None) -> list[TalliedWord]:
        """All the words, or those of one status, the most frequent first."""
        words = []
        for (word, its_status), readings in self._readings.items():
            if status in (None, its_status):
                (reading, lang), _ = readings.most_common(1)[0]
                example = self._examples[word, its_status]
                words.append(
                    TalliedWord(word, readings.total(), its_status, reading, example, lang)
                )
        return sorted(words, key=lambda word: (-word.count, word.word))


def _findings(text: str, result: Result) -> Iterator[tuple[str, str, str, int]]:
    """The status, typed form, reading and offset of each word of note."""
    for edit in result.edits:
        # The capitals and stops of the prose style change no word.
        is_word = any(map(str.isalnum, edit.original))
        if is_word and phrase_key(edit.original) != phrase_key(edit.replacement):
            yield "changed", edit.original, edit.replacement, edit.start
    for doubt in result.doubts:
        guess = doubt.alternatives[0].text if doubt.alternatives else ""
        yield "doubted", doubt.original, guess, doubt.start
    for word in result.unknown:
        yield "unknown", word, "", max(text.find(word), 0)


def _excerpt(text: str, start: int, end: int) -> str:
    first, last = max(start - _CONTEXT, 0), end + _CONTEXT
    opening = "…" if first else ""
    closing = "…" if last < len(text) else ""
    return opening + " ".join(text[first:last].split()) + closing
