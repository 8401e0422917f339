"""The training sentences of rules/<lang>/sentences/, with their marks read and their slots filled.

`[typed|standard]` marks what must change, and `<given>` is a slot. All the rest must stay.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from hybridnorm.io.text import read_text
from hybridnorm.model import Model
from hybridnorm.phrasebook.tables import scan_table
from hybridnorm.text.tokens import Tokenizer, is_word, phrase_key
from hybridnorm.training.labelled import unchanged
from hybridnorm.training.synthetic.fillers import SLOTS, Fillers
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.variants import acronyms

_MARKUP = re.compile(rf"\[([^\[\]|]+)\|([^\[\]|]+)\]|<({'|'.join(SLOTS)})>")
_KINDS: dict[str | None, str] = dict.fromkeys(("given", "surname", "name", "username"), "person")
_KINDS |= dict.fromkeys(("company", "term"), "term")


def read_sentences(rules: Path | None) -> Iterator[str]:
    for path in sorted(rules.glob("sentences/*.txt")) if rules else ():
        lines = map(str.strip, read_text(path).split("\n"))
        yield from (line for line in lines if line and not line.startswith("# "))


def rule_examples(rules: Path | None, model: Model) -> Iterator[Line]:
    """The example of each row that has one, and each acronym as a whole message."""
    direct = rules / "direct.tsv" if rules else None
    rows = scan_table(direct, model.language.code) if direct and direct.exists() else ()
    examples = [(example, entry.sms, entry.standard) for _, entry, example in rows if example]  # type: ignore[union-attr]
    examples += ((form, form, reading) for form, reading in acronyms(model) if len(form) > 2)
    for text, form, reading in examples:
        labelled = unchanged(model.tokenizer(text))
        for i, key in enumerate(labelled.keys):
            if key == form:
                labelled.labels[i] = phrase_key(reading)
            elif key in model.rules.direct:
                labelled.labels[i] = None
        yield Line(labelled)


def has_slot(sentence: str) -> bool:
    return any(match[3] for match in _MARKUP.finditer(sentence))


def fill(sentence: str, fillers: Fillers, tokenizer: Tokenizer) -> Line:
    text, done = "", 0
    # Where each mark and slot stands in the text, with a mark's standard form or a slot's name.
    spans: list[tuple[int, int, str | None, str | None]] = []
    for match in _MARKUP.finditer(sentence):
        typed, standard, slot = match.groups()
        text += sentence[done : match.start()]
        piece = fillers.fill(slot) if slot else typed
        spans.append((len(text), len(text) + len(piece), standard, slot))
        text, done = text + piece, match.end()
    labelled = unchanged(tokenizer(text + sentence[done:]))
    filled: dict[int, str | None] = {}
    for start, end, standard, slot in spans:
        tokens = labelled.message.touched(start, end)
        labels: list[str | None] = [None] * len(tokens)
        if standard is None:
            filled.update(dict.fromkeys(tokens, slot))
            continue
        is_whole = labelled.message.span(tokens.start, tokens.stop) == (start, end)
        if is_whole and is_word(labelled.keys[tokens.start]):
            labels = [phrase_key(standard), *[""] * (len(tokens) - 1)]
        labelled.labels[tokens.start : tokens.stop] = labels
    kinds = {i: _KINDS.get(slot, "kept") for i, slot in filled.items()}
    return Line(labelled, {i: kinds[i] if labelled.keys[i].isalpha() else "kept" for i in kinds})
