"""Interjections spelt out, and emoticons named."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate

from hybridnorm.prose.sentences import MASK
from hybridnorm.text.edits import Edit
from hybridnorm.text.tokens import Message


class Interjections:
    def __init__(self, spelt_out: Mapping[str, str], spaced: bool) -> None:
        keys = sorted(spelt_out, key=lambda key: (-len(key), key))
        self._texts = [spelt_out[key] for key in keys]
        self._comma = "," * spaced
        # The first look-ahead is for speed. The group that matches tells which entry it was.
        firsts = re.escape("".join(sorted({key[0] for key in keys})))
        entries = "|".join(f"{_stretchable(key)}()" for key in keys)
        pattern = rf"(?=[{firsts}])(?:(?<![a-z])|(?![a-z]))(?:{entries})(?![a-z\d])"
        self._find = re.compile(pattern if keys else "(?!)", re.IGNORECASE).finditer
        names = sorted({text for text in self._texts if text[0] == "("})
        self._names = re.compile("|".join(map(re.escape, names)) or "(?!)")

    def masked(self, text: str) -> str:
        """The text, of the same length, without the names of emoticons."""
        return self._names.sub(lambda name: MASK * len(name[0]), text)

    def spell_out(self, message: Message) -> Iterator[Edit]:
        matches = list(self._find(message.text))
        if not matches:
            return
        offsets = list(accumulate(map(len, message.pieces)))
        firsts = {offset: i for i, offset in enumerate(offsets[:-1:2])}
        stops = {offset: i for i, offset in enumerate(offsets[1::2], 1)}
        tokens, gaps, done = message.tokens, message.gaps, -1
        for match in matches:
            # Part of a token is part of a link, a handle or code.
            if match.start() not in firsts or match.end() not in stops:
                continue
            first, stop = firsts[match.start()], stops[match.end()]
            before = tokens[first - 1] if first and "\n" not in gaps[first] else ""
            after = tokens[stop] if stop < len(tokens) and "\n" not in gaps[stop] else ""
            typed, text = match[0], self._texts[(match.lastindex or 0) - 1]
            start, end = match.span()
            if text[0] == "(":
                joined = bool(before and not gaps[first])
                if joined and not (typed[-1] in "()^DP" and _is_wordy(before)):
                    continue
                if after and not gaps[stop] and after[0] not in ".,!?" and after.isascii():
                    continue
                # Inside a sentence, these may be a number or a name: <3 years, Adobe XD is.
                unclear = typed[-1].isdigit() or (typed.isalpha() and before.istitle())
                if not (unclear and after[:1].isalnum()):
                    yield Edit(start, end, typed, " " * joined + text, "prose", 1.0)
            # LoL is a name.
            elif typed.isupper() or typed[1:] == typed[1:].lower():
                if before[-1:].isalnum() and first != done and self._comma:
                    start -= len(gaps[first])
                    text = self._comma + gaps[first] + text
                text += self._comma * after[:1].isalnum()
                yield Edit(start, end, message.text[start:end], text, "prose", 1.0)
                done = stop


def _stretchable(key: str) -> str:
    """Three or more of a letter, not two: looool is lol, and lull is not lul."""
    parts = [
        f"{c}(?:{c}{c}++)?+" if c.isalpha() and c * 2 not in key else re.escape(c) for c in key
    ]
    if len(key) > 1 and key[-1] in "()dp*" and not key[:-1].isalpha():
        parts[-1] = re.escape(key[-1]) + "++"
    return "".join(parts)


def _is_wordy(token: str) -> bool:
    return token[0] in ".!?" or (len(token) > 1 and token[-1].isalpha()) or not token.isascii()
