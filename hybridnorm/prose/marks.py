"""The marks that a line lacks, and where its sentences start."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from hybridnorm.languages import Language
from hybridnorm.prose.interjections import MASK
from hybridnorm.prose.lines import CLOSERS, LineSpan
from hybridnorm.prose.tagger import COMMA, NO_MARK, PICTURE, QUESTION, STOP, STOPS, Tags
from hybridnorm.text.edits import Edit, Suggestion
from hybridnorm.text.tokens import Message, is_word

# What a mark can follow without becoming part of it: not a link, an address, a path or a block.
_ENDING = re.compile(
    r"(?!(?i:www\.|mailto:))[\w@#$£€][^\s<>/\\@]*|\w+/\w+|[%$€£°]|`[^`]+`|(?s:.*)\u2069"
)
_HTML_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
# The least chance of a question: one without its mark reads better than a statement with one.
_QUESTION = 0.64
_LONGEST_ABBREVIATION = 3


def missing_marks(
    message: Message, line: LineSpan, tags: Tags, language: Language
) -> Iterator[tuple[int, Edit]]:
    """Each mark, likelier than its alternatives, with the token before which it stands."""
    tokens, gaps = message.tokens, message.gaps
    has_letters = False
    for i in range(line.first, line.stop):
        has_letters = tokens[i][0] not in STOPS and (has_letters or tags[i].key.islower())
        if not (has_letters and _ENDING.fullmatch(tokens[i])):
            continue
        # Closing quotes come before the mark. Emoji and tags come after it.
        place = i + 1
        while place < line.stop and tokens[place] in CLOSERS:
            if gaps[place] and tokens[place] != "»":
                break
            place += 1
        stop = place
        while stop < line.stop and (tags[stop].key == PICTURE or _HTML_TAG.fullmatch(tokens[stop])):
            stop += 1
        pictures = [j for j in range(place, stop) if tags[j].key == PICTURE]
        chances = _summed(tags, range(i, place))
        # An emoji is a word if its sentence cannot end without it: this song is 🔥.
        if pictures and sum(tags[place].marks[STOP:]) > sum(chances[STOP:]):
            chances, place = _summed(tags, pictures), pictures[-1] + 1
        if stop == line.stop:
            mark = QUESTION if chances[QUESTION] > _QUESTION * sum(chances[STOP:]) else STOP
            chances[: COMMA + 1] = 0
        elif not line.is_careful and gaps[stop] and is_word(tokens[stop]):
            mark = _inner_mark(chances, language)
        else:
            continue
        if mark == NO_MARK or (mark == COMMA and place < stop):
            continue
        # A full stop comes after the name of an emoticon: Thanks (smile).
        while mark == STOP and place < stop and tokens[place][0] == MASK:
            place += 1
        yield place, _insertion(message.span(i, place)[1], mark, chances, language)


def _summed(tags: Tags, places: Iterable[int]) -> np.ndarray:
    """The chance of each mark after any of these tokens."""
    chances = np.sum([tags[i].marks for i in places], 0) + 1e-6
    chances[NO_MARK] = max(1 - chances[COMMA:].sum(), 0)
    return chances


def _inner_mark(chances: np.ndarray, language: Language) -> int:
    if chances[STOP] + chances[QUESTION] > language.break_threshold:
        return QUESTION if chances[QUESTION] > chances[STOP] else STOP
    return COMMA if 1 - chances[NO_MARK] > language.comma_threshold else NO_MARK


def _insertion(at: int, mark: int, chances: np.ndarray, language: Language) -> Edit:
    texts = {COMMA: ",", STOP: ".", QUESTION: language.question_mark}
    shares = (chances / chances.sum()).round(3).tolist()
    ranked = sorted(texts, key=chances.__getitem__, reverse=True)
    others = tuple(Suggestion(texts[n], shares[n]) for n in ranked if n != mark and chances[n])
    return Edit(at, at, "", texts[mark], "prose", shares[mark], others)


def follows_stop(message: Message, line: LineSpan, tags: Tags, i: int) -> bool:
    """Whether a mark that the writer typed ends a sentence before tokens[i]."""
    tokens, gaps = message.tokens, message.gaps
    mark, token = tokens[i - 1], tokens[i]
    # A space before a mark and none after it: the mark belongs to what follows (.5, !help).
    if tags[i - 1].key not in ".!?" or (gaps[i - 1] and not gaps[i]) or token in ",;:":
        return False
    if mark != ".":
        # A sentence may go on after a quoted or bracketed one.
        may_open = gaps[i] and token != "»" and CLOSERS.isdisjoint(tokens[i + 1 : i + 2])
        return token not in CLOSERS or bool(may_open)
    word = tokens[i - 2] if i > 1 else mark
    # Too few abbreviations are known to overrule a careful writer after any short word.
    is_short = len(word) <= _LONGEST_ABBREVIATION and word.isalpha()
    if line.is_careful and is_short and (token.islower() or token.isdigit()):
        return False
    is_initial = word[-2:-1] in ("", ".", "-") and word[-1].isalpha() and word != "I"
    return not is_initial and tags[i - 1].marks[NO_MARK] < 0.5
