"""Explaining slang that is a word in its own right, from the table rules/<lang>/glosses.tsv."""

import csv
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from hybridnorm.errors import UserError
from hybridnorm.text.edits import Gloss
from hybridnorm.text.tokens import LONGEST_WORD, Message, Tokenizer, fold, is_word

GLOSSES = "glosses.tsv"
COLUMNS = ["term", "meaning", "forms", "cues", "topic"]

# The notation of cues, which docs/glosses.md explains.
TERM, SET, AND, UNLESS = "_", "@", "&", "!"
EDGE, ANY_WORD, NUMBER, LOWER_CASE = ".", "*", "#", "a-z"
SET_NAME = re.compile(rf"{SET}\w+")
# How many tokens on either side of a term are near it.
_NEAR = 15

# One emoji, with its repeats and its skin tone.
EMOJI = re.compile(r"([\u2600-\u2bff\U0001f300-\U0001faff])(?:\1|[\ufe0f\U0001f3fb-\U0001f3ff])*+")
_SYMBOL = re.compile(rf"{EMOJI.pattern}|.")
# People leave out apostrophes, but od'd is not odd. An emoji may come with a selector or without.
_LEFT_OUT = re.compile(r"'(?!d$)|\ufe0f")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")


class GlossRow(NamedTuple):
    line: int
    term: str
    meaning: str = ""
    # Inflections and other spellings of the term, with commas between them.
    forms: str = ""
    # The contexts in which the term is slang, with commas between them; none if it always is.
    cues: str = ""
    topic: str = ""

    @property
    def spellings(self) -> list[str]:
        return [self.term, *split_list(self.forms)]


def read_glosses(path: Path) -> list[GlossRow]:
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
            rows.append(GlossRow(line, *map(str.strip, cells[: len(COLUMNS)])))
    header = [cell.lower() for cell in rows[0][1:] if cell] if rows else []
    if header not in (COLUMNS, COLUMNS[:-1]):  # a table needs no topics
        raise UserError(f"{path} must start with {', '.join(COLUMNS)}, with tabs between them")
    return rows[1:]


def split_list(cell: str) -> list[str]:
    return [item.strip() for item in cell.split(",") if item.strip()]


def gloss_key(text: str) -> str:
    """The form under which slang is matched."""
    return _LEFT_OUT.sub("", fold(text))


def form_key(form: str, tokenizer: Tokenizer) -> str:
    """The key of a form in the table, with a space wherever a message's words would have one."""
    if "'" in form or "’" in form or EMOJI.search(form):  # j'ai is two words, and it's is one
        form = " ".join(recut(tokenizer(form), spaced=True).tokens)
    return gloss_key(form)


def recut(message: Message, spaced: bool) -> Message:
    """The message with a token for each emoji, and one for each gap that ends a clause."""
    text = message.text
    if spaced and "\n" not in text and (text.isascii() or not EMOJI.search(text)):
        return message
    pieces: list[str] = []
    for gap, token in zip(message.gaps, message.tokens, strict=False):
        ends_clause = "\n" in gap or (gap and not spaced)
        pieces += ("", gap, "") if ends_clause else (gap,)
        # A link, a speaker's label or code may hold an emoji too, and stays whole.
        if min(token) > "\u2100" and not is_word(token):
            for symbol in _SYMBOL.finditer(token):
                pieces += (symbol[0], "")
            pieces.pop()
        else:
            pieces.append(token)
    return Message(text, [*pieces, message.gaps[-1]])


class _Cue:
    """One context of a term. A slot holds the words and kinds of token that may fill a place."""

    def __init__(self, text: str) -> None:
        self.forbids = text.startswith(UNLESS)
        # Slots by their distance from the term: -1 is just before it, and 1 just after it.
        self._beside: list[tuple[int, frozenset[str]]] = []
        self._near: list[frozenset[str]] = []
        for part in text.removeprefix(UNLESS).split(AND):
            words = part.split()
            if TERM in words:
                places = enumerate(map(_slot, words), -words.index(TERM))
                self._beside += [(distance, slot) for distance, slot in places if distance]
            else:
                self._near += map(_slot, words)

    def is_met(self, keys: list[str], first: int, stop: int, near: set[str]) -> bool:
        for distance, slot in self._beside:
            i = first + distance if distance < 0 else stop - 1 + distance
            key = keys[i] if 0 <= i < len(keys) else EDGE
            if key not in slot and _kind(key) not in slot:
                return False
        return not any(map(near.isdisjoint, self._near))


class Glossary:
    """Finds the terms of one table in messages. A missing table has no terms."""

    def __init__(self, path: Path, tokenizer: Tokenizer) -> None:
        self._space = " " if tokenizer.language.spaced else ""
        # The senses of each form, in the table's order, and the text that each @name stands for.
        self._rows: dict[str, list[GlossRow]] = {}
        self._sets: dict[str, str] = {}
        for row in read_glosses(path) if path.is_file() else []:
            if row.term.startswith(SET):
                self._sets[row.term] = self._expand(row.cues or "/".join(split_list(row.forms)))
            else:
                for form in row.spellings:
                    self._rows.setdefault(form_key(form, tokenizer), []).append(row)
        self._words = set(" ".join(self._rows).split())
        # By letters and not by words, because the Thai segmenter may cut a form anywhere.
        self._prefixes = {form[: end + 1] for form in self._rows for end in range(len(form))}
        self._cached_key = lru_cache(maxsize=20_000)(self._key)
        # Most cues are never needed, so they are parsed on first use.
        self._cues = cache(lambda cell: list(map(_Cue, split_list(self._expand(cell)))))

    def find(self, message: Message) -> list[Gloss]:
        """The slang in a message, in order and without overlaps."""
        cut = recut(message, bool(self._space))
        keys = [self._cached_key(t) if len(t) <= LONGEST_WORD else EDGE for t in cut.tokens]
        case = [LOWER_CASE] if cut.text[1:].islower() else []
        glosses, done = [], 0
        for first, stop, row in self._senses(keys):
            if first < done or _is_name(row, first, cut, message):
                continue
            near = {*keys[max(first - _NEAR, 0) : first], *keys[stop : stop + _NEAR], *case}
            cues = self._cues(row.cues)
            met = [cue for cue in cues if cue.is_met(keys, first, stop, near)]
            needs_cue = not all(cue.forbids for cue in cues)
            if (met or not needs_cue) and not any(cue.forbids for cue in met):
                start, end = cut.span(first, stop)
                glosses.append(Gloss(start, end, cut.text[start:end], row.meaning, row.topic))
                done = stop
        return glosses

    def _key(self, token: str) -> str:
        """A word's key, unstretched if that makes it slang; EDGE for marks, links and code."""
        if emoji := EMOJI.fullmatch(token):
            return emoji[1]
        if not is_word(token):
            return NUMBER if token[-1].isdigit() and token[0] in "0123456789$£€" else EDGE
        key = gloss_key(token)
        for letters in (r"\1\1", r"\1"):
            if (shorter := _STRETCHED.sub(letters, key)) in self._words:
                return shorter
        return key

    def _senses(self, keys: list[str]) -> Iterator[tuple[int, int, GlossRow]]:
        """The rows that keys[first:stop] could be: from left to right, and the longest first."""
        for first, form in enumerate(keys):
            forms: list[str] = []
            while form in self._prefixes:
                forms.append(form)
                stop = first + len(forms)
                form += self._space + (keys[stop] if stop < len(keys) else EDGE)
            while forms:
                stop = first + len(forms)
                for row in self._rows.get(forms.pop(), ()):
                    yield first, stop, row

    def _expand(self, text: str) -> str:
        return SET_NAME.sub(lambda name: self._sets.get(name[0], name[0]), text)


@cache
def _slot(choices: str) -> frozenset[str]:
    return frozenset(map(gloss_key, choices.split("/")))


def _kind(key: str) -> str:
    """What a cue may call a token, apart from its key. An emoji ends a clause, as a mark does."""
    if key[0].isdigit() or key == NUMBER:
        return NUMBER
    return ANY_WORD if key[0].isalpha() else EDGE


def _is_name(row: GlossRow, first: int, cut: Message, message: Message) -> bool:
    """Whether it has a capital inside a sentence, and none in the table: Stan, Mid Valley."""
    if len(cut.tokens[first]) > 1 and cut.tokens[first].istitle() and row.term.islower():
        return not message.starts_sentence(message.touched(*cut.span(first, first + 1))[0])
    return False
