"""The spaCy component "hybridnorm", which importing this registers. The Doc keeps its text."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

from hybridnorm import arguments
from hybridnorm.errors import UserError, import_extra
from hybridnorm.languages import LANGUAGES
from hybridnorm.normalizer import AUTO, Normalizer
from hybridnorm.phrasebook.entries import EntriesByLanguage, Entry
from hybridnorm.text.edits import Result, splice

spacy = import_extra("spacy", "spacy")

from spacy.language import Language  # noqa: E402
from spacy.tokens import Doc  # noqa: E402

Doc.set_extension("normalized", default=None, force=True)

_UNSET = ("lang", "style", "threshold", "model", "phrases", "vocabulary")
_DEFAULTS: dict[str, Any] = {**dict.fromkeys(_UNSET), "keep": [], "keep_patterns": []}
_SAVED = "lists.json"


@Language.factory(
    "hybridnorm", default_config=_DEFAULTS, assigns=["token.norm", "doc.ents", "doc._.normalized"]
)
class Component:
    """Sets `token.norm_`, and adds the entities that earlier components find in the normal form."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        lang: str | None,
        style: str | None,
        threshold: float | None,
        model: str | None,
        keep: list[str],
        keep_patterns: list[str],
        phrases: list[Any] | dict[str, str] | str | None,
        vocabulary: list[str] | str | None,
    ) -> None:
        self.nlp, self.name = nlp, name
        lang = lang or (None if model else str(nlp.lang))
        options = {"lang": lang, "style": style, "threshold": threshold, "model": model}
        self._options: dict[str, Any] = {k: v for k, v in options.items() if v is not None}
        self._lang = Normalizer(**self._options).lang
        self._kept = {"keep": keep, "keep_patterns": [_pattern(p).pattern for p in keep_patterns]}
        self._phrases, self._vocabulary = phrases, vocabulary
        # Plain JSON with no path in it, as a saved pipeline carries it.
        self._lists: dict[str, Any] = {}
        # The config of a saved pipeline may name files that are gone, and `from_disk` is about to
        # bring what they held. In any other pipeline, the first text raises the error again.
        with suppress(UserError, OSError):
            self._lists = self._read_lists()

    def _read_lists(self) -> dict[str, Any]:
        phrases, model = self._phrases, self._options.get("model")
        if isinstance(phrases, list):
            phrases = [_entry(pair) for pair in phrases]
        trained = [Normalizer(model=model).lang] if model else []
        codes = [*LANGUAGES, *trained] if self._lang == AUTO else [self._lang]
        return self._kept | {
            "phrases": {code: arguments.entries(phrases, code) for code in codes},
            "vocabulary": arguments.terms(self._vocabulary, self._lang),
        }

    @cached_property
    def normalizer(self) -> Normalizer:
        lists = self._lists or self._read_lists()
        phrases = {code: list(map(Entry._make, rows)) for code, rows in lists["phrases"].items()}
        return Normalizer(
            **self._options,
            keep=[*lists["keep"], *map(_pattern, lists["keep_patterns"])],
            phrases=EntriesByLanguage(phrases),
            vocabulary=lists["vocabulary"],
        )

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in spacy.util.minibatch(docs, batch_size):
            self._annotate(batch)
            yield from batch

    def _annotate(self, docs: list[Doc]) -> None:
        results = self.normalizer.explain_all([doc.text for doc in docs])
        changed = []
        for doc, result in zip(docs, results, strict=True):
            doc._.normalized = result.text
            if result.edits:
                _set_norms(doc, result, self.nlp)
                # A pipeline that borrowed this component must not get its maker's entities.
                if doc.vocab is self.nlp.vocab:
                    changed.append((result.text, (doc, result)))
        before = takewhile(lambda named: named[1] is not self, self.nlp.components)
        earlier = [name for name, _ in before if name not in self.nlp.disabled]
        if earlier and changed:
            others = [name for name in self.nlp.pipe_names if name not in earlier]
            for normalized, (doc, result) in self.nlp.pipe(changed, as_tuples=True, disable=others):
                _add_entities(doc, normalized, result)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        _check_config_can_hold(self._phrases)
        return json.dumps(self._lists or self._read_lists()).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._lists = json.loads(data)
        vars(self).pop("normalizer", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, _SAVED).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        saved = Path(path, _SAVED)
        # Version 1.0 saved nothing but the config.
        return self.from_bytes(saved.read_bytes()) if saved.exists() else self


def _entry(pair: Any) -> Entry:
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise TypeError(f"each of the phrases must be a pair of strings, not {pair!r}")
    return Entry(pair[0], pair[1], "")


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise UserError(f"keep_patterns: {text!r} is not a regular expression: {error}") from error


def _check_config_can_hold(phrases: object) -> None:
    """spaCy writes a mapping as lines of `key = value`, and cannot read every key back."""
    if not isinstance(phrases, dict):
        return
    try:
        spacy.Config().from_str(spacy.Config({"phrases": phrases}).to_str())
    except ValueError as error:
        raise UserError(
            "spaCy could not load these phrases again, because of a mark such as : or = in one; "
            'give them as pairs: {"phrases": list(phrases.items())}'
        ) from error


def _set_norms(doc: Doc, result: Result, nlp: Language) -> None:
    # A mark that the prose style adds is part of no token.
    edits = [edit for edit in result.edits if edit.original]
    forms = splice([token.text for token in doc], [token.idx for token in doc], edits)
    for edit in edits:
        if span := doc.char_span(edit.start, edit.end, alignment_mode="expand"):
            form = "".join(forms[span.start : span.end])
            # spaCy cuts both "gonna" and "going to" in two, and then the pieces pair up.
            norms = [piece.norm_ for piece in nlp.make_doc(form)]
            for i, token in enumerate(span):
                token.norm_ = norms[i] if len(norms) == len(span) else form.lower()


def _add_entities(doc: Doc, normalized: Doc, result: Result) -> None:
    found = []
    for entity in normalized.ents:
        start, end = result.source_span(entity.start_char, entity.end_char)
        span = doc.char_span(start, end, entity.label, entity.kb_id, alignment_mode="expand")
        if span:
            span.id = entity.id
            found.append(span)
    if found:
        doc.ents = spacy.util.filter_spans([*found, *doc.ents])
