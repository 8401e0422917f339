"""The public face of the library."""

import os
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from hybridnorm import arguments
from hybridnorm.batches import batches, is_stored
from hybridnorm.conversations import languages_in, may_be_chat, merged
from hybridnorm.detection import Detector, shipped_detector
from hybridnorm.engine import THRESHOLD, Engine
from hybridnorm.engine.loading import installed_languages, load_engine
from hybridnorm.engine.suggestions import suggest
from hybridnorm.errors import UserError
from hybridnorm.glosses import GLOSSES, Glossary
from hybridnorm.languages import DEFAULT_LANGUAGE, LANGUAGES, code_of
from hybridnorm.model import Model
from hybridnorm.paths import RULES
from hybridnorm.phrasebook.entries import EntriesByLanguage
from hybridnorm.text.changes import Change, to_edits
from hybridnorm.text.edits import Edit, Result, Suggestion, apply, splice
from hybridnorm.text.tokens import Message, Tokenizer, phrase_key

if TYPE_CHECKING:
    from hybridnorm.prose.style import Prose

STYLES = ("minimal", "prose")
AUTO = "auto"
LONGEST_MESSAGE = 1_000_000

_Path = str | os.PathLike[str]
_Answer = TypeVar("_Answer")


class Normalizer:
    """Turns texting language into standard text. Safe to share between threads and processes.

    lang: "en" (the default), "fr", "id", "th", or "auto" to choose for each message; with
        `model`, that model's language. A locale tag such as "en-US" gives its language.
    style: "minimal" replaces non-standard words only; "prose" also mends capitals and stops.
    keep: words and phrases never to change, and compiled patterns that protect what they match.
    phrases: your own entries, which beat ours: a mapping, or a table or phrasebook file.
    threshold: the least confidence at which a word changes.
    model: a folder written by `hybridnorm train`. With "auto" it joins the shipped languages.
    vocabulary: your own terms, or a file with one a line. They stay, and their typos are mended.
    """

    def __init__(
        self,
        lang: str | None = None,
        style: str = "minimal",
        keep: Iterable[str | re.Pattern[str]] = (),
        phrases: Mapping[str, Any] | Sequence[Any] | _Path | None = None,
        threshold: float = THRESHOLD,
        model: _Path | None = None,
        vocabulary: Iterable[str] | _Path | None = None,
    ) -> None:
        arguments.expect("lang", lang, str | None, "a language code such as 'en'")
        arguments.expect("model", model, str | os.PathLike | None, "the path of a folder")
        arguments.expect("threshold", threshold, int | float, "a number from 0 to 1")
        if style not in STYLES:
            raise UserError(f"unknown style {style!r}: choose from {', '.join(STYLES)}")
        if not 0 <= threshold <= 1:
            raise UserError(f"threshold must be a number from 0 to 1, not {threshold}")
        self.style, self.threshold = style, threshold
        self._folder = None if model is None else os.path.abspath(model)
        # The language of `model`, or "" without one.
        self._trained = "" if model is None else load_engine(None, model).model.language.code
        if lang == AUTO:
            self.lang = AUTO
            languages = [code for code in (*installed_languages(), self._trained) if code]
        else:
            code = lang and code_of(lang, [self._trained] if self._trained else LANGUAGES)
            self.lang = load_engine(code, model).model.language.code
            languages = [self.lang]
        kept, self._patterns = arguments.keep_list(keep)
        self._entries = EntriesByLanguage(
            {code: arguments.entries(phrases, code) + kept for code in languages}
        )
        self._terms = arguments.terms(vocabulary, self.lang)
        self._engines: dict[str, Engine] = {}
        if lang != AUTO:
            self.engine(self.lang)

    def __reduce__(self) -> tuple:
        # The model stays behind: another process opens its own.
        options = self.lang, self.style, self._patterns, self._entries, self.threshold
        return Normalizer, (*options, self._folder, self._terms)

    @property
    def tokenizer(self) -> Tokenizer:
        return self.engine(DEFAULT_LANGUAGE if self.lang == AUTO else self.lang).model.tokenizer

    @cached_property
    def detector(self) -> Detector:
        if not self._trained:
            return shipped_detector()
        return Detector(self._trained, load_engine(None, self._folder).model.lexicon.targets)

    @property
    def signature(self) -> str:
        """Names the exact files of the model, for reports."""
        files = [self.engine(lang).model.manifest.files for lang in self._entries]
        return f"{self.lang}-{zlib.crc32(repr(files).encode()):08x}"

    def normalize(self, text: str) -> str:
        _checked(text)
        if self.lang == AUTO and may_be_chat(text):
            return self._normalize_batch([text])[0]
        engine = self._engine_for(text)
        return self._normalize_in(engine, [text])[0] if engine else text

    def explain(self, text: str) -> Result:
        """The normalised text, with the edits that give it."""
        return self._explain_batch([_checked(text)])[0]

    def pipe(self, texts: Iterable[Any], jobs: int = 1) -> Iterator[Any]:
        """Normalise lazily and in order, in `jobs` processes. None and NaN pass through."""
        return _in_batches(self._normalize_batch, _checked_cell, texts, jobs)

    def explain_all(self, texts: Iterable[str], jobs: int = 1) -> Iterator[Result]:
        """`explain` for many texts, lazily and in order, in `jobs` processes."""
        return _in_batches(self._explain_batch, _checked, texts, jobs)

    def normalize_tokens(self, tokens: Iterable[str]) -> list[str]:
        """A string for each token. A split holds a space; a merge leaves "" in later tokens."""
        tokens = arguments.strings("tokens", tokens)
        engine = self._engine_for(_checked(" ".join(tokens)))
        if engine is None:
            return tokens
        message, starts = engine.model.tokenizer.presplit(tokens)
        edits, _ = self._edits(message, engine.run([message])[0], engine.model)
        return splice(tokens, starts, edits, engine.model.language.spaced)

    def suggest(
        self, word: str, before: str = "", after: str = "", n: int = 10
    ) -> list[Suggestion]:
        """Readings of a word between two texts, best first, never the word itself."""
        for text in (word, before, after):
            _checked(text)
        arguments.expect("n", n, int, "a whole number")
        engine = self._engine_for(f"{before} {word} {after}")
        return suggest(word, before, after, engine)[: max(n, 0)] if engine else []

    def engine(self, lang: str) -> Engine:
        """With this Normalizer's options. "auto" loads only the models that it uses."""
        if lang not in self._engines:
            self.use(load_engine(lang, self._folder if lang == self._trained else None))
        return self._engines[lang]

    def use(self, engine: Engine) -> None:
        """Read its language with this engine, and with this Normalizer's options."""
        lang = engine.model.language.code
        phrases = dict.fromkeys(map(phrase_key, self._terms), "")
        entries = (e for e in self._entries[lang] if e.use != "prose" or self.style == "prose")
        phrases |= {entry.sms: entry.standard for entry in entries}
        options = phrases, self._patterns, self._terms, self.threshold
        self._engines[lang] = engine.with_options(*options)

    def _engine_for(self, text: str) -> Engine | None:
        lang = self.detector.detect(text) if self.lang == AUTO else self.lang
        return self.engine(lang) if lang is not None and lang in self._entries else None

    def _normalize_batch(self, values: list[Any]) -> list[Any]:
        answers = list(values)
        present = [i for i, value in enumerate(values) if isinstance(value, str)]
        groups, mixed = self._by_engine(values, present)
        for engine, places in groups.items():
            found = self._normalize_in(engine, [values[i] for i in places])
            for i, text in zip(places, found, strict=True):
                answers[i] = text
        for i, result in mixed.items():
            answers[i] = result.text
        return answers

    def _explain_batch(self, texts: list[str]) -> list[Result]:
        groups, answers = self._by_engine(texts, range(len(texts)))
        for engine, places in groups.items():
            found = self._explain_in(engine, [texts[i] for i in places])
            answers.update(zip(places, found, strict=True))
        return [answers[i] for i in range(len(texts))]

    def _by_engine(
        self, texts: list[Any], places: Sequence[int]
    ) -> tuple[Mapping[Engine, Sequence[int]], dict[int, Result]]:
        """The places of the texts in each language, and the results of those in several or none."""
        if self.lang != AUTO:
            return {self.engine(self.lang): places}, {}
        groups: dict[Engine, list[int]] = defaultdict(list)
        results = {}
        for i in places:
            text = texts[i]
            stretches = languages_in(text, self.detector)
            ours = [lang for lang in stretches if lang and lang in self._entries]
            if len(ours) == len(stretches) == 1:
                groups[self.engine(ours[0])].append(i)
            else:
                readings = [
                    (self._explain_in(self.engine(x), [text])[0], stretches[x]) for x in ours
                ]
                results[i] = merged(text, readings)
        return groups, results

    def _normalize_in(self, engine: Engine, texts: list[str]) -> list[str]:
        messages, answers = list(map(engine.model.tokenizer, texts)), list(texts)
        for n, changes in enumerate(engine.run(messages)):
            if changes or self.style == "prose":
                edits, _ = self._edits(messages[n], changes, engine.model)
                answers[n] = apply(texts[n], edits)
        return answers

    def _explain_in(self, engine: Engine, texts: list[str]) -> list[Result]:
        model, results = engine.model, []
        messages = list(map(model.tokenizer, texts))
        for message, changes in zip(messages, engine.run(messages), strict=True):
            edits, doubts = self._edits(message, changes, model)
            text, lang = apply(message.text, edits), model.language.code
            glosses = _glossary(model).find(message)
            slang = {word for gloss in glosses for word in gloss.original.split()}
            unknown = [word for word in engine.unknown(message, changes) if word not in slang]
            results.append(Result(text, edits, doubts, lang, glosses, unknown))
        return results

    def _edits(
        self, message: Message, changes: list[Change], model: Model
    ) -> tuple[list[Edit], list[Edit]]:
        """The edits and the doubts, in this Normalizer's style."""
        edits, doubts = to_edits(message, changes, model.language) if changes else ([], [])
        if self.style == "prose":
            return _prose(model).polish(message, changes, edits, doubts)
        return edits, doubts


@lru_cache(maxsize=8)
def _prose(model: Model) -> "Prose":
    from hybridnorm.prose.style import Prose  # slow to import, and most runs never need it

    return Prose(model)


@lru_cache(maxsize=8)
def _glossary(model: Model) -> Glossary:
    return Glossary(RULES / model.language.code / GLOSSES, model.tokenizer)


def normalize(text: str, lang: str = DEFAULT_LANGUAGE, style: str = "minimal") -> str:
    """`normalize("wt did u sy")` gives "what did you say"."""
    arguments.expect("lang", lang, str, "a language code such as 'en'")
    arguments.expect("style", style, str, "minimal or prose")
    return _default(lang, style).normalize(text)


@lru_cache
def _default(lang: str, style: str) -> Normalizer:
    return Normalizer(lang, style)


def _in_batches(
    function: Callable[[list[Any]], list[_Answer]],
    check: Callable[[Any], Any],
    texts: Iterable[Any],
    jobs: int,
) -> Iterator[_Answer]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise TypeError("texts must be an iterable of strings; use normalize() for one text")
    arguments.expect("jobs", jobs, int, "a whole number")
    if jobs < 1:
        raise UserError(f"jobs must be at least 1, not {jobs}")
    grouped = batches(map(check, texts), is_stored(texts))
    if jobs == 1:
        return chain.from_iterable(function(batch) for batch, _ in grouped)
    from hybridnorm.workers import map_batches

    return chain.from_iterable(map_batches(function, grouped, jobs))


def _checked_cell(value: Any) -> Any:
    return value if arguments.is_missing(value) else _checked(value)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    if len(text) > LONGEST_MESSAGE:
        raise UserError(
            f"a message may have {LONGEST_MESSAGE:,} characters, and this has {len(text):,}; "
            "split it into lines"
        )
    return text
