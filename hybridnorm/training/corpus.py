"""The unlabelled corpora: which lines serve what, and the counts drawn from them."""

import gzip
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from hybridnorm.model.bigrams import EDGE, SPECIAL, bigram_form
from hybridnorm.text.tokens import Tokenizer, fold

KINDS = ("clean", "noisy")
# Roughly how many bytes of each compressed file the ranker is trained on, and the least and the
# largest share, in percent.
_EXAMPLE_BYTES, _LEAST_SHARE, _MOST_SHARE = 500_000, 8, 40


def corpus_files(corpora: Path | None, kind: str) -> list[Path]:
    return sorted((corpora / kind).glob("*.txt*")) if corpora else []


def read_lines(path: Path) -> Iterator[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig", errors="replace") as lines:
        yield from filter(None, map(str.strip, lines))


def lines_for(path: Path, purpose: str) -> Iterator[str]:
    """The lines set aside for one purpose: "measuring", "examples" or "counting".

    The ranker must learn from lines whose bigrams were not counted, as a user's will not be.
    """
    examples = 100 * _EXAMPLE_BYTES // (path.stat().st_size + 1)
    examples = min(max(examples, _LEAST_SHARE), _MOST_SHARE)
    shares = {
        "measuring": range(2),
        "examples": range(2, 2 + examples),
        "counting": range(2 + examples, 100),
    }[purpose]
    return (line for line in read_lines(path) if fingerprint(line) % 100 in shares)


def fingerprint(line: str) -> int:
    return zlib.crc32(line.lower().encode())


class Corpus(NamedTuple):
    # Every n-gram form, SPECIAL first, then by falling frequency.
    forms: list[str]
    # For clean and for noisy text, all tokens as indices into `forms`, with EDGE between lines.
    streams: list[np.ndarray]
    # form x kind
    counts: np.ndarray
    # For each form: its occurrences inside a sentence, and those of them with a capital.
    inside: np.ndarray
    capitalised: np.ndarray
    # Whether at least two different messages hold it, so that storing it gives none away.
    shared: np.ndarray


def read_corpus(files: list[list[Path]], tokenizer: Tokenizer) -> Corpus:
    """Tokenize the files of each kind."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    edge = numbers["\n"]
    typed, fingerprints = [], array("q")
    for paths in files:
        stream = array("i", [edge])
        for path in paths:
            for line in tqdm(lines_for(path, "counting"), path.name, disable=None, leave=False):
                stream.extend(map(numbers.__getitem__, tokenizer(line).tokens))
                stream.append(edge)
                fingerprints.append(fingerprint(line))
        typed.append(np.array(stream))
    index: dict[str, int] = defaultdict(count().__next__)
    for form in SPECIAL:
        index[form]
    to_form = np.array([EDGE] + [index[bigram_form(fold(token))] for token in list(numbers)[1:]])
    counts = np.stack([np.bincount(to_form[s], minlength=len(index)) for s in typed], 1)
    order = np.argsort(
        -np.where(np.arange(len(index)) < len(SPECIAL), 2**40, counts.sum(1)), stable=True
    )
    to_form = np.argsort(order)[to_form].astype(np.int32)
    # A capital tells most after a lower-case word: not at a sentence's start, nor in a title.
    lower = np.array([token[0].islower() for token in numbers])
    upper = np.array([token != token.lower() for token in numbers])
    inside = np.concatenate([s[1:][lower[s[:-1]]] for s in typed])
    forms = list(index)
    return Corpus(
        [forms[i] for i in order],
        [to_form[s] for s in typed],
        counts[order],
        np.bincount(to_form[inside], minlength=len(forms)),
        np.bincount(to_form[inside[upper[inside]]], minlength=len(forms)),
        _shared(
            np.concatenate([to_form[s[1:]] for s in typed]), np.array(fingerprints), len(forms)
        ),
    )


def _shared(tokens: np.ndarray, fingerprints: np.ndarray, forms: int) -> np.ndarray:
    """For each form, whether lines with different fingerprints hold it. EDGE ends each line."""
    ends = tokens == EDGE
    lines = fingerprints[np.cumsum(ends) - ends]
    some_line = np.zeros(forms, np.int64)
    some_line[tokens] = lines
    return np.bincount(tokens[lines != some_line[tokens]], minlength=forms) > 0
