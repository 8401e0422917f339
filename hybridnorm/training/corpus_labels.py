"""The labels of rules/<lang>/labels/, which say what must change in some lines of the corpora.

The lines themselves are not ours to publish, so a row names its line by a checksum. Its changes
read `teh>the; 2#2>to; gg>?`, where #2 picks the second `2` and ? says that the answer is unknown.
"""

from collections.abc import Iterator
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.io.text import read_text
from hybridnorm.text.tokens import Message, Tokenizer, is_word, join, phrase_key
from hybridnorm.training.corpus import KINDS, corpus_files, fingerprint, read_lines
from hybridnorm.training.labelled import Labelled, unchanged

_MOST_UNMATCHED = 0.02


def labelled_lines(corpora: Path | None, rules: Path, tokenizer: Tokenizer) -> Iterator[Labelled]:
    for kind in KINDS:
        for path in corpus_files(corpora, kind):
            rows = _read_rows(rules / "labels" / f"{kind}-{path.name.partition('.')[0]}.tsv")
            labels = len(rows)
            for text in read_lines(path) if rows else ():
                changes = rows.pop(fingerprint(text), None)
                if changes is not None:
                    yield with_changes(tokenizer(text), changes, tokenizer)
            # Another edition of a corpus would otherwise silently give another model.
            if len(rows) > _MOST_UNMATCHED * labels:
                raise UserError(
                    f"{len(rows):,} of the {labels:,} labels for {path} match none of its lines; "
                    "use the edition of that corpus that NOTICE names"
                )


def _read_rows(path: Path) -> dict[int, str]:
    lines = read_text(path).splitlines() if path.exists() else []
    rows = (line.partition("\t") for line in lines if line and not line.startswith("# "))
    return {int(checksum, 16): changes for checksum, _, changes in rows}


def with_changes(message: Message, changes: str, tokenizer: Tokenizer) -> Labelled:
    """Every word that the changes do not name is labelled as correct."""
    labelled = unchanged(message)
    for change in filter(None, changes.split("; ")):
        typed, _, standard = change.partition(">")
        typed, _, number = typed.partition("#")
        places = _places(tokenizer(typed).keys, labelled.keys)
        if number:
            places = places[int(number) - 1 : int(number)]
        for first, stop in places:
            labels: list[str | None] = [None] * (stop - first)
            if standard != "?" and all(map(is_word, labelled.keys[first:stop])):
                label = join(phrase_key(standard).split(" "), tokenizer.language)
                labels = [label, *[""] * (stop - first - 1)]
            labelled.labels[first:stop] = labels
    return labelled


def _places(run: list[str], keys: list[str]) -> list[tuple[int, int]]:
    spans = ((first, first + len(run)) for first in range(len(keys)))
    return [(first, stop) for first, stop in spans if keys[first:stop] == run]
