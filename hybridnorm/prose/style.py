"""The prose style: further edits to what the minimal style wrote, as edits of the input."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from hybridnorm.prose.casing import Casing, is_careful
from hybridnorm.prose.chats import is_name_or_time, turns
from hybridnorm.prose.features import context_key
from hybridnorm.prose.interjections import MASK, Interjections
from hybridnorm.prose.marks import Marks, is_list_item
from hybridnorm.prose.merge import merge, shifted
from hybridnorm.prose.run_ons import RunOns
from hybridnorm.prose.sentences import Sentence, Sentences
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Edit, apply
from hybridnorm.text.tokens import Message, Tokenizer, capitalised

# Stages that last only while the edits are worked out.
_KEPT, _DOUBT, _OPENING = "kept", "doubt", "opening"


class Prose:
    def __init__(
        self,
        statistics: Mapping[str, Any],
        spelt_out: Mapping[str, str],
        listed: Mapping[str, str],
        tokenizer: Tokenizer,
    ) -> None:
        """`statistics` come from training; the interjections and listed words, from rules/."""
        self._tokenizer, self._language = tokenizer, tokenizer.language
        self._interjections = Interjections(spelt_out, self._language.punctuated)
        self._sentences = Sentences(statistics, self._language)
        self._run_ons = RunOns(statistics, self._language.break_threshold)
        self._casing = Casing(statistics, listed, tokenizer.language)
        self._marks = Marks(statistics)

    def polish(
        self, message: Message, changes: Sequence[Change], edits: list[Edit], doubts: list[Edit]
    ) -> tuple[list[Edit], list[Edit]]:
        """The edits and doubts of the prose style, from those of the minimal style."""
        masked = self._interjections.masked(message.text)
        by_start = {edit.start: edit for edit in edits if masked[edit.start] != MASK}
        # Doubts and the user's entries ride along as edits, so that they keep their place.
        for doubt in doubts:
            by_start[doubt.start] = doubt._replace(stage=_DOUBT)
        for edit in _user_edits(message, changes, by_start):
            by_start[edit.start] = edit
        edits = self._polish_turns(message, sorted(by_start.values()))
        edits = [edit for edit in edits if edit.replacement != edit.original]
        # A doubtful word that got a capital is now an edit, and still offers its guesses.
        changed = {edit.end for edit in edits if edit.stage == _DOUBT}
        edits = [e._replace(stage="prose") if e.stage in (_DOUBT, _OPENING) else e for e in edits]
        return edits, [doubt for doubt in doubts if doubt.end not in changed]

    def _polish_turns(self, message: Message, edits: list[Edit]) -> list[Edit]:
        """Polish each message of a chat by itself, and leave the labels between them."""
        starts = [edit.start for edit in edits]
        polished: list[Edit] = []
        done = 0
        for start, end in turns(message, self._casing, self._language):
            first, stop = bisect_left(starts, start), bisect_left(starts, end)
            polished += edits[done:first]
            done = stop
            # One of the user's phrases may reach across a label's colon.
            if polished and polished[-1].end > start:
                start = polished[-1].end
            turn = self._read(message, message.text[start:end])
            inside = [shifted(edit, -start) for edit in edits[first:stop]]
            polished += (shifted(edit, start) for edit in self._polish_turn(turn, inside))
        return polished

    def _polish_turn(self, message: Message, edits: list[Edit]) -> list[Edit]:
        text = message.text
        message = self._read(message, apply(text, edits))
        edits = merge(text, edits, self._interjections.spell_out(message), self._amend)
        if not self._language.punctuated:
            return edits
        message = self._read(message, self._interjections.masked(apply(text, edits)))
        later = self._punctuate(message, is_careful(text, self._language))
        return merge(text, edits, later, self._amend)

    def _read(self, message: Message, text: str) -> Message:
        return message if text == message.text else self._tokenizer(text)

    def _punctuate(self, message: Message, careful: bool) -> Iterator[Edit]:
        """The capitals and closing marks of a message, in order."""
        keys = [context_key(token) for token in message.tokens]
        for run in self._sentences.split(message, careful):
            is_sentence = not (
                is_list_item(message, run) or is_name_or_time(message, run, self._casing)
            )
            sentences = self._separate(message, keys, run) if is_sentence and not careful else [run]
            for sentence in sentences:
                yield from self._capitals(message, keys, sentence, careful)
                if is_sentence and (mark := self._marks.close(message, keys, sentence)):
                    yield mark

    def _separate(self, message: Message, keys: list[str], run: Sentence) -> list[Sentence]:
        breaks = self._run_ons.breaks(message, keys, range(run.first, run.stop))
        return [
            Sentence(first, stop, is_new=run.is_new or first > run.first)
            for first, stop in pairwise([run.first, *breaks, run.stop])
        ]

    def _capitals(
        self, message: Message, keys: list[str], sentence: Sentence, careful: bool
    ) -> Iterator[Edit]:
        for i, text, confidence, opens in self._casing.recase(message, keys, sentence, careful):
            start, end = message.span(i, i + 1)
            stage = _OPENING if opens else "prose"
            yield Edit(start, end, message.tokens[i], text, stage, confidence)

    def _amend(self, edit: Edit, new: Edit, at: int) -> Edit:
        """An edit with a later one made at a place in its replacement, and in its alternatives."""
        adds_capital = new.original.islower() and new.replacement == capitalised(new.original)
        if edit.stage == _KEPT or (edit.stage == "user" and not adds_capital):
            return edit
        guesses = list(edit.alternatives)
        if at == 0 and not new.original.islower():
            guesses = [guess._replace(text=self._quietened(guess.text)) for guess in guesses]
        if at == 0 and new.stage == _OPENING:
            guesses = [guess._replace(text=capitalised(guess.text)) for guess in guesses]
        before, after = edit.replacement[:at], edit.replacement[at + len(new.original) :]
        replacement = before + new.replacement + after
        return edit._replace(replacement=replacement, alternatives=tuple(guesses))

    def _quietened(self, text: str) -> str:
        return " ".join(self._casing.usual(word)[0] for word in text.split(" "))


def _user_edits(message: Message, changes: Sequence[Change], edits: dict[int, Edit]) -> list[Edit]:
    """The user's entries, with the user's own capitals even where the message was shouted."""
    found = []
    for change in changes:
        if change.stage == "user":
            start, end = message.span(change.first, change.stop)
            typed = message.text[start:end]
            stage = "user" if change.text else _KEPT
            edit = edits.get(start) or Edit(start, end, typed, typed, stage, 1.0)
            if change.text and edit.replacement.isupper():
                edit = edit._replace(replacement=change.text)
            found.append(edit)
    return found
