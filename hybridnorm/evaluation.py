"""Scoring a normalizer against labelled messages, or against text that needs no change."""

import gzip
import json
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from hybridnorm.errors import UserError
from hybridnorm.io.pairs import read_pairs
from hybridnorm.io.text import read_text
from hybridnorm.normalizer import Normalizer
from hybridnorm.text.edits import Edit
from hybridnorm.text.tokens import Tokenizer, fold, is_word, phrase_key

# Token files may write a mask where the input has a handle or a hashtag; we keep those.
_MASKS = ("[mention]", "[hashtag]", "[url]")

Spans = Sequence[tuple[int, int]]


class Outcome(NamedTuple):
    """How many errors one message had before it was normalised, and after."""

    before: int
    after: int


class Report(NamedTuple):
    # The first score is the headline one.
    scores: dict[str, float]
    # Its 95% interval, from resampling the messages.
    interval: tuple[float, float]
    messages: int
    # (input, output, expected)
    errors: Counter[tuple[str, str, str]]


def evaluate(normalizer: Normalizer, path: Path) -> Report:
    if ".jsonl" in path.suffixes:
        return score_damage(normalizer, *read_spans(path))
    lines = [line for line in read_text(path, normalizer.lang).split("\n") if line.strip()]
    # A stray tab does not make a text a table.
    if path.suffix.lower() == ".txt" and sum("\t" in line for line in lines) < len(lines) / 2:
        return score_damage(normalizer, lines)
    pairs = read_pairs(path, normalizer.lang)
    if pairs.by_token:
        return score_tokens(normalizer.normalize_tokens, pairs.messages)
    return score_messages(normalizer, [message[0] for message in pairs.messages])


def score_tokens(
    normalize: Callable[[list[str]], list[str]], messages: Sequence[Sequence[tuple[str, str]]]
) -> Report:
    rows = []
    errors: Counter[tuple[str, str, str]] = Counter()
    for message in messages:
        outputs = normalize([raw for raw, _ in message])
        tokens = [
            (phrase_key(raw), phrase_key(output), phrase_key(normal))
            for (raw, normal), output in zip(message, outputs, strict=True)
            if not any(mask in normal and mask not in raw for mask in _MASKS)
        ]
        errors.update(token for token in tokens if token[1] != token[2])
        outcomes = [
            (raw != out == gold, raw == gold != out, raw != gold, raw != out, 1)
            for raw, out, gold in tokens
        ]
        rows.append(np.reshape(outcomes, (-1, 5)).sum(0))
    mended, damaged, wrong, changed, size = np.array(rows).T
    precision, recall = _percent(mended, changed), _percent(mended, wrong)
    score, interval = error_reduction(list(map(Outcome, wrong, wrong - mended + damaged)))
    scores = {
        "ERR": score,
        "precision": precision,
        "recall": recall,
        "F1": 2 * precision * recall / (precision + recall or 1),
        "damage": 100 * _percent(damaged, size - wrong),
    }
    return Report(scores, interval, len(rows), errors)


def score_messages(normalizer: Normalizer, pairs: Sequence[tuple[str, str]]) -> Report:
    from nltk.translate.bleu_score import SmoothingFunction, corpus_bleu

    triples = [
        [words(text, normalizer.tokenizer) for text in (raw, normalizer.normalize(raw), normal)]
        for raw, normal in pairs
    ]
    errors: Counter[tuple[str, str, str]] = Counter()
    rows = []
    for raw, output, gold in triples:
        # Where the output differs from the input, keyed by the place in the output.
        ours = {
            op.dest_start: " ".join(raw[op.src_start : op.src_end])
            for op in Levenshtein.opcodes(raw, output)
            if op.tag != "equal"
        }
        for op in Levenshtein.opcodes(output, gold):
            if op.tag != "equal":
                text = " ".join(output[op.src_start : op.src_end])
                expected = " ".join(gold[op.dest_start : op.dest_end])
                errors[text and ours.get(op.src_start, text), text, expected] += 1
        before, after = Levenshtein.distance(raw, gold), Levenshtein.distance(output, gold)
        rows.append((before, after, Levenshtein.distance(raw, output), len(gold)))
    before, after, changed, size = np.array(rows).T
    inputs, outputs, golds = zip(*triples, strict=True)
    references, smoothing = [[gold] for gold in golds], SmoothingFunction().method1
    score, interval = error_reduction(list(map(Outcome, before, after)))
    scores = {
        "word error reduction": score,
        "word error rate of the input": _percent(before, size),
        "word error rate": _percent(after, size),
        "BLEU of the input": 100 * corpus_bleu(references, inputs, smoothing_function=smoothing),
        "BLEU": 100 * corpus_bleu(references, outputs, smoothing_function=smoothing),
        "damage": 100 * _percent(changed * (before == 0), size * (before == 0)),
    }
    return Report(scores, interval, len(rows), errors)


def read_spans(path: Path) -> tuple[list[str], list[Spans]]:
    """JSON lines, perhaps gzipped, each with a `text` and the `[start, end]` spans to `keep`."""
    texts: list[str] = []
    spans: list[Spans] = []
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    record = json.loads(line)
                    spans.append([(int(start), int(end)) for start, end in record["keep"]])
                    texts.append(str(record["text"]))
            except (ValueError, LookupError, TypeError) as error:
                expected = 'expected {"text": "...", "keep": [[start, end], ...]}'
                raise UserError(f"{path}, line {number}: {expected}") from error
    return texts, spans


def harmful_edits(normalizer: Normalizer, text: str, spans: Spans) -> list[Edit]:
    edits = normalizer.explain(text).edits
    return [
        e for e in edits if any(e.start < end and start < max(e.end, 1) for start, end in spans)
    ]


def score_damage(
    normalizer: Normalizer, lines: Sequence[str], spans: Sequence[Spans] | None = None
) -> Report:
    """Edits for each 10,000 words that must stay: those in the spans, or by default all."""
    placed = list(zip(lines, spans or [[(0, len(line) + 1)] for line in lines], strict=True))
    edits = [harmful_edits(normalizer, *pair) for pair in placed]
    errors = Counter((e.original, e.replacement, e.original) for found in edits for e in found)
    damaged = 100 * np.array([len(found) for found in edits])
    kept = (" ".join(line[start:end] for start, end in marked) for line, marked in placed)
    size = np.array([len(words(text, normalizer.tokenizer)) for text in kept])
    return Report({"damage": _percent(damaged, size)}, _interval(damaged, size), len(lines), errors)


def error_reduction(outcomes: Sequence[Outcome]) -> tuple[float, tuple[float, float]]:
    """The percentage of errors removed, net of new ones, with its 95% interval."""
    before, after = np.reshape(outcomes, (-1, 2)).T
    return _percent(before - after, before), _interval(before - after, before)


def words(text: str, tokenizer: Tokenizer) -> list[str]:
    """What scores count: tokens that hold a letter or a digit, without case."""
    return [
        fold(t) for t in tokenizer(text).tokens if is_word(t) or (len(t) > 3 and t[1].isalnum())
    ]


def _percent(parts: np.ndarray, wholes: np.ndarray) -> float:
    return float(100 * parts.sum() / (wholes.sum() or 1))


def _interval(parts: np.ndarray, wholes: np.ndarray) -> tuple[float, float]:
    random = np.random.default_rng(0)
    draws = (random.choice(len(parts), len(parts)) for _ in range(500 if len(parts) else 0))
    low, high = np.percentile([_percent(parts[at], wholes[at]) for at in draws] or [0], (2.5, 97.5))
    return float(low), float(high)
