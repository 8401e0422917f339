"""Interjections spelt out, and emoticons named."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hybridnorm.text.edits import Edit
from hybridnorm.text.tokens import Message, capitalised

# Stands in for the name of an emoticon, which is no part of the sentence around it.
MASK = "\ue000"
_NOTHING = "(?!)"


class _Found(NamedTuple):
    """An entry in a message: its tokens, and those beside it on its line ("" for none)."""

    first: int
    stop: int
    typed: str
    before: str
    after: str


class Interjections:
    def __init__(self, spelt_out: Mapping[str, str], commas: bool) -> None:
        """`spelt_out` names an emoticon in brackets. `commas` set an interjection off."""
        keys = sorted(spelt_out, key=lambda key: (-len(key), key))
        self._texts = [spelt_out[key] for key in keys]
        self._commas = commas
        # The first look-ahead is for speed. The group that matches tells which entry it was.
        firsts = re.escape("".join(sorted({key[0] for key in keys})))
        entries = "|".join(f"{_stretchable(key)}()" for key in keys)
        pattern = rf"(?=[{firsts}])(?:(?<![a-z])|(?![a-z]))(?:{entries})(?![a-z\d])"
        self._entries = re.compile(pattern if keys else _NOTHING, re.IGNORECASE)
        names = sorted({text for text in self._texts if text.startswith("(")})
        self._names = re.compile("|".join(map(re.escape, names)) or _NOTHING)

    def masked(self, text: str) -> str:
        """The text, of the same length, without the names of emoticons."""
        return self._names.sub(lambda name: MASK * len(name[0]), text)

    def name_emoticons(self, message: Message) -> Iterator[Edit]:
        for found, name in self._find(message):
            if name.startswith("(") and _is_emoticon(message, found):
                space = " " if found.before and not message.gaps[found.first] else ""
                start, end = message.span(found.first, found.stop)
                yield Edit(start, end, found.typed, space + name, "prose", 1.0)

    def spell_out(self, message: Message) -> Iterator[Edit]:
        # The token after the last interjection, which has its comma already.
        set_off = -1
        for found, text in self._find(message):
            typed = found.typed
            is_name = not typed.isupper() and typed[1:] != typed[1:].lower()  # LoL
            if text.startswith("(") or is_name:
                continue
            start, end = message.span(found.first, found.stop)
            if typed[0].isupper() and message.starts_sentence(found.first):
                text = capitalised(text)
            if self._commas and found.before[-1:].isalnum() and found.first != set_off:
                gap = message.gaps[found.first]
                start, text = start - len(gap), "," + gap + text
            if self._commas and found.after[:1].isalnum():
                text += ","
            set_off = found.stop
            yield Edit(start, end, message.text[start:end], text, "prose", 1.0)

    def _find(self, message: Message) -> Iterator[tuple[_Found, str]]:
        """Each entry that is made of whole tokens, and so no part of a link, a handle or code."""
        tokens, gaps = message.tokens, message.gaps
        for match in self._entries.finditer(message.text):
            touched = message.touched(*match.span())
            first, stop = touched.start, touched.stop
            if message.span(first, stop) == match.span() and match.lastindex:
                before = tokens[first - 1] if first and "\n" not in gaps[first] else ""
                after = tokens[stop] if stop < len(tokens) and "\n" not in gaps[stop] else ""
                yield _Found(first, stop, match[0], before, after), self._texts[match.lastindex - 1]


def _is_emoticon(message: Message, found: _Found) -> bool:
    """False where the same characters may be part of a formula, a number or a name."""
    typed, before, after = found.typed, found.before, found.after
    joined_before = before and not message.gaps[found.first]
    if joined_before and not (typed[-1] in "()^DP" and _is_wordy(before)):
        return False
    joined_after = after and not message.gaps[found.stop]
    if joined_after and after[0] not in ".,!?" and after.isascii():
        return False
    # Inside a sentence: <3 years, Adobe XD is.
    is_unclear = typed[-1].isdigit() or (typed.isalpha() and before.istitle())
    return not (is_unclear and after[:1].isalnum())


def _stretchable(key: str) -> str:
    """A pattern that allows three or more of a letter, not two: looool is lol, lull is not lul."""
    parts = [
        f"{c}(?:{c}{c}++)?+" if c.isalpha() and c * 2 not in key else re.escape(c) for c in key
    ]
    # An emoticon's mouth may be repeated: :)))
    if len(key) > 1 and key[-1] in "()dp*" and not key[:-1].isalpha():
        parts[-1] = re.escape(key[-1]) + "++"
    return "".join(parts)


def _is_wordy(token: str) -> bool:
    return token[0] in ".!?" or (len(token) > 1 and token[-1].isalpha()) or not token.isascii()
