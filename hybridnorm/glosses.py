"""Explaining slang that is a word in its own right, from the table rules/<lang>/glosses.tsv."""

import csv
import re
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
EDGE, ANY_WORD, NUMBER, SURE_SLANG, LOWER_CASE = ".", "*", "#", "slang", "a-z"

# How many tokens on either side of a term are near it.
_NEAR = 15

# One emoji, with its repeats and its skin tone.
EMOJI = re.compile(r"([\u2600-\u2bff\U0001f300-\U0001faff])(?:\1|[\ufe0f\U0001f3fb-\U0001f3ff])*+")
_SYMBOL = re.compile(rf"{EMOJI.pattern}|.")
# People leave out apostrophes, but od'd is not odd. An emoji may come with a selector or without.
_LEFT_OUT = re.compile(r"'(?!d$)|\ufe0f")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")


class Row(NamedTuple):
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
    header = [cell.lower() for cell in rows[0][1:] if cell] if rows else []
    if header not in (COLUMNS, COLUMNS[:-1]):  # a table needs no topics
        raise UserError(f"{path} must start with {', '.join(COLUMNS)}, with tabs between them")
    return rows[1:]


def split_list(cell: str) -> list[str]:
    return [item.strip() for item in cell.split(",") if item.strip()] if cell else []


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


class _Match(NamedTuple):
    first: int
    stop: int
    # The senses of the form, in the table's order.
    rows: list[Row]


class _Cue(NamedTuple):
    """A parsed cue. A slot holds the words, and kinds of token, that may stand in one place."""

    forbids: bool
    # Slots by their distance from the term: -1 is just before it, and 1 just after it.
    beside: list[tuple[int, set[str]]]
    near: list[set[str]]

    def is_met(self, match: _Match, keys: list[str], near: set[str]) -> bool:
        for distance, slot in self.beside:
            i = match.first + distance if distance < 0 else match.stop - 1 + distance
            key = keys[i] if 0 <= i < len(keys) else EDGE
            if key not in slot and _kind(key) not in slot:
                return False
        return not any(map(near.isdisjoint, self.near))


class Glossary:
    """Finds the terms of one table in messages. A missing table has no terms."""

    def __init__(self, path: Path, tokenizer: Tokenizer) -> None:
        self._spaced = tokenizer.language.spaced
        self._rows: dict[str, list[Row]] = {}
        self._sets: dict[str, set[str]] = {}
        self._frames: dict[str, str] = {}
        for row in read_glosses(path) if path.is_file() else []:
            if row.term.startswith(SET) and row.cues:
                self._frames[row.term] = row.cues
            elif row.term.startswith(SET):
                self._sets[row.term] = self._slot(split_list(row.forms))
            else:
                for form in row.spellings:
                    self._rows.setdefault(form_key(form, tokenizer), []).append(row)
        self._words = set(" ".join(self._rows).split())
        self._prefixes = set(self._rows)
        for form in self._rows:
            if self._spaced:
                while form := form.rpartition(" ")[0]:
                    self._prefixes.add(form)
            else:
                # The segmenter may cut a form anywhere.
                self._prefixes.update(form[:end] for end in range(1, len(form)))
        self._cached_key = lru_cache(maxsize=20_000)(self._key)
        # Most cues are never needed, so they are parsed on first use.
        self._cached_cues = cache(self._cues)

    def find(self, message: Message) -> list[Gloss]:
        """The slang in a message, in order and without overlaps."""
        cut = recut(message, self._spaced)
        keys = [self._cached_key(t) if len(t) <= LONGEST_WORD else EDGE for t in cut.tokens]
        matches = self._matches(keys)
        if not matches:
            return []
        matches = [match for match in matches if not _is_name(match, cut, message)]
        sure = {match.first for match in matches if not match.rows[-1].cues}
        case = [LOWER_CASE] if cut.text[1:].islower() else []
        glosses, done = [], 0
        for match in matches:
            first, stop = max(match.first - _NEAR, 0), match.stop + _NEAR
            near = {*keys[first : match.first], *keys[match.stop : stop], *case}
            if not sure.isdisjoint(range(first, stop)):
                near.add(SURE_SLANG)
            if match.first >= done and (row := self._sense(match, keys, near)):
                start, end = cut.span(match.first, match.stop)
                glosses.append(Gloss(start, end, cut.text[start:end], row.meaning, row.topic))
                done = match.stop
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

    def _matches(self, keys: list[str]) -> list[_Match]:
        """Every form in a message, from left to right, and the longest first."""
        space, prefixes = " " if self._spaced else "", self._prefixes
        matches: list[_Match] = []
        for first, form in enumerate(keys):
            stop, place = first + 1, len(matches)
            while form in prefixes:
                if form in self._rows:
                    matches.insert(place, _Match(first, stop, self._rows[form]))
                if stop == len(keys):
                    break
                form, stop = form + space + keys[stop], stop + 1
        return matches

    def _sense(self, match: _Match, keys: list[str], near: set[str]) -> Row | None:
        """The first row that no cue forbids, and that has the cue it needs, if it needs one."""
        for row in match.rows:
            cues = self._cached_cues(row.cues)
            met = [cue for cue in cues if cue.is_met(match, keys, near)]
            needs_cue = not all(cue.forbids for cue in cues)
            if (met or not needs_cue) and not any(cue.forbids for cue in met):
                return row
        return None

    def _cues(self, cell: str) -> list[_Cue]:
        cues = []
        for text in split_list(",".join(self._frames.get(cue, cue) for cue in split_list(cell))):
            cue = _Cue(text.startswith(UNLESS), [], [])
            for part in text.removeprefix(UNLESS).split(AND):
                words = part.split()
                slots = [self._slot(word.split("/")) for word in words]
                if TERM in words:
                    places = enumerate(slots, -words.index(TERM))
                    cue.beside.extend((distance, slot) for distance, slot in places if distance)
                else:
                    cue.near.extend(slots)
            cues.append(cue)
        return cues

    def _slot(self, choices: list[str]) -> set[str]:
        return {key for word in choices for key in self._sets.get(word) or [gloss_key(word)]}


def _kind(key: str) -> str:
    """What a cue may call a token, apart from its key. An emoji ends a clause, as a mark does."""
    if key[0].isdigit() or key == NUMBER:
        return NUMBER
    return ANY_WORD if key[0].isalpha() else EDGE


def _is_name(match: _Match, cut: Message, message: Message) -> bool:
    """Whether it has a capital inside a sentence, and none in the table: Stan, Mid Valley."""
    token = cut.tokens[match.first]
    if len(token) > 1 and token.istitle() and match.rows[0].term.islower():
        return not message.starts_sentence(message.touched(*cut.span(match.first, match.stop))[0])
    return False
