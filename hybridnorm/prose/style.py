"""The prose style: further edits to what the minimal style wrote, as edits of the input."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hybridnorm.glosses import GLOSSES, Glossary
from hybridnorm.model import Model
from hybridnorm.paths import DATA, RULES
from hybridnorm.prose.casing import OPENING, Casing
from hybridnorm.prose.interjections import MASK, Interjections
from hybridnorm.prose.lines import LineSpan, lines
from hybridnorm.prose.marks import follows_stop, missing_marks
from hybridnorm.prose.merge import merge
from hybridnorm.prose.quantities import keeps_quantities
from hybridnorm.prose.tagger import TAGGER, Tagger, tagger_key
from hybridnorm.text.changes import Change
from hybridnorm.text.edits import Edit, apply
from hybridnorm.text.tokens import Message, capitalised, is_word

# Stages that last only while the edits are worked out.
_KEPT, _DOUBT = "kept", "doubt"


class Prose:
    def __init__(self, model: Model) -> None:
        self._model, language = model, model.language
        self._tagger = Tagger(DATA / language.code / TAGGER)
        self._casing = Casing(model, self._tagger)
        self._glossary = Glossary(RULES / language.code / GLOSSES, model.tokenizer)
        self._interjections = Interjections(model.rules.prose, language.punctuated)

    def polish(
        self, message: Message, changes: Sequence[Change], edits: list[Edit], doubts: list[Edit]
    ) -> tuple[list[Edit], list[Edit]]:
        """The edits and doubts of the prose style, from those of the minimal style."""
        text, interjections = message.text, self._interjections
        masked = interjections.masked(text)
        by_start = {edit.start: edit for edit in edits if masked[edit.start] != MASK}
        # Doubts and the user's entries ride along as edits, so that they keep their place.
        for doubt in doubts:
            by_start[doubt.start] = doubt._replace(stage=_DOUBT)
        for edit in _user_edits(message, changes, by_start):
            by_start[edit.start] = edit
        edits = sorted(by_start.values())

        def punctuate(written: Message) -> Iterator[Edit]:
            return self._punctuate(written, _texting_forms(edits))

        # Each step reads what the one before it wrote.
        for step in (interjections.name_emoticons, punctuate, interjections.spell_out):
            if (written := interjections.masked(apply(text, edits))) != message.text:
                message = self._model.tokenizer(written)
            later = (edit for edit in step(message) if keeps_quantities(message, edit, self._model))
            edits = merge(text, edits, later, self._amend)
        edits = [edit for edit in edits if edit.replacement != edit.original]
        # A doubtful word that got a capital is now an edit, and still offers its guesses.
        changed = {edit.end for edit in edits if edit.stage == _DOUBT}
        edits = [e._replace(stage="prose") if e.stage in (_DOUBT, OPENING) else e for e in edits]
        return edits, [doubt for doubt in doubts if doubt.end not in changed]

    def _punctuate(self, message: Message, texted: list[int]) -> Iterator[Edit]:
        if not self._model.language.punctuated:
            return
        # With a capital, slang would pass for a name: my ed.
        slang = {gloss.start for gloss in self._glossary.find(message) if gloss.original.islower()}
        for line in lines(message, self._casing, texted):
            for edit in sorted(self._punctuate_line(message, line)):
                if not (edit.start in slang and edit.original and edit.stage != OPENING):
                    yield edit

    def _punctuate_line(self, message: Message, line: LineSpan) -> Iterator[Edit]:
        places = range(line.first, line.stop)
        keys = [tagger_key(message.tokens[i]) for i in places]
        found = self._tagger.tag(keys, list(map(self._casing.entry, keys)))
        tags = dict(zip(places, found, strict=True))
        starts = {i for i in places[1:] if follows_stop(message, line, tags, i)}
        if line.takes_marks:
            for place, mark in missing_marks(message, line, tags, self._model.language):
                yield mark
                if mark.replacement != ",":
                    starts.add(place)
        for first, stop in pairwise(sorted({line.first, *starts, line.stop})):
            opens = line.opens_sentence or first > line.first
            yield from self._casing.recase(
                message, range(first, stop), tags, opens, line.is_careful
            )

    def _amend(self, edit: Edit, new: Edit, at: int) -> Edit:
        """An edit with a later one made at a place in its replacement, and in its alternatives."""
        adds_capital = new.original.islower() and new.replacement == capitalised(new.original)
        if edit.stage == _KEPT or (edit.stage == "user" and not (adds_capital and at == 0)):
            return edit
        guesses = list(edit.alternatives)
        if at == 0 and not new.original.islower():
            guesses = [guess._replace(text=self._quietened(guess.text)) for guess in guesses]
        if at == 0 and new.stage == OPENING:
            guesses = [guess._replace(text=capitalised(guess.text)) for guess in guesses]
        before, after = edit.replacement[:at], edit.replacement[at + len(new.original) :]
        replacement = before + new.replacement + after
        return edit._replace(replacement=replacement, alternatives=tuple(guesses))

    def _quietened(self, text: str) -> str:
        return " ".join(map(self._casing.usual, text.split(" ")))


def _texting_forms(edits: list[Edit]) -> list[int]:
    """Where the readings of texting forms start, in the text that the edits give."""
    starts, shift = [], 0
    for edit in edits:
        if edit.stage in ("phrase", "direct"):
            starts.append(edit.start + shift)
        shift += len(edit.replacement) - len(edit.original)
    return starts


def _user_edits(message: Message, changes: Sequence[Change], edits: dict[int, Edit]) -> list[Edit]:
    """The user's entries, with the user's own capitals even where the message was shouted."""
    found: list[Edit] = []
    kept_until = -1
    for change in sorted(change for change in changes if change.stage == "user"):
        start, end = message.span(change.first, change.stop)
        if not change.text:
            # A pattern keeps its words one by one, and no mark may come between them.
            goes_on = change.first == kept_until and "\n" not in message.gaps[change.first]
            if goes_on and is_word(message.tokens[change.first]):
                start = found.pop().start
            kept_until = change.stop
        typed, stage = message.text[start:end], "user" if change.text else _KEPT
        edit = edits.get(start) or Edit(start, end, typed, typed, stage, 1.0)
        if change.text and edit.replacement.isupper():
            edit = edit._replace(replacement=change.text)
        found.append(edit)
    return found
