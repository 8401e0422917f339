"""Counting how people use capitals and question marks, for the prose style."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, pairwise
from math import log
from pathlib import Path
from typing import Any

import numpy as np

from hybridnorm.text.sentences import context_keys, question_cues
from hybridnorm.text.tokens import Tokenizer, fold, is_word
from hybridnorm.training.corpus import KINDS, corpus_files, lines_for
from hybridnorm.training.files import read_pairs

# The most sentences read from a file, and the share of them that teach questions.
_SENTENCES, _QUESTION_SENTENCES = 110_000, 250_000
# Nothing rarer is stored, and nothing longer than two words, so no message can be rebuilt.
_LEAST, _LEAST_CUE = 3, 5
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+")
_BEFORE_STOP = re.compile(r"\b([^\W\d]{2,6})\. (\w)")


def count_usage(tokenizer: Tokenizer, corpora: Path | None, files: Sequence[Path]) -> dict:
    if not tokenizer.language.spaced:
        return {}
    sources = [lines_for(p, "counting") for kind in KINDS for p in corpus_files(corpora, kind)]
    sources += map(_normal_lines, files)
    stops: Counter[tuple[str, bool]] = Counter()
    closed = dict.fromkeys(
        s for lines in sources for s in islice(_closed(lines, stops), _SENTENCES)
    )
    sentences = [tokenizer(sentence).tokens for sentence in closed]
    asking = [s[-2].isspace() for s in closed if s[-1] == "?" and s[0].isupper()]
    return {
        **_capitals(sentences),
        "abbreviations": sorted(
            word
            for (word, goes_on), n in stops.items()
            if goes_on and n >= _LEAST and n > stops[word, False] / 2
        ),
        "questions": _question_weights(sentences[:: len(sentences) // _QUESTION_SENTENCES + 1]),
        "question_mark": " ?" if 2 * sum(asking) > len(asking) else "?",
    }


def _normal_lines(path: Path) -> Iterator[str]:
    pairs = read_pairs(path)
    for message in pairs.messages:
        line = " ".join(normal for _, normal in message if normal)
        yield re.sub(r" (?=[.,!?])", "", line) if pairs.by_token else line


def _closed(lines: Iterable[str], stops: Counter[tuple[str, bool]]) -> Iterator[str]:
    """The sentences that end in a mark. Counts the words after whose stop a sentence goes on."""
    for line in lines:
        if line[:1].isupper() and line[-1] in ".!?":
            stops.update((fold(w), c.islower()) for w, c in _BEFORE_STOP.findall(line))
        for sentence in _SENTENCE_BREAK.split(line):
            if len(sentence) > 2 and sentence[-1] in ".!?" and sentence[-2] != ".":
                yield sentence


def _capitals(sentences: list[list[str]]) -> dict[str, Any]:
    pairs: Counter[tuple[str, str]] = Counter()
    openings: Counter[tuple[str, str]] = Counter()
    for tokens in sentences:
        # Only writers who use capitals, and not for a title or to shout.
        if tokens[0][0].isupper() and 3 * sum(map(str.islower, tokens)) >= len(tokens) > 1:
            pairs.update(pairwise(tokens))
            openings[tokens[0], tokens[1]] += 1
    typed = list({token for pair in pairs for token in pair})
    keys = dict(zip(typed, context_keys(typed), strict=True))
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    # For each word and side: how often it is in lower case beside each neighbour, and how often not.
    sides: list[dict[str, dict]] = [defaultdict(dict), defaultdict(dict)]
    for (left, right), n in pairs.items():
        a, b = keys[left], keys[right]
        # After a quote, a colon or a bracket, a capital may start a sentence.
        if a:
            forms[b][right] += n
            sides[0][b].setdefault(a, [0, 0])[not right.islower()] += n
        sides[1][a].setdefault(b, [0, 0])[not left.islower()] += n - openings.get((left, right), 0)
    plain, cased = [], []
    for key, counts in sorted(forms.items()):
        total = counts.total()
        if total < _LEAST or not (is_word(key) and re.fullmatch(r"\D*", key) and key.islower()):
            continue
        capitals = Counter({form: n for form, n in counts.items() if not form.islower()})
        share = (capitals.total() + 0.3) / (total + 1)
        shifts = [_shifts(side[key], share) for side in sides] if capitals else []
        best = max((shift for side in shifts for shift in side.values()), default=0)
        if capitals and (share > 0.3 or _odds(share) + best > 5):
            spelling = capitals.most_common(1)[0][0].replace("’", "'")
            cased.append([spelling, _odds(share), *shifts])
        else:
            plain.append(key)
    return {"plain": " ".join(plain), "cased": cased}


def _shifts(neighbours: dict[str, list[int]], share: float) -> dict[str, int]:
    """How far each neighbour moves the odds of a capital, where that is far."""
    shifts = {}
    for key, (lower, upper) in neighbours.items():
        if lower + upper >= _LEAST:
            shift = _odds((upper + 2 * share) / (lower + upper + 2)) - _odds(share)
            if abs(shift) >= 8:
                shifts[key] = shift
    return dict(sorted(shifts.items()))


def _odds(share: float) -> int:
    return round(10 * log(share / (1 - share)))


def _question_weights(sentences: list[list[str]]) -> dict[str, int]:
    """Logistic regression on the cues of a sentence, in tenths of log-odds."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    flat, lengths = array("i"), []
    for tokens in sentences:
        cues = question_cues(context_keys(tokens))
        flat.extend(map(numbers.__getitem__, cues))
        lengths.append(len(cues))
    asks = np.array(["?" in tokens[-1] for tokens in sentences])
    if asks.all() or not asks.any():
        return {}
    columns, starts = np.array(flat, np.intp), np.cumsum([0, *lengths[:-1]])
    common = np.bincount(columns) >= _LEAST_CUE
    weights, squares = np.zeros(len(numbers)), np.ones(len(numbers))
    for _ in range(60):
        errors = 1 / (1 + np.exp(-np.add.reduceat(weights[columns], starts).clip(-30, 30))) - asks
        gradient = (np.bincount(columns, np.repeat(errors, lengths)) + weights) * common
        squares += gradient**2
        weights -= 0.6 * gradient / np.sqrt(squares)
    tenths = zip(numbers, np.rint(10 * weights).astype(int).tolist(), strict=True)
    return dict(sorted((cue, weight) for cue, weight in tenths if abs(weight) > 1))
