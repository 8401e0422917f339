"""The faults of a table of glosses, for `phrases check`."""

from collections.abc import Callable, Iterator
from pathlib import Path

from hybridnorm.glosses import (
    AND,
    EMOJI,
    SET,
    SET_NAME,
    TERM,
    UNLESS,
    GlossRow,
    form_key,
    read_glosses,
    split_list,
)
from hybridnorm.text.edits import TOPICS
from hybridnorm.text.tokens import Tokenizer, is_word

# A meaning must fit beside its term on a phone.
LONGEST_MEANING = 80


def gloss_faults(
    path: Path, tokenizer: Tokenizer, is_obscene: Callable[[str], bool]
) -> Iterator[tuple[str, str]]:
    """The place and description of each fault. A file that is no such table raises UserError."""
    sets: set[str] = set()
    # The line after which a form can have no further sense.
    lines: dict[str, int] = {}
    for row in read_glosses(path):
        faults = []
        if row.term.startswith(SET):
            keys = [row.term]
            if not row.forms and not row.cues:
                faults.append(f"the set {row.term} needs its words under forms")
        else:
            keys = [form_key(form, tokenizer) for form in row.spellings]
            faults += _term_faults(row, tokenizer, is_obscene)
        faults += _cue_faults(row)
        for name in SET_NAME.findall(f"{row.forms} {row.cues}"):
            if name not in sets:
                faults.append(f"{name} is a set that no row defines above this one")
        for key in keys:
            if lines.get(key, row.line) != row.line:
                faults.append(f"{key!r} is a duplicate of line {lines[key]}")
            elif not row.cues:
                lines[key] = row.line
        sets.add(row.term)
        for fault in faults:
            yield f"{path}, line {row.line}", fault


def _term_faults(
    row: GlossRow, tokenizer: Tokenizer, is_obscene: Callable[[str], bool]
) -> Iterator[str]:
    for form in row.spellings:
        words = tokenizer(EMOJI.sub(" x ", form)).tokens
        if not words or not all(map(is_word, words)) or form != " ".join(form.split()):
            yield f"{form!r} can never match: a term is words or emoji, with single spaces"
    if not row.meaning:
        yield f"{row.term!r} has no meaning"
    elif len(row.meaning) > LONGEST_MEANING:
        yield f"the meaning of {row.term!r} is over {LONGEST_MEANING} characters"
    if any(map(is_obscene, tokenizer(row.meaning).tokens)):
        yield f"the meaning of {row.term!r} has an obscenity"
    if row.topic and row.topic not in TOPICS:
        yield f"the topic {row.topic!r} is not one of {', '.join(TOPICS)}"


def _cue_faults(row: GlossRow) -> Iterator[str]:
    for cue in split_list(row.cues):
        parts = [part.split() for part in cue.removeprefix(UNLESS).split(AND)]
        # One plain word is more likely a cue that lacks its term than a word to look for nearby.
        if cue.isalpha() or any(len(words) != 1 and words.count(TERM) != 1 for words in parts):
            yield f"the cue {cue!r} needs one {TERM}, between spaces, in the place of the term"
