"""Counting how people use capitals and marks, for the prose style."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from hybridnorm.text.tokens import Tokenizer, fold
from hybridnorm.training.prose.capitals import count_capitals
from hybridnorm.training.prose.marks import fit_questions
from hybridnorm.training.prose.run_ons import fit_breaks
from hybridnorm.training.prose.sentences import FEWEST_MESSAGES, Passage, read_passages

_ABBREVIATED = re.compile(r"(?<!\S)([^\W\d]{2,6})\.(?:,| [a-z\d])")
# An abbreviation has a stop inside a sentence in at least this share of its uses.
_ABBREVIATED_SHARE = 0.05


def count_prose(
    tokenizer: Tokenizer, corpora: Path | None, files: Sequence[Path]
) -> dict[str, Any]:
    """The statistics that `Prose` takes, from a folder of corpora and from labelled files."""
    language = tokenizer.language
    if not language.punctuated:
        return {}
    sources = read_passages(tokenizer, corpora, files)
    passages = list(chain.from_iterable(sources))
    questions = fit_questions(passages)
    statistics = {
        **count_capitals(sources, language),
        "abbreviations": _abbreviations(passages),
        "question_mark": _question_mark(passages),
        "questions": questions,
    }
    if language.break_threshold < 1:
        labelled = list(chain.from_iterable(sources[: len(files)]))
        statistics |= fit_breaks([labelled, *sources[len(files) :]], questions)
    return statistics


def _abbreviations(passages: list[Passage]) -> list[str]:
    """The words that often have a stop inside a sentence."""
    stopped: Counter[str] = Counter()
    for passage in passages:
        text = " ".join(sentence.text for sentence in passage if sentence.text[0].isupper())
        if words := _ABBREVIATED.findall(text):
            stopped.update(set(map(fold, words)))
    uses = Counter(chain.from_iterable(s.keys for passage in passages for s in passage))
    return sorted(
        word
        for word, messages in stopped.items()
        if messages >= max(FEWEST_MESSAGES, uses[word] * _ABBREVIATED_SHARE)
    )


def _question_mark(passages: list[Passage]) -> str:
    """With a space before it, if that is how most careful writers type it."""
    texts = (sentence.text for passage in passages for sentence in passage)
    spaced = [text[-2].isspace() for text in texts if text[-1] == "?" and text[0].isupper()]
    return " ?" if 2 * sum(spaced) > len(spaced) else "?"
