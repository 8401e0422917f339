"""Counting how people use capitals and question marks, for the prose style."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise
from math import log
from pathlib import Path
from sys import intern
from typing import Any

import numpy as np

from hybridnorm.prose.casing import LIKELY, ORDINARY, has_small_i
from hybridnorm.prose.sentences import context_keys, question_cues
from hybridnorm.text.tokens import Tokenizer, fold, is_word
from hybridnorm.training.corpus import KINDS, corpus_files, lines_for
from hybridnorm.training.files import read_pairs

# The most sentences read from a file, and the most in all that teach questions.
_SENTENCES, _QUESTION_SENTENCES = 110_000, 200_000
# Nothing rarer is stored, and nothing longer than two words, so no message can be rebuilt.
_LEAST, _LEAST_CUE = 3, 5
_ALWAYS = 15
# The sentences of one file, as tokens.
_Source = list[list[str]]
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+(?![a-z\d])")
_ABBREVIATED = re.compile(r"(?<!\S)([^\W\d]{2,6})\.(?:,| [a-z\d])")


def count_usage(tokenizer: Tokenizer, corpora: Path | None, files: Sequence[Path]) -> dict:
    if not tokenizer.language.spaced:
        return {}
    lines = [lines_for(p, "counting") for kind in KINDS for p in corpus_files(corpora, kind)]
    lines += (_normal_lines(path, tokenizer.language.code) for path in files)
    texts = [list(dict.fromkeys(islice(_closed(source), _SENTENCES))) for source in lines]
    sources = [[list(map(intern, tokenizer(s).tokens)) for s in text] for text in texts]
    closed, sentences = list(chain(*texts)), list(chain(*sources))
    asking = [s[-2].isspace() for s in closed if s[-1] == "?" and s[0].isupper()]
    return {
        **_capitals(list(map(_tidy, texts, sources)), list(map(_trust, texts))),
        "abbreviations": _abbreviations(closed, sentences),
        "questions": _question_weights(sentences[:: len(sentences) // _QUESTION_SENTENCES + 1]),
        "question_mark": " ?" if 2 * sum(asking) > len(asking) else "?",
    }


def _normal_lines(path: Path, lang: str) -> Iterator[str]:
    pairs = read_pairs(path, lang)
    for message in pairs.messages:
        line = " ".join(normal for _, normal in message if normal)
        yield re.sub(r" (?=[.,!?])", "", line) if pairs.by_token else line


def _closed(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        for sentence in _SENTENCE_BREAK.split(line):
            if len(sentence) > 2 and sentence[-1] in ".!?" and sentence[-2] != ".":
                yield sentence


def _tidy(texts: list[str], sentences: _Source) -> _Source:
    """The sentences whose writers use capitals, and not for a title or to shout."""
    return [
        tokens
        for text, tokens in zip(texts, sentences, strict=True)
        if text[0].isupper()
        and 3 * sum(map(str.islower, tokens)) >= len(tokens) > 1
        and not has_small_i(text)
    ]


def _trust(texts: list[str]) -> float:
    """A file's say on capitals: the fewer of its sentences start without one, the more."""
    return 1 / (0.01 + (sum(text[0].islower() for text in texts) + 10) / (len(texts) + 10))


def _abbreviations(closed: list[str], sentences: _Source) -> list[str]:
    """The words that often have a stop inside a sentence."""
    inside = Counter(fold(w) for s in closed if s[0].isupper() for w in _ABBREVIATED.findall(s))
    uses: Counter[str] = Counter()
    for token, n in Counter(chain(*sentences)).items():
        uses[fold(token)] += n
    return sorted(word for word, n in inside.items() if n >= max(_LEAST, uses[word] / 20))


def _capitals(sources: list[_Source], trusts: list[float]) -> dict[str, Any]:
    pairs = Counter(chain.from_iterable(map(pairwise, chain(*sources))))
    openings = Counter((tokens[0], tokens[1]) for tokens in chain(*sources))
    typed = list({token for pair in pairs for token in pair})
    keys = dict(zip(typed, context_keys(typed), strict=True))
    shares = _shares(sources, trusts, keys)
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    # For each side and word: its uses without and with a capital beside each neighbour.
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
        pooled = (capitals.total() + 0.3) / (total + 1)
        odds = _odds((shares[key] * total + 0.3) / (total + 1))
        shifts = [_shifts(side[key], pooled, odds) for side in sides] if capitals else []
        best = max((shift for side in shifts for shift in side.values()), default=0)
        if capitals and (odds >= ORDINARY or odds + best > LIKELY):
            cased.append([capitals.most_common(1)[0][0].replace("’", "'"), odds, *shifts])
        else:
            plain.append(key)
    return {"plain": " ".join(plain), "cased": cased}


def _shares(sources: list[_Source], trusts: list[float], keys: dict[str, str]) -> dict[str, float]:
    """How often each word has a capital, with no one file's habit (Economy class) outvoting all."""
    votes: dict[str, list[float]] = defaultdict(lambda: [0, 0])
    always = set()
    for source, trust in zip(sources, trusts, strict=True):
        uses: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        inside = (b for tokens in source for a, b in pairwise(tokens) if keys[a])
        for token, n in Counter(inside).items():
            uses[keys[token]][not token.islower()] += n
        for key, (lower, upper) in uses.items():
            weight = trust * log(1 + lower + upper)
            votes[key][0] += weight * upper / (lower + upper)
            votes[key][1] += weight
            if not lower and upper >= _ALWAYS and trust == max(trusts):
                always.add(key)
    shares = {key: upper / weight for key, (upper, weight) in votes.items()}
    # Where the most careful file never leaves out the capital (Monday), the others were lazy.
    return shares | {key: max(shares[key], 0.98) for key in always if shares[key] > 0.5}


def _shifts(neighbours: dict[str, list[int]], share: float, odds: int) -> dict[str, int]:
    """How far each neighbour moves the odds of a capital, where that is far."""
    shifts = {}
    for key, (lower, upper) in neighbours.items():
        if lower + upper >= _LEAST:
            shift = _odds((upper + 2 * share) / (lower + upper + 2)) - _odds(share)
            # One that only confirms a clear case is not worth its space.
            if abs(shift) >= 8 and not (abs(odds) > 30 and shift * odds > 0):
                shifts[key] = shift
    return dict(sorted(shifts.items()))


def _odds(share: float) -> int:
    return round(10 * log(share / (1 - share)))


def _question_weights(sentences: _Source) -> dict[str, int]:
    """Logistic regression on the cues of a sentence, in tenths of log-odds."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    flat, lengths = array("i"), []
    for n, tokens in enumerate(sentences):
        # Half lose their commas, as messages do.
        cues = question_cues([key for key in context_keys(tokens) if n % 2 or key != ","])
        flat.extend(map(numbers.__getitem__, cues))
        lengths.append(len(cues))
    asks = np.array(["?" in tokens[-1] for tokens in sentences])
    if asks.all() or not asks.any():
        return {}
    columns, starts = np.array(flat, np.intp), np.cumsum([0, *lengths[:-1]])
    common = np.bincount(columns) >= _LEAST_CUE
    weights, squares = np.zeros(len(numbers)), np.ones(len(numbers))
    for _ in range(50):
        errors = 1 / (1 + np.exp(-np.add.reduceat(weights[columns], starts).clip(-30, 30))) - asks
        gradient = (np.bincount(columns, np.repeat(errors, lengths)) + weights) * common
        squares += gradient**2
        weights -= 0.6 * gradient / np.sqrt(squares)
    tenths = zip(numbers, np.rint(10 * weights).astype(int).tolist(), strict=True)
    return dict(sorted((cue, weight) for cue, weight in tenths if abs(weight) > 2))
