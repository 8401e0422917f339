"""The pipeline component. The Doc keeps the text as it was typed."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, Self

from spacy import Config
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans, minibatch

from hybridnorm.errors import UserError
from hybridnorm.integrations.spacy.lists import Lists, as_options, read_lists
from hybridnorm.normalizer import Normalizer
from hybridnorm.text.edits import Result, splice

Doc.set_extension("normalized", default=None, force=True)

_DEFAULTS: dict[str, Any] = {
    "lang": None,
    "style": None,
    "threshold": None,
    "model": None,
    "keep": [],
    "keep_patterns": [],
    "phrases": None,
    "vocabulary": None,
}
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
        if lang is None:
            lang = Normalizer(model=model).lang if model else str(nlp.lang)
        options = {"lang": lang, "style": style, "threshold": threshold, "model": model}
        self._options: dict[str, Any] = {k: v for k, v in options.items() if v is not None}
        self._config = {
            "keep": keep,
            "keep_patterns": keep_patterns,
            "phrases": phrases,
            "vocabulary": vocabulary,
        }
        self._lists: Lists | None = None
        self._normalizer: Normalizer | None = None
        # The config of a saved pipeline may name files that are gone, and `from_disk` is about to
        # bring what they held. In any other pipeline, the first text raises the error again.
        with suppress(UserError, OSError):
            self._lists = read_lists(self._config, lang, model)
        if self._lists is not None:
            self._use(self._lists)

    @property
    def normalizer(self) -> Normalizer:
        return self._normalizer or self._use(self._current_lists())

    def _current_lists(self) -> Lists:
        lang, model = self._options["lang"], self._options.get("model")
        return self._lists or read_lists(self._config, lang, model)

    def _use(self, lists: Lists) -> Normalizer:
        self._normalizer = Normalizer(**self._options, **as_options(lists))
        self._lists = lists
        return self._normalizer

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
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
        _check_config_can_hold(self._config["phrases"])
        return json.dumps(self._current_lists()).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        lists = json.loads(data)
        if lists != json.loads(json.dumps(self._lists)):  # a long list is slow to index again
            self._use(lists)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        Path(path, _SAVED).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        saved = Path(path, _SAVED)
        # Version 1.0 saved nothing but the config.
        return self.from_bytes(saved.read_bytes()) if saved.exists() else self


def _check_config_can_hold(phrases: object) -> None:
    """spaCy writes a mapping as lines of `key = value`, and cannot read every key back."""
    if not isinstance(phrases, dict):
        return
    try:
        Config().from_str(Config({"phrases": phrases}).to_str())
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
        doc.ents = filter_spans([*found, *doc.ents])
