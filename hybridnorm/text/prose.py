"""The prose style: further edits to what the minimal style wrote, as edits of the input."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from hybridnorm.text.asides import Asides
from hybridnorm.text.casing import Casing, capitalised
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Edit, Suggestion, apply
from hybridnorm.text.sentences import Sentences, context_keys
from hybridnorm.text.tokens import Message, Tokenizer

# Stages that last only while the edits are worked out.
_KEPT, _DOUBT, _OPENING = "kept", "doubt", "opening"
_FIRST_LETTER = re.compile(r"[^\W_]").search
_CLOSED = re.compile(r"[.!?…][\s\"'”’»)\]]*\Z").search


class Prose:
    def __init__(
        self,
        usage: Mapping[str, Any],
        spelt_out: Mapping[str, str],
        spellings: Mapping[str, str],
        tokenizer: Tokenizer,
    ) -> None:
        self._tokenizer = tokenizer
        self._asides = Asides(spelt_out, tokenizer.language.spaced)
        self._casing, self._sentences = Casing(usage, spellings), Sentences(usage)

    def polish(
        self, message: Message, changes: Sequence[Change], edits: list[Edit], doubts: list[Edit]
    ) -> tuple[list[Edit], list[Edit]]:
        text = message.text
        # Doubts and the user's entries ride along as edits, so that they keep their place.
        marks = {edit.start: edit for edit in edits}
        marks.update((doubt.start, doubt._replace(stage=_DOUBT)) for doubt in doubts)
        marks.update((mark.start, mark) for mark in _users(message, changes, marks))
        edits = sorted(marks.values())
        message = self._read(message, apply(text, edits))
        edits = self._merged(text, edits, self._asides.spell_out(message))
        if self._tokenizer.language.spaced:
            message = self._read(message, self._asides.masked(apply(text, edits)))
            edits = self._merged(text, edits, self._punctuate(message, _is_careful(text)))
        edits = [edit for edit in edits if edit.replacement != edit.original]
        # A doubtful word that got a capital is now an edit, and still offers its guesses.
        changed = {edit.start for edit in edits if edit.stage == _DOUBT}
        edits = [e._replace(stage="prose") if e.stage in (_DOUBT, _OPENING) else e for e in edits]
        return edits, [doubt for doubt in doubts if doubt.start not in changed]

    def _read(self, message: Message, text: str) -> Message:
        return message if text == message.text else self._tokenizer(text)

    def _punctuate(self, message: Message, careful: bool) -> Iterator[Edit]:
        tokens, keys = message.tokens, context_keys(message.tokens)
        for first, stop, fresh in self._sentences.split(message, careful):
            recased = self._casing.recase(tokens[first:stop], keys[first:stop], fresh, careful)
            for i, text, confidence, opens in recased:
                start, end = message.span(first + i, first + i + 1)
                stage = _OPENING if opens else "prose"
                yield Edit(start, end, tokens[first + i], text, stage, confidence)
            yield from self._sentences.close(message, keys, first, stop)

    def _merged(self, text: str, edits: list[Edit], later: Iterable[Edit]) -> list[Edit]:
        """One row of edits of the text, from its edits and those of the text that they give."""
        merged: list[Edit] = []
        n = shift = 0
        waiting = list(edits)
        for new in later:
            while n < len(edits):
                opens = edits[n].start + shift
                closes = opens + len(edits[n].replacement)
                if closes > new.start:
                    break
                merged.append(waiting[n])
                n, shift = n + 1, closes - edits[n].end
            start, end = new.start - shift, new.end - shift
            if n == len(edits) or new.end <= opens:
                merged.append(Edit(start, end, text[start:end], *new[3:]))
            elif opens <= new.start and new.end <= closes:
                # From the end, which the changes before this one have not moved.
                waiting[n] = self._amended(waiting[n], new, closes - new.start)
        return merged + waiting[n:]

    def _amended(self, edit: Edit, new: Edit, from_end: int) -> Edit:
        adds_capital = new.original.islower() and new.replacement == capitalised(new.original)
        if edit.stage == _KEPT or (edit.stage == "user" and not adds_capital):
            return edit
        old, guesses = edit.replacement, edit.alternatives
        at = len(old) - from_end
        if guesses and not at:
            texts = [guess.text for guess in guesses]
            if not new.original.islower():
                texts = [" ".join(self._casing.usual(w)[0] for w in t.split(" ")) for t in texts]
            if new.stage == _OPENING:
                texts = list(map(capitalised, texts))
            guesses = tuple(map(Suggestion, texts, (guess.confidence for guess in guesses)))
        text = old[:at] + new.replacement + old[at + len(new.original) :]
        return edit._replace(replacement=text, alternatives=guesses)


def _users(message: Message, changes: Sequence[Change], edits: dict[int, Edit]) -> list[Edit]:
    """The user's entries, with the user's own capitals even where the message was shouted."""
    marks = []
    for change in changes:
        if change.stage == "user":
            start, end = message.span(change.first, change.stop)
            typed = message.text[start:end]
            stage = "user" if change.text else _KEPT
            mark = edits.get(start) or Edit(start, end, typed, typed, stage, 1.0)
            if change.text and mark.replacement.isupper():
                mark = mark._replace(replacement=change.text)
            marks.append(mark)
    return marks


def _is_careful(text: str) -> bool:
    """Whether the writer opened with a capital and closed with a mark."""
    first = _FIRST_LETTER(text)
    return bool(first and not first[0].islower() and _CLOSED(text.rstrip()[-8:]))
