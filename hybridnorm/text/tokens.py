"""A tokenizer that loses nothing, and leaves links, code and the like in one piece."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from hybridnorm.languages import Language
from hybridnorm.text.patterns import LETTER, token_pattern
from hybridnorm.text.speakers import doubtful_labels, opening_label

# No word is longer, however stretched; the limit keeps the work on one token bounded.
LONGEST_WORD = 60
APOSTROPHES = ("'", "’")
_CLOCK = re.compile(r"\d\s?[:.h]\s?\d")
_WORD = re.compile(rf"{LETTER}+(?:['’´`-]{LETTER}+)*(?:/{LETTER}+)?")


class Message:
    """A text as tokens and the white space between them."""

    __slots__ = ("_keys", "_offsets", "gaps", "pieces", "text", "tokens")

    def __init__(self, text: str, pieces: list[str]) -> None:
        self.text = text
        self.pieces = pieces
        self.tokens = pieces[1::2]
        # gaps[i] stands before tokens[i]; the last one ends the text.
        self.gaps = pieces[::2]
        self._offsets: list[int] = []
        self._keys: list[str] = []

    @property
    def keys(self) -> list[str]:
        """The tokens, folded."""
        if not self._keys:
            self._keys = list(map(fold, self.tokens))
        return self._keys

    def _ends(self) -> list[int]:
        """Where each gap and each token ends, in turn."""
        if not self._offsets:
            self._offsets = list(accumulate(map(len, self.pieces)))
        return self._offsets

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """Where tokens[first:stop] start and end in the text."""
        ends = self._ends()
        return ends[2 * first], ends[2 * stop - 1]

    def touched(self, start: int, end: int) -> range:
        """The tokens that have a character in text[start:end]."""
        ends = self._ends()
        return range(bisect_right(ends, start) // 2, (bisect_left(ends, end) + 1) // 2)

    def starts_sentence(self, index: int) -> bool:
        """Whether only quotes and symbols stand between a sentence's start and this token."""
        for i in range(index, max(index - 4, 0), -1):
            before = self.tokens[i - 1]
            if before[0] in ".!?…" or is_speaker(before) or "\n" in self.gaps[i]:
                return True
            if before[0].isalnum() or before in ",;":
                return False
        return index <= 4


class Tokenizer:
    def __init__(self, language: Language, segment: Callable[[str], list[str]] | None = None):
        """`segment` cuts a run of letters into words, for scripts that use no spaces."""
        self._split = token_pattern(language).split
        self._segment = segment
        self.language = language

    def __call__(self, text: str) -> Message:
        pieces = self._split(text)
        if self._segment:
            whole, pieces = pieces, pieces[:1]
            for token, gap in zip(whole[1::2], whole[2::2], strict=True):
                for word in self._segment(token):
                    pieces += (word, "")
                pieces[-1] = gap
        if "\n" in text:
            return _with_labels(Message(text, pieces))
        return Message(text, pieces)

    def presplit(self, tokens: Sequence[str]) -> tuple[Message, list[int]]:
        """The message that another tokenizer's tokens make, and where each starts in it."""
        if self.language.spaced:
            return self(" ".join(tokens)), [0, *accumulate(len(t) + 1 for t in tokens)][:-1]
        # Their cuts stand in for the segmenter's. Token files write a space as "_".
        texts = [" " if token == "_" else token for token in tokens]
        pieces, mark = [""], self.language.repeat_mark
        split = re.compile(rf"({mark}+|[.!?]+|[^\s{mark}]+(?<![.!?]))").split
        for text in texts:
            first, *rest = split(text)
            pieces[-1] += first
            for token, gap in zip(rest[::2], rest[1::2], strict=True):
                words = self._segment(token) if self._segment else [token]
                # Short pieces are the shreds of a misspelt word; long ones, parts of a compound.
                for word in words if min(map(len, words)) > 2 else [token]:
                    pieces += (word, "")
                pieces[-1] = gap
        return Message("".join(texts), pieces), [0, *accumulate(map(len, texts))][:-1]


def _with_labels(message: Message) -> Message:
    """Make one token of each label that only the rest of a chat shows to be one."""
    pieces: list[str] = []
    done = 0
    for start, end in doubtful_labels(message.text):
        tokens = message.touched(start, end)
        # A line in a block of code may look like a label.
        if message.span(tokens.start, tokens.stop) == (start, end):
            pieces += (*message.pieces[done : 2 * tokens.start + 1], message.text[start:end])
            done = 2 * tokens.stop
    return Message(message.text, pieces + message.pieces[done:]) if done else message


def is_word(token: str) -> bool:
    """False for punctuation and for everything shielded: links, handles, code, markup."""
    return len(token) <= LONGEST_WORD and (
        token.isalnum() or ("_" not in token and _WORD.fullmatch(token.rstrip("'’")) is not None)
    )


def is_speaker(token: str) -> bool:
    """Whether this is the label before a message in a chat, such as `[9:43] Ty:`."""
    if token[-1] == ":":
        return token[0] != ":"
    # Any other label has a space and a time. The whole grammar is slow to compile.
    is_spaced = " " in token or "\t" in token or "\n" in token
    return is_spaced and _CLOCK.search(token) is not None and opening_label(token) == token


def fold(text: str) -> str:
    """The form under which a token is counted and looked up."""
    if text.isascii():
        return text.lower().replace("`", "'")
    # Composing a pile of marks takes quadratic time, and no table holds such a token.
    if len(text) <= 20 * LONGEST_WORD:
        text = unicodedata.normalize("NFC", text)
    return text.lower().replace("’", "'").replace("´", "'").replace("`", "'")


def capitalised(text: str) -> str:
    # iPhone and eBay keep their own spelling.
    return text if text[1:2].isupper() else text[:1].title() + text[1:]


def phrase_key(text: str) -> str:
    """The form under which a phrase is stored and matched."""
    return fold(" ".join(text.split()))


def join(words: Iterable[str], language: Language) -> str:
    """Words as they are written in a row: no space after an elision, or in unspaced scripts."""
    text = (" " if language.spaced else "").join(words)
    return text.replace("' ", "'") if language.elisions else text
