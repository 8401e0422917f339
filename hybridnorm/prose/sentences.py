"""Where sentences start and end, and the mark that closes one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import exp
from typing import Any

from hybridnorm.text.edits import Edit, Suggestion
from hybridnorm.text.tokens import Message, fold

# Stands in for the name of an emoticon, which is no part of the sentence around it.
MASK = "\ue000"
STOPS = ".!?…"
_CLOSERS = frozenset("\"'”’»)]*")
_BULLETS = frozenset("-*•#|")
# Emoji, emoticons and tags, which come after the closing mark.
_TRAILER = re.compile(r"[^\w\s\x00-\u2100]+|[\u200d^]|[:;=]\S+|</?3+|</?[A-Za-z][^<>]*>")
# What a mark can follow without becoming part of it: not a link, a path or a block of code.
_ENDING = re.compile(r"(?!(?i:www\.|mailto:))[\w@#$£€][^\s<>/\\]*|\w+/\w+|[%$€£°]|`[^`]+`")
# A line this long, in careful text, was broken to fit a width.
_WRAPPED = 40
_SHORT = 3
# A question without its mark reads better than a statement with one.
_QUESTION = 0.55


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -30)))


def context_keys(tokens: Sequence[str]) -> list[str]:
    """Tokens as usage counts them: numbers are alike, and so is all else but words and commas."""
    return [fold(t) if t[0].isalpha() or t == "," else "0" * t[0].isdigit() for t in tokens]


def question_cues(keys: Sequence[str]) -> list[str]:
    """What tells a question: its words, and how it and its last clause start and end."""
    words = [*filter(None, keys)]
    first, second, third = [*words[:3], "", "", ""][:3]
    cues = ["", *dict.fromkeys(words), f"< {first}", f"< {first} {second}", f"2 {second}"]
    cues += (f"2 {second} {third}", f"> {' '.join(words[-1:])}", f">> {' '.join(words[-2:])}")
    cues += map(" ".join, pairwise(words[1:7]))
    if "," in words:
        clause = words[len(words) - words[::-1].index(",") :]
        cues += (f", {' '.join(clause[:1])}", f",, {' '.join(clause[:2])}")
    # French asks by joining the subject to the verb: viens-tu.
    return cues + [f"- {word.rpartition('-')[2]}" for word in words if "-" in word]


class Sentences:
    def __init__(self, usage: Mapping[str, Any]) -> None:
        self._abbreviations = frozenset(usage.get("abbreviations", ()))
        self._weights: dict[str, int] = usage.get("questions", {})
        self._question_mark = usage.get("question_mark", "?")

    def split(self, message: Message, careful: bool) -> Iterator[tuple[int, int, bool]]:
        """Each run of tokens up to a mark or a line's end, and whether it surely starts anew."""
        tokens, gaps = message.tokens, message.gaps
        first, line, fresh = 0, 0, True
        for i in range(1, len(tokens)):
            before = tokens[i - 1]
            if "\n" in gaps[i]:
                start, end = message.span(line, i)
                line = i
                wraps = tokens[i][0].islower() or end - start >= _WRAPPED
                if wraps and careful and gaps[i].count("\n") == 1 and before[0] not in STOPS:
                    continue
                yield first, i, fresh
                first, fresh = i, before not in ",;"
            elif before[0] in STOPS and (gaps[i] or not gaps[i - 1]):
                goes_on = careful and (tokens[i].islower() or tokens[i].isdigit())
                if before == "." and i > 1 and self._is_abbreviation(tokens[i - 2], goes_on):
                    continue
                # A sentence may go on after an ellipsis, and after a quoted or bracketed one.
                opens = gaps[i] and "".join(tokens[i + 1 : i + 2]) not in _CLOSERS
                closes = tokens[i] == "»" or (tokens[i] in _CLOSERS and not opens)
                if (closes and before != ".") or tokens[i] in ",;:":
                    continue
                yield first, i, fresh
                first, fresh = i, before == "." or before[-1] in "!?"
        if tokens:
            yield first, len(tokens), fresh

    def _is_abbreviation(self, token: str, goes_on: bool) -> bool:
        # Too few abbreviations are counted to overrule a careful writer after any short word.
        if goes_on and len(token) <= _SHORT and token.isalpha():
            return True
        initial = token[-1].isalpha() and token[-2:-1] in ("", ".") and token != "I"
        return initial or fold(token) in self._abbreviations

    def close(self, message: Message, keys: list[str], first: int, stop: int) -> list[Edit]:
        """The closing mark of tokens[first:stop], if they need one."""
        tokens, last = message.tokens, stop
        while last > first and _TRAILER.fullmatch(tokens[last - 1]):
            last -= 1
        core = last
        while core > first and tokens[core - 1] in _CLOSERS:
            core -= 1
        if core == first or not _ENDING.fullmatch(tokens[core - 1]):
            return []
        is_item = tokens[first] in _BULLETS and message.gaps[first + 1]
        if is_item or not any(key.islower() for key in keys[first:core]):
            return []
        weight = self._weights.get
        asks = chance(sum([weight(cue, 0) for cue in question_cues(keys[first:core])]) / 10)
        marks = [
            Suggestion(".", round(1 - asks, 3)),
            Suggestion(self._question_mark, round(asks, 3)),
        ]
        if asks > _QUESTION:
            marks.reverse()
        else:
            while last < stop and tokens[last][0] == MASK:
                last += 1
        end = message.span(first, last)[1]
        return [Edit(end, end, "", marks[0].text, "prose", marks[0].confidence, (marks[1],))]
