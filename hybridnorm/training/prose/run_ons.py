"""Learning where one sentence ends and the next begins, from text with its marks taken out."""

import random
from array import array
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from hybridnorm.prose.features import Grader, break_features, question_grader
from hybridnorm.prose.network import (
    COMMA,
    FIRST_WORD,
    NEW_MESSAGE,
    NO_MARK,
    STOP,
    WINDOW,
    window,
    word_rows,
)
from hybridnorm.prose.sentences import STOPS
from hybridnorm.training.prose.network import Examples, fit_network
from hybridnorm.training.prose.regression import Example, fit_weights
from hybridnorm.training.prose.sentences import FEWEST_MESSAGES, Passage

# With fewer examples of a stop than this, a network is sure of itself and wrong.
FEWEST_STOPS = 20_000
# The network knows a word if it is among the commonest, and this many pairs of messages have it.
_MOST_WORDS, _FEWEST_PAIRS = 8000, 10
# Labelled messages are most like the text that is split, and a comma's place is most like a break.
_LABELLED_WEIGHT, _COMMA_WEIGHT = 6, 3
# A word is weighed as a sentence's start if it is one in this share of its uses after other words.
_OPENER_SHARE = 0.06
# Places without a mark are many and alike, so for the regression one in this many stands for them.
_SAMPLING = 3
_BREAKS = (STOP, NEW_MESSAGE)
# The marks that part a sentence as a comma does.
_PAUSES = frozenset(",;:-–—(")


class _Pair(NamedTuple):
    """Two messages run together, so that even those of one sentence show a break."""

    words: list[str]
    # What stood before each word.
    marks: list[int]
    # The number of the source that they come from.
    source: int

    @property
    def weight(self) -> float:
        return _LABELLED_WEIGHT if self.source == 0 else 1


def fit_breaks(sources: list[list[Passage]], questions: dict[str, int]) -> dict[str, Any]:
    """What `RunOns` takes. The first source holds the labelled messages."""
    pairs = [pair for n, passages in enumerate(sources) for pair in _in_pairs(passages, n)]
    openers = _openers(pairs)
    examples = _regression_examples(pairs, openers, question_grader(questions))
    statistics: dict[str, Any] = {
        "openers": sorted(openers),
        "breaks": fit_weights(examples, penalty=5, fewest=10, smallest=2),
    }
    if sum(pair.marks.count(STOP) for pair in pairs) >= FEWEST_STOPS:
        words = _common_words(pairs)
        weights = fit_network(_network_examples(pairs, openers, words), FIRST_WORD + len(words))
        statistics["break_network"] = {"words": words, "weights": weights}
    return statistics


def _in_pairs(passages: list[Passage], source: int) -> Iterator[_Pair]:
    # A writer who leaves out the first capital often leaves out stops too.
    careful = [passage for passage in passages if passage[0].text[0].isupper()]
    for n in range(0, len(careful), 2):
        pair = _Pair([], [], source)
        for passage in careful[n : n + 2]:
            for word, mark in _marked_words(passage):
                pair.words.append(word)
                pair.marks.append(mark)
        yield pair


def _marked_words(passage: Passage) -> Iterator[tuple[str, int]]:
    """Each word of a message, and the strongest mark between it and the word before."""
    mark = NEW_MESSAGE
    for sentence in passage:
        for token, key in zip(sentence.tokens, sentence.keys, strict=True):
            if token[0] in STOPS:
                mark = max(mark, STOP)
            elif token in _PAUSES:
                mark = max(mark, COMMA)
            elif key:
                yield key, mark
                mark = NO_MARK


def _openers(pairs: list[_Pair]) -> set[str]:
    uses = Counter(chain.from_iterable(pair.words[1:] for pair in pairs))
    opened: Counter[str] = Counter()
    for words, marks, _ in pairs:
        opened.update({words[i] for i in range(1, len(words)) if marks[i] in _BREAKS})
    return {
        word
        for word, n in opened.items()
        if n >= max(FEWEST_MESSAGES, _OPENER_SHARE * uses[word]) and word.islower()
    }


def _common_words(pairs: Iterable[_Pair]) -> list[str]:
    uses = Counter(chain.from_iterable(dict.fromkeys(pair.words) for pair in pairs))
    return [word for word, n in uses.most_common(_MOST_WORDS) if n >= _FEWEST_PAIRS]


def _places(pair: _Pair, openers: Container[str], rng: random.Random) -> Iterator[tuple[int, int]]:
    """Each place before an opener, with the place at which its sentence seems to start."""
    start = 0
    for i in range(1, len(pair.words)):
        if pair.words[i] in openers:
            yield start, i
            # In use, many breaks are missed, and the sentence then seems to go on.
            if pair.marks[i] in _BREAKS and rng.random() < 0.5:
                start = i


def _regression_examples(
    pairs: list[_Pair], openers: Container[str], grade: Grader
) -> Iterator[Example]:
    rng = random.Random(0)
    times = {NO_MARK: _SAMPLING, COMMA: _COMMA_WEIGHT, STOP: 1, NEW_MESSAGE: 1}
    for n, pair in enumerate(pairs):
        for start, i in _places(pair, openers, rng):
            mark = pair.marks[i]
            if mark != NO_MARK or rng.random() < 1 / _SAMPLING:
                features = break_features(pair.words, start, i, grade)
                yield Example(n, features, mark in _BREAKS, pair.weight * times[mark])


def _network_examples(pairs: list[_Pair], openers: Container[str], words: list[str]) -> Examples:
    rng, rows = random.Random(0), word_rows(words)
    windows, sources, marks, weights = array("h"), [], [], []
    for pair in pairs:
        for start, i in _places(pair, openers, rng):
            windows.extend(window(pair.words, start, i, rows))
            sources.append(pair.source)
            marks.append(pair.marks[i])
            weights.append(pair.weight)
    return Examples(np.reshape(windows, (-1, WINDOW)), *map(np.array, (sources, marks, weights)))
