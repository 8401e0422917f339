"""Where the writer's own marks and line breaks end a sentence."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from hybridnorm.languages import Language
from hybridnorm.text.tokens import Message, fold

STOPS = ".!?…"
CLOSERS = frozenset("\"'”’»)]*")
# A line this long, in careful text, was broken to fit a width.
_WRAPPED = 40
_LONGEST_ABBREVIATION = 3


class Sentence(NamedTuple):
    """The tokens from `first` up to `stop`."""

    first: int
    stop: int
    # False where the sentence before may go on: after an ellipsis, or a comma and a line break.
    is_new: bool


class Sentences:
    def __init__(self, statistics: Mapping[str, Any], language: Language) -> None:
        self._abbreviations = frozenset(statistics.get("abbreviations", ()))
        self._capital_words = language.capital_words

    def split(self, message: Message, careful: bool) -> Iterator[Sentence]:
        """Each run of tokens up to a mark or a line's end."""
        tokens, gaps = message.tokens, message.gaps
        first, line_start, is_new = 0, 0, True
        for i in range(1, len(tokens)):
            before = tokens[i - 1]
            if "\n" in gaps[i]:
                if not (careful and _is_wrapped(message, line_start, i)):
                    yield Sentence(first, i, is_new)
                    first, is_new = i, before not in ",;"
                line_start = i
            elif before[0] in STOPS and self._ends_sentence(message, i, careful):
                yield Sentence(first, i, is_new)
                first, is_new = i, before == "." or before[-1] in "!?"
        if tokens:
            yield Sentence(first, len(tokens), is_new)

    def _ends_sentence(self, message: Message, i: int, careful: bool) -> bool:
        """Whether the mark before tokens[i] does."""
        tokens, gaps = message.tokens, message.gaps
        mark, token = tokens[i - 1], tokens[i]
        # A space before a mark and none after it: the mark belongs to what follows (.5, !help).
        if (gaps[i - 1] and not gaps[i]) or token in ",;:":
            return False
        if mark != ".":
            # A sentence may go on after a quoted or bracketed one.
            return not _closes_quote(message, i)
        goes_on = careful and (token.islower() or token.isdigit())
        return i == 1 or not self._is_abbreviation(tokens[i - 2], goes_on)

    def _is_abbreviation(self, token: str, goes_on: bool) -> bool:
        # Too few abbreviations are counted to overrule a careful writer after any short word.
        if goes_on and len(token) <= _LONGEST_ABBREVIATION and token.isalpha():
            return True
        last_part = token.rpartition(".")[2]
        is_initial = len(last_part) == 1 and token[-1].isalpha()
        if is_initial and token not in self._capital_words:
            return True
        return fold(token) in self._abbreviations


def _is_wrapped(message: Message, line_start: int, i: int) -> bool:
    """Whether the line that ends before tokens[i] was broken only to fit a width."""
    if message.gaps[i].count("\n") > 1 or message.tokens[i - 1][0] in STOPS:
        return False
    start, end = message.span(line_start, i)
    return message.tokens[i][0].islower() or end - start >= _WRAPPED


def _closes_quote(message: Message, i: int) -> bool:
    token = message.tokens[i]
    following = message.tokens[i + 1] if i + 1 < len(message.tokens) else ""
    may_open = bool(message.gaps[i]) and following not in CLOSERS
    return token == "»" or (token in CLOSERS and not may_open)
