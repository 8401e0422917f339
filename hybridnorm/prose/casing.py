"""Capitals, from how often people give one to a word beside its neighbours."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from hybridnorm.prose.sentences import chance
from hybridnorm.text.tokens import capitalised, fold, is_word

# Tenths of log-odds, like the counts. A word gets its capital above LIKELY, but where the writer
# took care over capitals and gave it none, only above _SURE.
LIKELY, _SURE = 5, 30
# What a place among the names of rules/ adds, and the odds below which a word is an ordinary one.
_LISTED, ORDINARY = 20, -15
# Capitals on an unknown word this short, or on a lone one, may be an acronym or a keyword (STOP).
_ACRONYM = 4
_SCRAMBLED = re.compile(r".*[a-z][A-Z].*[a-z][A-Z].*|[A-Z]{2}[a-z]{2,}|[a-z][A-Z]{3,}")
# The surest sign of a writer who does not bother with capitals.
has_small_i = re.compile(r"(?<!\S)i[ '’]").search
_FIRST_LETTER = re.compile(r"[^\W_]").search
_CLOSED = re.compile(r"[.!?…][\s\"'”’»)\]]*\Z").search
_HAS_DIGIT = re.compile(r"\d").search


def is_careful(text: str) -> bool:
    """Whether the writer opened with a capital and closed with a mark."""
    first = _FIRST_LETTER(text)
    opened = first and not first[0].islower()
    return bool(opened and _CLOSED(text.rstrip()[-8:]) and not has_small_i(text))


class Casing:
    def __init__(self, usage: Mapping[str, Any], spellings: Mapping[str, str]) -> None:
        self._plain = frozenset(usage.get("plain", "").split())
        # For each word: its spelling, the odds of it, and what each left and right neighbour adds.
        self._cased = {fold(row[0]): row for row in usage.get("cased", ())}
        for key, spelling in spellings.items():
            counted, odds, left, right = self._cased.get(key) or ("", _SURE, {}, {})
            if not spelling.islower() and key not in self._plain:
                self._cased[key] = (spelling, odds + _LISTED, left, right)
            elif counted:
                # Listed in lower case (ok), so it gets no capitals, though it may keep them.
                self._cased[key] = (counted, min(odds, 0), {}, {})

    def recase(
        self, tokens: list[str], keys: list[str], fresh: bool, careful: bool
    ) -> Iterator[tuple[int, str, float, bool]]:
        """Each word of a sentence to change: index, text, confidence, whether it is the first."""
        loud, cased = self._loud(tokens, keys, careful), self._cased
        opening = next((i for i, token in enumerate(tokens) if _is_content(token)), -1)
        for i, key in enumerate(keys):
            opens = fresh and i == opening
            if not (opens or key in cased or i in loud or "'" in key):
                continue
            token = text = tokens[i]
            if not (key and is_word(token)) or _HAS_DIGIT(token):
                continue
            confidence = 1.0
            if i in loud or token.islower():
                least = _SURE if careful and i not in loud else LIKELY
                left, right = keys[i - 1] if i else "", "".join(keys[i + 1 : i + 2])
                text, confidence = self.usual(token, left, right, least)
            if opens and text.islower():
                text, confidence = capitalised(text), 1.0
            if text != token:
                yield i, text, confidence, opens

    def usual(
        self, word: str, left: str = "", right: str = "", least: int = LIKELY
    ) -> tuple[str, float]:
        """A word as it is usually written between two others, and the chance of that."""
        key = fold(word)
        if key not in self._cased:
            if key.endswith("'s") and key[:-2] in self._cased:
                stem, confidence = self.usual(word[:-2], left, "", least)
                return stem + word[-2:].lower(), confidence
            return word.lower(), 1.0
        spelling, odds, lefts, rights = self._cased[key]
        odds += lefts.get(left, 0) + rights.get(right, 0)
        if odds < least:
            return word.lower(), round(chance(-odds / 10), 3)
        return spelling.replace("'", "’") if "’" in word else spelling, round(chance(odds / 10), 3)

    def _loud(self, tokens: list[str], keys: list[str], careful: bool) -> set[int]:
        """The words whose capitals are shouting or play, and no part of their spelling."""
        runs: list[list[int]] = [[]]
        for i, token in enumerate(tokens):
            if token.islower() or (token[1:].islower() and token[0].isupper()):
                if is_word(token):
                    runs.append([])
            elif keys[i].islower() and is_word(token) and not _HAS_DIGIT(token):
                runs[-1].append(i)
        # Each quiet word began a run. A few of them do not break up a shouted sentence.
        alone, odd = len(runs) == 1, [i for run in runs for i in run]
        if len(odd) >= 2 * (len(runs) - 1):
            runs = [odd]
        loud: set[int] = set()
        for run in filter(None, runs):
            plain = [i for i in run if len(keys[i]) > 1 and self._is_ordinary(keys[i])]
            if len(plain) > 1 or (plain and alone and tokens[plain[0]].isupper()):
                loud.update(i for i in run if self._may_even(tokens[i], keys[i]))
                continue
            for i in plain:
                stressed = tokens[i].isupper() and len(keys[i]) > _ACRONYM and not careful
                if stressed or _SCRAMBLED.fullmatch(tokens[i]):
                    loud.add(i)
        return loud

    def _is_ordinary(self, key: str) -> bool:
        return self._cased[key][1] < ORDINARY if key in self._cased else key in self._plain

    def _may_even(self, token: str, key: str) -> bool:
        """Inside shouting, all but what may be an acronym or a brand that nobody counted."""
        if key in self._cased:
            return token != self._cased[key][0] or self._is_ordinary(key) or len(key) == 1
        return key in self._plain or (token.isupper() and len(key) > _ACRONYM)


def _is_content(token: str) -> bool:
    """False for the quotes, emoji and tags that may stand before a sentence's first word."""
    return token[0].isalnum() or token in ",;:" or (token[0] in "@#$£€%/\\-`{_" and len(token) > 1)
