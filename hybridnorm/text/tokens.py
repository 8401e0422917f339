"""A tokenizer that loses nothing, and leaves links, code and the like in one piece."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from hybridnorm.languages import Language

# No word is longer, however stretched; the limit keeps the work on one token bounded.
LONGEST_WORD = 60
APOSTROPHES = ("'", "’")

# \w leaves out combining marks: Latin and Cyrillic, Hebrew, Arabic, Indic, Thai, then the rest.
_MARKS = (
    r"\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
    r"\u0e31-\u0e3a\u0e47-\u0e4e\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
)
_LETTER = rf"[\w{_MARKS}]"
_WORD = re.compile(rf"{_LETTER}+(?:['’´`-]{_LETTER}+)*(?:/{_LETTER}+)?")
_ENDINGS = "com|org|net|edu|gov|co|id|io|me|ly|tv|app|info|txt|pdf|jpg|png|docx?|xlsx?|csv|apk"

# Every repeat is possessive or bounded, so that time grows linearly on any input.
_TOKEN = r"""(?=\S)(
      [A-Za-z]++(?=[ ,!?]|\.?\Z|\.[ ])                        # most tokens; first for speed
    | [.!?]++(?=[ ]|\Z) | ,
    | ```(?s:.*?)``` | ``(?s:.+?)`` | `++[^`]++`++            # code
    | <(?:code|pre|script|style)\b[^<>]*+>[^<]*+
    | </?[A-Za-z!\#@][^<>]*+> | &\#?\w{1,12}+;                # markup
    | \[/?\w{1,8}+(?:=[^\[\]\s]*+)?\] | \{\{[^{}]*+\}\} | \{\w++\} | (?<!\w):\w{2,40}+:
    | (?:[A-Za-z]{2,12}+://|(?i:www\.|mailto:)|[A-Za-z]:\\)[^\s<>]*+     # links and paths
    | (?:[\w-]{1,63}+\.){1,8}+[A-Za-z]{2,24}+[/?][\w~][^\s<>]*+
    | [\w.+'-]{1,64}+@\w[\w.-]*\w                             # addresses
    | (?:[:;=]['^o-]?+(?:[)(\]/\\|*]++|[DPpOoSsXxbcv3]++(?!\w))|</?3++(?!\d))      # emoticons
    | \([A-Za-z]\) | \d\ufe0f?\u20e3
    ELISION
    | (?:[@\#$£€%\\]|(?<!\w)(?:/|--(?=[a-z])|-(?=[a-z]\b)))?  # handles, prices, options
      LETTER++
      (?:(?:['’´`/\\@&+=*°\u00ad\u200b-\u200f\u2060\u2011-]|STOP|(?<=\b\w)\.-|(?<=\d)[:,](?=\d))LETTER++)*+
      (?:\+\+|[\#%°](?!\w))?
    | [.!?…]++ | [^\w\s\x00-\u2100]++ | \S
)"""


class Message:
    """A text as tokens and the white space between them."""

    __slots__ = ("_offsets", "gaps", "pieces", "text", "tokens")

    def __init__(self, text: str, pieces: list[str]) -> None:
        self.text = text
        self.pieces = pieces
        self.tokens = pieces[1::2]
        # gaps[i] stands before tokens[i]; the last one ends the text.
        self.gaps = pieces[::2]
        self._offsets: list[int] = []

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """Where tokens[first:stop] start and end in the text."""
        if not self._offsets:
            self._offsets = list(accumulate(map(len, self.pieces)))
        return self._offsets[2 * first], self._offsets[2 * stop - 1]

    def starts_sentence(self, index: int) -> bool:
        """Whether only quotes and symbols stand between a sentence's start and this token."""
        for i in range(index, max(index - 4, 0), -1):
            before = self.tokens[i - 1]
            if before[0] in ".!?…" or "\n" in self.gaps[i]:
                return True
            if before[0].isalnum() or before in ",;":
                return False
        return index <= 4


class Tokenizer:
    def __init__(self, language: Language, segment: Callable[[str], list[str]] | None = None):
        """`segment` cuts a run of letters into words, for scripts that use no spaces."""
        elision = rf"| (?i:{'|'.join(language.elisions)})['’](?=[^\W\d])" * bool(language.elisions)
        # A stop inside a token makes it a link or a file name, unless a sentence clearly follows.
        stop = r"\.(?!(?<=[a-z]{2}\.)(?:[A-Z][a-z]*+|i)[ ])"
        if language.tight_stops:
            stop = rf"\.(?:(?<![^\W\d]{{2}}\.)|(?=\d|(?i:{_ENDINGS})\b|\w{{1,63}}+[./]\w))"
        pattern = _TOKEN.replace("ELISION", elision).replace("STOP", stop)
        self._split = re.compile(pattern.replace("LETTER", _LETTER), re.VERBOSE).split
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
        return Message(text, pieces)

    def presplit(self, tokens: Sequence[str]) -> tuple[Message, list[int]]:
        """The message that another tokenizer's tokens make, and where each starts in it."""
        if self.language.spaced:
            return self(" ".join(tokens)), [0, *accumulate(len(t) + 1 for t in tokens)][:-1]
        # Their cuts stand in for the segmenter's. Token files write a space as "_".
        texts = [" " if token == "_" else token for token in tokens]
        pieces, mark = [""], self.language.detached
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


def is_word(token: str) -> bool:
    """False for punctuation and for everything shielded: links, handles, code, markup."""
    return len(token) <= LONGEST_WORD and (
        token.isalnum() or ("_" not in token and _WORD.fullmatch(token.rstrip("'’")) is not None)
    )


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
