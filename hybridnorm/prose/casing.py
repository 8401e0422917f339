"""Capitals, from how often people give one to a word beside its neighbours."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from hybridnorm.languages import Language
from hybridnorm.prose.odds import chance
from hybridnorm.prose.sentences import Sentence
from hybridnorm.prose.shouting import LONGEST_ACRONYM, is_plain_word, shouted_words
from hybridnorm.text.tokens import Message, capitalised, fold

# The odds from which a word gets its capital; where the writer took care and gave it none, _SURE.
LIKELY, _SURE = 5, 30
# The odds below which a word is an ordinary one and no name.
ORDINARY = -15
# What a place among the names of rules/ adds to the odds.
_LISTED = 20
_FIRST_LETTER = re.compile(r"[^\W_]")
_CLOSED = re.compile(r"[.!?…][\s\"'”’»)\]]*\Z")
_STOP_AND_NUMBER = re.compile(r"\. ?\d")
_WORD_BREAK = re.compile(r"['’\s]")


class Spelling(NamedTuple):
    """A word's spelling with capitals, the odds of it, and what each neighbour adds to them."""

    text: str
    odds: int
    left: Mapping[str, int]
    right: Mapping[str, int]


class Recasing(NamedTuple):
    token: int
    text: str
    confidence: float
    opens_sentence: bool


def is_careful(text: str, language: Language) -> bool:
    """Whether the writer opened with a capital, closed with a mark and was not lazy between."""
    first = _FIRST_LETTER.search(text)
    if not first or first[0].islower() or not _CLOSED.search(text.rstrip()[-8:]):
        return False
    return not lacks_capital(text, language)


def lacks_capital(text: str, language: Language) -> bool:
    """Whether a word that always has a capital is in lower case."""
    lowered = {word.lower() for word in language.capital_words}
    return bool(lowered) and not lowered.isdisjoint(_WORD_BREAK.split(text))


class Casing:
    def __init__(
        self, statistics: Mapping[str, Any], listed: Mapping[str, str], language: Language
    ) -> None:
        """`listed` has the names and words of rules/, each under its folded form."""
        self._endings = language.contractions
        self._plain = frozenset(statistics.get("plain", "").split())
        self._spellings = {fold(row[0]): Spelling(*row) for row in statistics.get("cased", ())}
        # What a left neighbour adds to the odds of a word that was seldom seen beside it.
        self._any_left: Mapping[str, int] = statistics.get("left", {})
        for key, text in listed.items():
            counted = self._spellings.get(key)
            if not text.islower() and key not in self._plain:
                counted = counted or Spelling(text, _SURE, {}, {})
                self._spellings[key] = counted._replace(text=text, odds=counted.odds + _LISTED)
            elif counted:
                # Listed in lower case (ok), so it gets no capitals, though it may keep them.
                self._spellings[key] = Spelling(counted.text, min(counted.odds, 0), {}, {})

    def recase(
        self, message: Message, keys: Sequence[str], sentence: Sentence, careful: bool
    ) -> Iterator[Recasing]:
        """Each word of a sentence whose case should change."""
        first, stop = sentence.first, sentence.stop
        tokens, keys = message.tokens[first:stop], keys[first:stop]
        shouted = shouted_words(tokens, keys, self.is_ordinary, careful)
        opening = next((i for i, token in enumerate(tokens) if _is_content(token)), None)
        neighbours = ["", *keys, ""]
        for i, (token, key) in enumerate(zip(tokens, keys, strict=True)):
            opens = sentence.is_new and i == opening
            may_change = opens or i in shouted or key in self._spellings or "'" in key
            if not (may_change and key and is_plain_word(token)):
                continue
            text, confidence = token, 1.0
            left, right = neighbours[i], neighbours[i + 2]
            if i in shouted and not self._may_be_acronym(token, key):
                text, confidence = self.usual(token, left, right)
            elif token.islower():
                text, confidence = self.usual(token, left, right, _SURE if careful else LIKELY)
                # A stop before a number marks an abbreviation (ca. 1600), and an acronym has none.
                if len(text) > 1 and text.isupper() and _is_before_number(message, first + i):
                    text = token
            if opens and text.islower():
                text, confidence = capitalised(text), 1.0
            if text != token:
                yield Recasing(first + i, text, confidence, opens)

    def usual(
        self, word: str, left: str = "", right: str = "", least: int = LIKELY
    ) -> tuple[str, float]:
        """A word as it is usually written between two others, and the chance of that."""
        key = fold(word)
        spelling = self._spellings.get(key)
        if spelling is None:
            # A name keeps its capital before an ending that any word may take: London's.
            stem = key.rpartition("'")[0]
            if stem in self._spellings and key.endswith(self._endings):
                text, confidence = self.usual(word[: len(stem)], left, "", least)
                return text + word[len(stem) :].lower(), confidence
            return word.lower(), 1.0
        odds = spelling.odds + spelling.right.get(right, 0)
        odds += spelling.left.get(left, self._any_left.get(left, 0))
        if odds < least:
            return word.lower(), round(chance(-odds), 3)
        text = spelling.text.replace("'", "’") if "’" in word else spelling.text
        return text, round(chance(odds), 3)

    def is_ordinary(self, key: str) -> bool:
        """Whether a word is known, and seldom has a capital inside a sentence."""
        spelling = self._spellings.get(key)
        return spelling.odds < ORDINARY if spelling else key in self._plain

    def is_name(self, token: str) -> bool:
        """Whether a word is usually written as a name, or is unknown and typed as one."""
        spelling = self._spellings.get(fold(token))
        if spelling:
            return spelling.odds >= LIKELY and not spelling.text.isupper()
        return token.istitle() and fold(token) not in self._plain

    def _may_be_acronym(self, token: str, key: str) -> bool:
        """Whether a word amid shouting may be an acronym, or a brand that nobody counted."""
        if spelling := self._spellings.get(key):
            return token == spelling.text and len(key) > 1 and not self.is_ordinary(key)
        is_long = token.isupper() and len(key) > LONGEST_ACRONYM
        return key not in self._plain and not is_long


def _is_before_number(message: Message, i: int) -> bool:
    return bool(_STOP_AND_NUMBER.match(message.text, message.span(i, i + 1)[1]))


def _is_content(token: str) -> bool:
    """False for the quotes, emoji and tags that may stand before a sentence's first word."""
    return token[0].isalnum() or token in ",;:" or (token[0] in "@#$£€%/\\-`{_" and len(token) > 1)
