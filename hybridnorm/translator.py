"""One language's engine with one user's options: from messages to edits."""

import re
from collections.abc import Sequence

from hybridnorm.candidates.vocabulary import Vocabulary
from hybridnorm.cascade import Cascade
from hybridnorm.engine import Engine
from hybridnorm.overrides import Overrides
from hybridnorm.phrasebook.entries import Entry
from hybridnorm.text.changes import Change, to_edits
from hybridnorm.text.edits import Edit, Result, apply, splice
from hybridnorm.text.tokens import Message, phrase_key


class Translator:
    def __init__(
        self,
        engine: Engine,
        style: str,
        threshold: float,
        entries: Sequence[Entry] = (),
        patterns: Sequence[re.Pattern[str]] = (),
        terms: Sequence[str] = (),
    ) -> None:
        self.engine, self._style, self._threshold = engine, style, threshold
        self.tokenizer, self._language = engine.model.tokenizer, engine.model.language
        self.cascade = engine.cascade
        if terms:
            vocabulary = Vocabulary(terms, engine.model.lexicon)
            self.cascade = Cascade(self.cascade.analyses, self.cascade.ranker, vocabulary)
        table = dict.fromkeys(map(phrase_key, terms), "")
        table |= {e.sms: e.standard for e in entries if e.use != "prose" or style == "prose"}
        self.overrides = Overrides(table, patterns, self._language) if table or patterns else None

    def normalize(self, texts: Sequence[str]) -> list[str]:
        found = self._run(list(map(self.tokenizer, texts)))
        return [
            apply(message.text, edits) if edits else message.text for message, _, edits, _ in found
        ]

    def explain(self, texts: Sequence[str]) -> list[Result]:
        return [
            Result(
                apply(message.text, edits),
                edits,
                doubts,
                self._language.code,
                self.engine.glossary.find(message),
                self._unknown(message, changes),
            )
            for message, changes, edits, doubts in self._run(list(map(self.tokenizer, texts)))
        ]

    def normalize_tokens(self, tokens: Sequence[str]) -> list[str]:
        message, starts = self.tokenizer.presplit(tokens)
        ((_, _, edits, _),) = self._run([message])
        return splice(tokens, starts, edits, self._language.spaced)

    def _run(
        self, messages: list[Message]
    ) -> list[tuple[Message, list[Change], list[Edit], list[Edit]]]:
        """Each message with its changes to tokens, its edits to the text, and its doubts."""
        results = []
        found = self.cascade.run(messages, self.overrides, self._threshold)
        for message, changes in zip(messages, found, strict=True):
            if changes and self.cascade.vocabulary:
                changes = self.cascade.vocabulary.with_capitals(message, changes)
            edits, doubts = to_edits(message, changes, self._language) if changes else ([], [])
            if self._style == "prose":
                edits, doubts = self.engine.prose.polish(message, changes, edits, doubts)
            results.append((message, changes, edits, doubts))
        return results

    def _unknown(self, message: Message, changes: list[Change]) -> list[str]:
        handled = {i for change in changes for i in range(change.first, change.stop)}
        return [
            token
            for i, token in enumerate(message.tokens)
            if self.cascade.words[token].analysis.unknown and i not in handled
        ]
