"""Learning which sentences are questions, and where one sentence ends and the next begins."""

import random
from collections import Counter
from collections.abc import Container, Iterator
from itertools import chain
from typing import Any, NamedTuple

from hybridnorm.prose.features import Grader, break_features, question_features, question_grader
from hybridnorm.prose.sentences import STOPS
from hybridnorm.training.prose.regression import Example, fit_weights
from hybridnorm.training.prose.sentences import FEWEST_MESSAGES, Passage

# The most sentences that teach questions, and the most unlabelled ones that teach breaks.
_QUESTION_SENTENCES, _BREAK_SENTENCES = 250_000, 400_000
# Labelled messages are most like the text that is split, and a comma's place is most like a break.
_LABELLED_WEIGHT, _COMMA_WEIGHT = 6, 3
# A word is weighed as a sentence's start if it is one in this share of its uses after other words.
_OPENER_SHARE = 0.06
# Places without a break are many and alike, so one in this many stands for them.
_SAMPLING = 3


class _Unmarked(NamedTuple):
    """Words without their marks, and the places of those that came after a stop or a comma."""

    words: list[str]
    breaks: set[int]
    commas: set[int]
    weight: float


def fit_questions(passages: list[Passage]) -> dict[str, int]:
    step = sum(map(len, passages)) // _QUESTION_SENTENCES + 1
    return fit_weights(_question_examples(passages[::step]), penalty=1, fewest=5, smallest=3)


def _question_examples(passages: list[Passage]) -> Iterator[Example]:
    for n, passage in enumerate(passages):
        for text, tokens, keys, opens_message in passage:
            # An ellipsis closes questions and statements alike.
            if not text.endswith(".."):
                # Half of the messages lose their commas, as those that people type do.
                kept = keys if n % 2 else [key for key in keys if key != ","]
                yield Example(n, question_features(kept, opens_message), "?" in tokens[-1])


def fit_breaks(
    labelled: list[Passage], unlabelled: list[Passage], questions: dict[str, int]
) -> dict[str, Any]:
    step = sum(map(len, unlabelled)) // _BREAK_SENTENCES + 1
    texts = [*_in_pairs(labelled, _LABELLED_WEIGHT), *_in_pairs(unlabelled[::step], 1)]
    openers = _openers(texts)
    examples = _break_examples(texts, openers, question_grader(questions))
    weights = fit_weights(examples, penalty=5, fewest=10, smallest=2)
    return {"openers": sorted(openers), "breaks": weights}


def _in_pairs(passages: list[Passage], weight: float) -> Iterator[_Unmarked]:
    """Messages run together two by two, so that even those of one sentence show a break."""
    for n in range(0, len(passages), 2):
        text = _Unmarked([], set(), set(), weight)
        for sentence in chain.from_iterable(passages[n : n + 2]):
            for token, key in zip(sentence.tokens, sentence.keys, strict=True):
                if token[0] in STOPS:
                    text.breaks.add(len(text.words))
                elif key == ",":
                    text.commas.add(len(text.words))
                elif key:
                    text.words.append(key)
        text.breaks.difference_update((0, len(text.words)))
        yield text


def _openers(texts: list[_Unmarked]) -> set[str]:
    uses = Counter(chain.from_iterable(text.words[1:] for text in texts))
    opened = Counter(chain.from_iterable({text.words[i] for i in text.breaks} for text in texts))
    return {
        word
        for word, n in opened.items()
        if n >= max(FEWEST_MESSAGES, _OPENER_SHARE * uses[word]) and word.islower()
    }


def _break_examples(
    texts: list[_Unmarked], openers: Container[str], grade: Grader
) -> Iterator[Example]:
    rng = random.Random(0)
    for n, (words, breaks, commas, weight) in enumerate(texts):
        start = 0
        for i in range(1, len(words)):
            if words[i] not in openers:
                continue
            if i in breaks:
                times = 1
            elif i in commas:
                times = _COMMA_WEIGHT
            elif rng.random() < 1 / _SAMPLING:
                times = _SAMPLING
            else:
                continue
            yield Example(n, break_features(words, start, i, grade), i in breaks, weight * times)
            # In use, many breaks are missed, and the sentence then seems to go on.
            if i in breaks and rng.random() < 0.5:
                start = i
