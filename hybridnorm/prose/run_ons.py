"""Finding where sentences run together without a mark between them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from hybridnorm.prose.features import break_features, question_grader
from hybridnorm.prose.network import Network
from hybridnorm.prose.odds import chance, summed
from hybridnorm.text.tokens import Message, is_word


class RunOns:
    def __init__(self, statistics: Mapping[str, Any], threshold: float) -> None:
        self._threshold = threshold
        # Only a word that often opens a sentence is weighed as the start of one.
        self._openers = frozenset(statistics.get("openers", ()))
        self._weights: Mapping[str, int] = statistics.get("breaks", {})
        self._grade = question_grader(statistics.get("questions", {}))
        # A model that was trained on little text has no network.
        stored = statistics.get("break_network")
        self._network = Network(stored) if stored else None

    def breaks(self, message: Message, keys: Sequence[str], tokens: range) -> Iterator[int]:
        """The tokens that surely open another sentence."""
        for has_words, group in groupby(tokens, lambda i: keys[i] not in ("", ",")):
            if not has_words:
                continue
            places = list(group)
            words, start = [keys[place] for place in places], 0
            # A last word by itself is more often a tag (ok, dear) than a sentence.
            for i, place in enumerate(places[:-1]):
                if i == 0 or words[i] not in self._openers or not _may_break(message, place):
                    continue
                if chance(self._odds(words, start, i)) > self._threshold:
                    yield place
                    start = i

    def _odds(self, words: Sequence[str], start: int, i: int) -> float:
        """The regression and the network err in different places, so their mean errs least."""
        odds = summed(self._weights, break_features(words, start, i, self._grade))
        # The network is slower, and is not believed where the regression is against it.
        if self._network is None or odds < 0:
            return odds
        return (odds + self._network.odds_of_stop(words, start, i)) / 2


def _may_break(message: Message, i: int) -> bool:
    """A mark needs a space after it, and must not become part of a link or an address."""
    return bool(message.gaps[i]) and is_word(message.tokens[i - 1])
