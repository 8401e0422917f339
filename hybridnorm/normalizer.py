"""The public face of the library."""

import os
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from hybridnorm import cascade
from hybridnorm.errors import UserError
from hybridnorm.loading import load_model
from hybridnorm.phrasebook.entries import Entry
from hybridnorm.store.folder import read_manifest
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.suggestions import suggest
from hybridnorm.text.changes import to_edits
from hybridnorm.text.edits import Result, Suggestion, apply, share_out
from hybridnorm.text.tokens import Message, phrase_key

STYLES = ("minimal", "prose")
LONGEST_MESSAGE = 1_000_000

_Path = str | os.PathLike[str]


class Normalizer:
    """Turns texting language into standard text. Safe to share between threads and processes.

    lang: "en" (the default), "fr", "id" or "th"; with `model`, that model's language.
    style: "minimal" replaces non-standard words only; "prose" also mends capitals and stops.
    keep: words and phrases never to change.
    phrases: your own entries, which beat ours: a mapping, or a .tsv, .csv or phrasebook file.
    threshold: the least confidence at which a word changes.
    model: a folder written by `hybridnorm train`.
    """

    def __init__(
        self,
        lang: str | None = None,
        style: str = "minimal",
        keep: Iterable[str] = (),
        phrases: Mapping[str, str] | Sequence[Entry] | _Path | None = None,
        threshold: float = cascade.THRESHOLD,
        model: _Path | None = None,
    ) -> None:
        _expect("lang", lang, str | None, "a language code such as 'en'")
        _expect("model", model, str | os.PathLike | None, "the path of a folder")
        _expect("threshold", threshold, int | float, "a number from 0 to 1")
        if style not in STYLES:
            raise UserError(f"unknown style {style!r}: choose from {', '.join(STYLES)}")
        if not 0 <= threshold <= 1:
            raise UserError(f"threshold must be a number from 0 to 1, not {threshold}")
        self._model = load_model(lang, model)
        self.tokenizer = self._model.tokenizer
        self._folder = model and self._model.folder
        self.lang, self.style, self.threshold = self._model.language.code, style, threshold
        entries = []
        if phrases is not None:
            from hybridnorm.phrasebook.load import load_phrases

            entries = load_phrases(phrases, self.lang)
        entries += [Entry(phrase_key(text), "", "keep") for text in _strings("keep", keep or ())]
        self._entries = [entry for entry in entries if entry.sms]
        own = {e.sms: e.standard for e in self._entries if e.use != "prose" or style == "prose"}
        spaced = self._model.language.spaced
        self._own = cascade.Own(own, PhraseIndex(own, spaced)) if own else None

    @property
    def signature(self) -> str:
        """Names the model's exact files, for reports."""
        files = read_manifest(self._model.folder)["files"]
        return f"{self.lang}-{zlib.crc32(repr(files).encode()):08x}"

    def __reduce__(self) -> tuple:
        # The model stays behind: another process opens its own.
        options = (self.lang, self.style, (), self._entries or None, self.threshold, self._folder)
        return Normalizer, options

    def normalize(self, text: str) -> str:
        return self.explain(text).text

    def explain(self, text: str) -> Result:
        """The normalised text, with the edits that give it."""
        _check_text(text)
        return self._explain(self.tokenizer(text), self.style)

    def _explain(self, message: Message, style: str) -> Result:
        changes = cascade.run(message, self._model, self._own, self.threshold)
        edits, doubts = to_edits(message, changes, self._model.language) if changes else ([], [])
        if style == "prose":
            edits, doubts = self._model.prose.polish(message, changes, edits, doubts)
        touched = {edit.original for edit in edits + doubts}
        unknown = [t for t in message.tokens if self._model.words[t].analysis.unknown]
        unknown = [token for token in unknown if token not in touched]
        glosses = self._model.glossary.find(message)
        return Result(apply(message.text, edits), edits, doubts, self.lang, glosses, unknown)

    def explain_all(self, texts: Iterable[str], jobs: int = 1) -> Iterator[Result]:
        """`explain` for many texts, lazily and in order, in `jobs` processes."""
        if jobs == 1:
            return map(self.explain, texts)
        from hybridnorm.workers import parallel_map

        return parallel_map(self.explain, texts, jobs)

    def pipe(self, texts: Iterable[Any], jobs: int = 1) -> Iterator[Any]:
        """Normalise lazily and in order, in `jobs` processes. None and NaN pass through."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise TypeError("texts must be an iterable of strings; use normalize() for one text")
        _expect("jobs", jobs, int, "a whole number")
        if jobs < 1:
            raise UserError(f"jobs must be at least 1, not {jobs}")
        if jobs == 1:
            return map(self._normalize_cell, texts)
        from hybridnorm.workers import parallel_map

        return parallel_map(self._normalize_cell, texts, jobs)

    def _normalize_cell(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.explain(value).text
        # NaN differs from itself, and pandas' NA is neither equal nor unequal.
        if value is None or type(value).__name__ == "NAType" or (value != value) is True:
            return value
        return self.normalize(value)

    def normalize_tokens(self, tokens: Iterable[str]) -> list[str]:
        """A string for each token. A split holds a space; a merge leaves "" in later tokens."""
        results = _strings("tokens", tokens)
        _check_text("".join(results))
        message, starts = self.tokenizer.presplit(results)
        ends = [start + len(token) for start, token in zip(starts, results, strict=True)]
        # From the right, so that offsets into a token stay valid while it changes.
        for edit in reversed(self._explain(message, self.style).edits):
            first = bisect_right(starts, edit.start) - 1
            last = max(bisect_right(starts, edit.end - 1) - 1, first)
            tail = results[last][min(edit.end, ends[last]) - starts[last] :]
            head = results[first][: edit.start - starts[first]]
            parts = [edit.replacement] + [""] * (last - first)
            if not self._model.language.spaced:
                cuts = [start - edit.start for start in starts[first + 1 : last + 1]]
                parts = share_out(edit, cuts)
            parts[0] = head + parts[0]
            parts[-1 if parts[-1] else 0] += tail
            results[first : last + 1] = parts
        return results

    def suggest(
        self, word: str, before: str = "", after: str = "", n: int = 10
    ) -> list[Suggestion]:
        """Readings of a word between two texts, best first, never the word itself."""
        for text in (word, before, after):
            _check_text(text)
        _expect("n", n, int, "a whole number")
        return suggest(word, before, after, self._model, self._own)[: max(n, 0)]


def normalize(text: str, lang: str = "en", style: str = "minimal") -> str:
    """`normalize("wt did u sy")` gives "what did you say"."""
    _expect("lang", lang, str, "a language code such as 'en'")
    _expect("style", style, str, " or ".join(STYLES))
    return _default(lang, style).explain(text).text


@lru_cache
def _default(lang: str, style: str) -> Normalizer:
    return Normalizer(lang, style)


def _expect(name: str, value: Any, kind: Any, allowed: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {allowed}, not {type(value).__name__}")


def _strings(name: str, values: Iterable[str]) -> list[str]:
    items = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [None]
    if not all(isinstance(item, str) for item in items):
        raise TypeError(f"{name} must be a list of strings")
    return items  # type: ignore[return-value]


def _check_text(text: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    if len(text) > LONGEST_MESSAGE:
        raise UserError(
            f"a message may have {LONGEST_MESSAGE:,} characters, and this has {len(text):,}; "
            "split it into lines"
        )
