"""The prose style: further edits to what the minimal style wrote, as edits of the input."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from hybridnorm.prose.casing import Casing, is_careful
from hybridnorm.prose.interjections import Interjections
from hybridnorm.prose.sentences import MASK, Sentences, context_keys
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Edit, Suggestion, apply
from hybridnorm.text.tokens import Message, Tokenizer, capitalised

# Stages that last only while the edits are worked out.
_KEPT, _DOUBT, _OPENING = "kept", "doubt", "opening"


class Prose:
    def __init__(
        self,
        usage: Mapping[str, Any],
        spelt_out: Mapping[str, str],
        spellings: Mapping[str, str],
        tokenizer: Tokenizer,
    ) -> None:
        self._tokenizer = tokenizer
        self._interjections = Interjections(spelt_out, tokenizer.language.spaced)
        self._casing, self._sentences = Casing(usage, spellings), Sentences(usage)

    def polish(
        self, message: Message, changes: Sequence[Change], edits: list[Edit], doubts: list[Edit]
    ) -> tuple[list[Edit], list[Edit]]:
        text = message.text
        masked = self._interjections.masked(text)
        marks = {edit.start: edit for edit in edits if masked[edit.start] != MASK}
        # Doubts and the user's entries ride along as edits, so that they keep their place.
        marks.update((doubt.start, doubt._replace(stage=_DOUBT)) for doubt in doubts)
        marks.update((mark.start, mark) for mark in _users(message, changes, marks))
        edits = sorted(marks.values())
        message = self._read(message, apply(text, edits))
        edits = self._merged(text, edits, self._interjections.spell_out(message))
        if self._tokenizer.language.spaced:
            message = self._read(message, self._interjections.masked(apply(text, edits)))
            edits = self._merged(text, edits, self._punctuate(message, is_careful(text)))
        edits = [edit for edit in edits if edit.replacement != edit.original]
        # A doubtful word that got a capital is now an edit, and still offers its guesses.
        changed = {edit.end for edit in edits if edit.stage == _DOUBT}
        edits = [e._replace(stage="prose") if e.stage in (_DOUBT, _OPENING) else e for e in edits]
        return edits, [doubt for doubt in doubts if doubt.end not in changed]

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
            elif new.end <= closes:
                # Counted from the end, which the changes before this one have not moved.
                lead = text[start : edits[n].start]
                waiting[n] = self._amended(waiting[n], new, closes - new.start, lead)
        return merged + waiting[n:]

    def _amended(self, edit: Edit, new: Edit, from_end: int, lead: str) -> Edit:
        """An edit with a later one made inside it, or reaching back into the `lead` before it."""
        adds_capital = new.original.islower() and new.replacement == capitalised(new.original)
        if edit.stage == _KEPT or (edit.stage == "user" and not adds_capital):
            return edit
        old, texts = lead + edit.replacement, [lead + guess.text for guess in edit.alternatives]
        at = len(old) - from_end
        if not at and not new.original.islower():
            texts = [" ".join(self._casing.usual(w)[0] for w in t.split(" ")) for t in texts]
        if not at and new.stage == _OPENING:
            texts = list(map(capitalised, texts))
        return edit._replace(
            start=edit.start - len(lead),
            original=lead + edit.original,
            replacement=old[:at] + new.replacement + old[at + len(new.original) :],
            alternatives=tuple(map(Suggestion, texts, (g.confidence for g in edit.alternatives))),
        )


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
