"""The faults of a table of glosses, for `phrases check`."""

from collections.abc import Callable, Container, Iterator
from pathlib import Path

from hybridnorm.glosses import (
    LONGEST_CUE,
    OTHER_SLANG,
    SET,
    TERM,
    Row,
    form_key,
    read_glosses,
    split_list,
)
from hybridnorm.text.tokens import Tokenizer, is_word

# A meaning must fit beside its term on a phone.
LONGEST_MEANING = 80


def gloss_faults(
    path: Path, tokenizer: Tokenizer, is_obscene: Callable[[str], bool]
) -> Iterator[tuple[str, str]]:
    """The place and description of each fault. A file that is no such table raises UserError."""
    rows = read_glosses(path)
    sets = {row.term for row in rows if row.term.startswith(SET)}
    lines: dict[str, int] = {}
    for row in rows:
        faults = []
        if row.term in sets:
            keys = [row.term]
            if not row.forms:
                faults.append(f"the set {row.term} needs its words under forms")
        else:
            keys = [form_key(form, tokenizer) for form in row.spellings]
            faults += _term_faults(row, tokenizer, is_obscene)
            faults += _cue_faults(row, sets)
        for key in keys:
            if lines.setdefault(key, row.line) != row.line:
                faults.append(f"{key!r} is a duplicate of line {lines[key]}")
        for fault in faults:
            yield f"{path}, line {row.line}", fault


def _term_faults(
    row: Row, tokenizer: Tokenizer, is_obscene: Callable[[str], bool]
) -> Iterator[str]:
    for form in row.spellings:
        words = tokenizer(form).tokens
        if not words or not all(map(is_word, words)) or form != " ".join(form.split()):
            yield f"{form!r} can never match: a term is words with single spaces between them"
    if not row.meaning:
        yield f"{row.term!r} has no meaning"
    elif len(row.meaning) > LONGEST_MEANING:
        yield f"the meaning of {row.term!r} is over {LONGEST_MEANING} characters"
    if any(map(is_obscene, tokenizer(row.meaning).tokens)):
        yield f"the meaning of {row.term!r} has an obscenity"


def _cue_faults(row: Row, sets: Container[str]) -> Iterator[str]:
    for cue in split_list(row.cues):
        if cue == OTHER_SLANG:
            continue
        sides = [side.split() for side in cue.split(TERM)]
        if len(sides) != 2:
            yield f"the cue {cue!r} needs one {TERM} in the place of the term"
        elif max(map(len, sides)) > LONGEST_CUE:
            yield f"the cue {cue!r} has over {LONGEST_CUE} words on one side"
        for choice in cue.replace("/", " ").split():
            if choice.startswith(SET) and choice not in sets:
                yield f"the cue {cue!r} names {choice}, which no row defines"
