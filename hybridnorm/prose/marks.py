"""The mark that closes a sentence: a full stop, a question mark or none."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from hybridnorm.prose.features import question_features
from hybridnorm.prose.interjections import MASK
from hybridnorm.prose.odds import predict
from hybridnorm.prose.sentences import CLOSERS, Sentence
from hybridnorm.text.edits import Edit, Suggestion
from hybridnorm.text.tokens import Message

_BULLETS = frozenset("-*•#|")
# Emoji, emoticons and tags, which come after the closing mark.
_TRAILER = re.compile(r"[^\w\s\x00-\u2100]+|[\u200d^]|[:;=]\S+|</?3+|</?[A-Za-z][^<>]*>")
# What a mark can follow without becoming part of it: not a link, an address, a path or a block.
_ENDING = re.compile(r"(?!(?i:www\.|mailto:))[\w@#$£€][^\s<>/\\@]*|\w+/\w+|[%$€£°]|`[^`]+`")
# The least chance of a question: one without its mark reads better than a statement with one.
_QUESTION = 0.55


def is_list_item(message: Message, sentence: Sentence) -> bool:
    return message.tokens[sentence.first] in _BULLETS and bool(message.gaps[sentence.first + 1])


class Marks:
    def __init__(self, statistics: Mapping[str, Any]) -> None:
        self._weights: Mapping[str, int] = statistics.get("questions", {})
        self._question_mark: str = statistics.get("question_mark", "?")

    def close(self, message: Message, keys: Sequence[str], sentence: Sentence) -> Edit | None:
        """The closing mark of a sentence, if it needs one, with the other as its alternative."""
        tokens, first = message.tokens, sentence.first
        stop = sentence.stop
        while stop > first and _TRAILER.fullmatch(tokens[stop - 1]):
            stop -= 1
        last = stop - 1
        while last >= first and tokens[last] in CLOSERS:
            last -= 1
        words = keys[first : last + 1]
        has_letters = any(key.islower() for key in words)
        if not has_letters or not _ENDING.fullmatch(tokens[last]):
            return None
        asks = predict(self._weights, question_features(words, opens_message=first == 0))
        mark = Suggestion(".", round(1 - asks, 3))
        other = Suggestion(self._question_mark, round(asks, 3))
        if asks > _QUESTION:
            mark, other = other, mark
        else:
            # A full stop comes after the name of an emoticon: Thanks (smile).
            while stop < sentence.stop and tokens[stop][0] == MASK:
                stop += 1
        end = message.span(first, stop)[1]
        return Edit(end, end, "", mark.text, "prose", mark.confidence, (other,))
