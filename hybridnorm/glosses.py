"""Explaining slang that is a word in its own right, from the table rules/<lang>/glosses.tsv."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hybridnorm.errors import UserError
from hybridnorm.text.edits import Gloss
from hybridnorm.text.tokens import LONGEST_WORD, Message, Tokenizer, fold, is_word

GLOSSES = "glosses.tsv"
COLUMNS = ["term", "meaning", "forms", "cues"]

# The notation of cues: the term's place, the edge of a clause, the mark of a named set of words,
# and the cue that sure slang anywhere in the message meets.
TERM, EDGE, SET, OTHER_SLANG = "_", ".", "@", "slang"

# The most words that a cue may ask for on either side of its term.
LONGEST_CUE = 4

_STRETCHED = re.compile(r"([^\W\d])\1{2,}")


class Row(NamedTuple):
    line: int
    term: str
    meaning: str = ""
    # Inflections and other spellings of the term, with commas between them.
    forms: str = ""
    # The contexts in which the term is slang, with commas between them; none if it always is.
    cues: str = ""

    @property
    def spellings(self) -> list[str]:
        return [self.term, *split_list(self.forms)]


def read_glosses(path: Path) -> list[Row]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as lines:
            table = list(csv.reader(lines, delimiter="\t", strict=True))
    except (UnicodeDecodeError, csv.Error) as error:
        raise UserError(f"{path} is not a tab-separated table in UTF-8: {error}") from error
    rows = []
    for line, cells in enumerate(table, 1):
        if any(cells[len(COLUMNS) :]):
            raise UserError(f"{path}, line {line}: a row has at most {len(COLUMNS)} cells")
        if any(cells):
            rows.append(Row(line, *map(str.strip, cells[: len(COLUMNS)])))
    if not rows or [cell.lower() for cell in rows[0][1:]] != COLUMNS:
        raise UserError(f"{path} must start with {', '.join(COLUMNS)}, with tabs between them")
    return rows[1:]


def split_list(cell: str) -> list[str]:
    return [item.strip() for item in cell.split(",") if item.strip()] if cell else []


def gloss_key(text: str) -> str:
    """The form under which slang is matched. People leave out apostrophes, so it has none."""
    return fold(text).replace("'", "")


def form_key(form: str, tokenizer: Tokenizer) -> str:
    """The key of a form in the table, with a space wherever a message's words would have one."""
    if "'" in form or "’" in form:  # j'ai is two words, and it's is one
        form = " ".join(tokenizer(form).tokens)
    return gloss_key(form)


class _Match(NamedTuple):
    first: int
    stop: int
    row: Row
    # The keys of the words of its clause, on either side.
    before: list[str]
    after: list[str]


class Glossary:
    """Finds the terms of one table in messages. A missing table has no terms."""

    def __init__(self, path: Path, tokenizer: Tokenizer) -> None:
        self._spaced = tokenizer.language.spaced
        self._rows: dict[str, Row] = {}
        self._sets: dict[str, list[str]] = {}
        for row in read_glosses(path) if path.is_file() else []:
            if row.term.startswith(SET):
                self._sets[row.term] = split_list(gloss_key(row.forms))
            else:
                for form in row.spellings:
                    self._rows[form_key(form, tokenizer)] = row
        # Every start of a form, and for each form a token without which a message cannot hold it.
        self._prefixes = set(self._rows)
        self._triggers: set[str] = set()
        for form in self._rows:
            if self._spaced:
                self._triggers.add(max(form.split(" "), key=len))
                while form := form.rpartition(" ")[0]:
                    self._prefixes.add(form)
            else:
                # The segmenter may cut a form anywhere.
                self._prefixes.update(form[:end] for end in range(1, len(form)))
        if not self._spaced:
            self._triggers = self._prefixes
        self._cached_key = lru_cache(maxsize=20_000)(self._key)

    def find(self, message: Message) -> list[Gloss]:
        """The slang in a message, in order and without overlaps."""
        keys = [self._cached_key(t) if len(t) <= LONGEST_WORD else "" for t in message.tokens]
        if self._triggers.isdisjoint(keys):
            return []
        matches = [
            match
            for clause in self._clauses(message, keys)
            for match in self._matches(keys, clause)
            if not _is_name(message, match)
        ]
        has_slang = any(not match.row.cues for match in matches)
        glosses, done = [], 0
        for match in matches:
            if match.first >= done and self._is_slang(match, has_slang):
                start, end = message.span(match.first, match.stop)
                glosses.append(Gloss(start, end, message.text[start:end], match.row.meaning))
                done = match.stop
        return glosses

    def _key(self, token: str) -> str:
        """A word's key, unstretched if that makes it slang; "" for marks, links, code and so on."""
        if not is_word(token):
            return ""
        key = gloss_key(token)
        for letters in (r"\1\1", r"\1"):
            if (shorter := _STRETCHED.sub(letters, key)) in self._triggers:
                return shorter
        return key

    def _clauses(self, message: Message, keys: list[str]) -> Iterator[range]:
        """The runs of words. Where words have no spaces between them, a space ends a clause."""
        first = 0
        for i, (key, gap) in enumerate(zip(keys, message.gaps, strict=False)):
            if not key:
                yield range(first, i)
                first = i + 1
            elif "\n" in gap or (gap and not self._spaced):
                yield range(first, i)
                first = i
        yield range(first, len(keys))

    def _matches(self, keys: list[str], clause: range) -> Iterator[_Match]:
        """Every form in a clause, from left to right, and the longest first."""
        space = " " if self._spaced else ""
        for first in clause:
            found = []
            form, stop = keys[first], first + 1
            while form in self._prefixes:
                if form in self._rows:
                    before = keys[max(clause.start, first - LONGEST_CUE) : first]
                    after = keys[stop : min(clause.stop, stop + LONGEST_CUE)]
                    found.append(_Match(first, stop, self._rows[form], before, after))
                if stop == clause.stop:
                    break
                form, stop = form + space + keys[stop], stop + 1
            yield from reversed(found)

    def _is_slang(self, match: _Match, has_slang: bool) -> bool:
        cues = split_list(gloss_key(match.row.cues))
        if not cues or (has_slang and OTHER_SLANG in cues):
            return True
        for cue in cues:
            left, term, right = cue.partition(TERM)
            fits_before = self._fits(left.split()[::-1], match.before[::-1])
            if term and fits_before and self._fits(right.split(), match.after):
                return True
        return False

    def _fits(self, slots: Sequence[str], words: Sequence[str]) -> bool:
        """Whether the words on one side of a term, nearest first, are those that a cue asks for."""
        words = [*words, EDGE]
        return len(slots) <= len(words) and all(
            any(word in self._sets.get(choice, [choice]) for choice in slot.split("/"))
            for slot, word in zip(slots, words, strict=False)
        )


def _is_name(message: Message, match: _Match) -> bool:
    """Whether it has a capital inside a sentence, and none in the table: Stan, Mid Valley."""
    token = message.tokens[match.first]
    has_capital = len(token) > 1 and token.istitle()
    return has_capital and match.row.term.islower() and not message.starts_sentence(match.first)
