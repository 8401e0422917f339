"""From decisions about tokens to edits of the text, with the writer's capitals and spacing."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hybridnorm.languages import Language
from hybridnorm.text.edits import Edit, Suggestion
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import APOSTROPHES, Message, capitalised, fold

# How many tokens on each side show whether a passage is shouted.
_EARSHOT = 4
# How far to look for the other end of a quotation, in characters.
_QUOTATION = 300
_OPENING_QUOTE, _CLOSING_QUOTE = re.compile(r"(?<!\w)['‘]\w"), re.compile(r"\S['’](?!\w)")
# What İ is in lower case; Python leaves a second dot on it.
_DOTTED_I = "i\u0307?"


class Change(NamedTuple):
    """Replace tokens[first:stop] by a text that has only its standard capitals."""

    first: int
    stop: int
    # Empty if the tokens stay: on purpose or, with alternatives, in doubt.
    text: str
    stage: str
    confidence: float
    alternatives: Sequence[Suggestion] = ()


def to_edits(
    message: Message, changes: Sequence[Change], language: Language
) -> tuple[list[Edit], list[Edit]]:
    """The edits, and the words left alone in doubt."""
    changes = [part for change in changes for part in _word_by_word(message, change)]
    source, tokens = message.text, message.tokens
    acronyms = {c.first for c in changes if " " in c.text and _is_acronym(tokens[c.first], c.text)}
    curly = "’" in source and "'" not in source
    edits: list[Edit] = []
    doubts, done = [], 0
    for n, (first, stop, text, stage, confidence, guesses) in enumerate(changes):
        if not text and not guesses:
            continue
        start, end = message.span(first, stop)
        after = ""
        # Between two spaces, where most words stand, there are no seams to mend.
        spaced = source[end : end + 1] in " " and source[start - 1 : start] in " "
        if text and stage != "user" and (not spaced or text[-1] == "'"):
            limit = message.span(*changes[n + 1][:2])[0] if n + 1 < len(changes) else None
            start, end, after = _seams(message, changes[n], language, done, limit)
        original, done = source[start:end], end
        case = str if tokens[first].islower() else _case(message, first, acronyms)
        apostrophe = "’" if curly and stage != "user" else "'"
        others: tuple[Suggestion, ...] = ()
        for guess, chance in guesses:
            others += (Suggestion(case(guess).replace("'", apostrophe) + after, chance),)
        if not text:
            doubts.append(Edit(start, end, original, original, stage, confidence, others))
        elif (text := case(text).replace("'", apostrophe) + after) != original:
            edits.append(Edit(start, end, original, text, stage, confidence, others))
    return edits, doubts


def _word_by_word(message: Message, change: Change) -> list[Change]:
    """Split a phrase that maps word to word, so that its standard words stay untouched."""
    first, stop = change.first, change.stop
    if stop - first == 1 or change.alternatives or change.stage == "user":
        return [change]
    words = change.text.split(" ")
    if len(words) != stop - first or not all(message.gaps[first + 1 : stop]):
        return [change]
    return [
        change._replace(first=i, stop=i + 1, text=word)
        for i, word in enumerate(words, first)
        if fold(word) != fold(message.tokens[i])
    ]


def _seams(
    message: Message, change: Change, language: Language, done: int, limit: int | None
) -> tuple[int, int, str]:
    """The span to replace, which may take in an apostrophe or a space, and what to add after."""
    source, text = message.text, change.text
    start, end = message.span(change.first, change.stop)
    following = source[end : end + 1]
    if language.elisions and text[-1] == "'" and following == " ":
        return start, end + 1, ""
    # An abbreviation that already has its stop gets no second one.
    if text[-1] == following == "." and limit != end:
        return start, end + 1, ""
    if following.isalnum() and text[-1].isalnum() and language.spaced:
        return start, end, " "
    # An apostrophe for dropped letters or an accent (goin', puo') goes too, unless it is a quote.
    if following in APOSTROPHES and limit != end and not source[end + 1 : end + 2].isalnum():
        opened = _OPENING_QUOTE.search(source, max(start - _QUOTATION, 0), end)
        if not opened and bare(text).startswith(bare(fold(source[start:end]))):
            return start, end + 1, ""
    elif (
        start > done
        and source[start - 1] in APOSTROPHES
        and not source[start - 2 : start - 1].isalnum()
    ):
        closed = _CLOSING_QUOTE.search(source, end, end + _QUOTATION)
        if not closed and text[0].lower() != source[start].lower():
            return start - 1, end, ""
    return start, end, ""


def _is_acronym(token: str, text: str) -> bool:
    return len(token) <= text.count(" ") + 2


def _case(message: Message, index: int, acronyms: set[int]) -> Callable[[str], str]:
    """The function that gives a replacement the case in which the token was typed."""
    token = message.tokens[index]
    letters = token if token.isalpha() else "".join(filter(str.isalpha, token))
    # In an alphabet that has İ, the capital I belongs to another letter.
    if "İ" in token and len(letters) > 1 and letters.isupper():
        return lambda text: re.sub(_DOTTED_I, "İ", text).upper()
    if token[0] == "İ":
        return lambda text: capitalised(re.sub("^" + _DOTTED_I, "İ", text))
    if letters.isupper() or not letters:
        if (len(letters) > 1 and index not in acronyms) or _is_shouted(message, index, acronyms):
            return str.upper
        return capitalised if letters and message.starts_sentence(index) else str
    return capitalised if token[0].isupper() else str


def _is_shouted(message: Message, index: int, acronyms: set[int]) -> bool:
    """Whether the words around are in capitals, lone letters and acronyms aside."""
    letters = 0
    for step in (-1, 1):
        for i in range(index + step, index + step * (_EARSHOT + 1), step):
            if not 0 <= i < len(message.tokens) or message.tokens[i][0] in ".!?":
                break
            token = message.tokens[i]
            if token[0].isalpha() and i not in acronyms and (len(token) > 1 or token.islower()):
                if not token.isupper():
                    return False
                letters += len(token)
    return letters > 2
