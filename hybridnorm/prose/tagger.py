"""The sequence tagger: for each token, the mark that is missing after it and whether it is a name.

It is a bidirectional LSTM, which `training/prose` fits with torch and which runs here on numpy.
"""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hybridnorm.text.tokens import fold

TAGGER = "tagger.npz"
MARKS = NO_MARK, COMMA, STOP, QUESTION = range(4)
STOPS = ".!?…"
# The key of every emoji and emoticon.
PICTURE = "☺"
_PICTURE = re.compile(r"[^\w\s\x00-\u2100]+|[\u200d^]|[:;=]\S+|</?3+")
# How many rows the last letters of all words share.
ENDINGS = 4096
# A word's grade tells how often it has a capital inside a sentence. UNCOUNTED is for rare words.
GRADES = UNCOUNTED, NEVER, SELDOM, SOMETIMES, OFTEN, MOSTLY, ALWAYS = range(7)


class KnownWord(NamedTuple):
    """A word of the vocabulary."""

    # With the capitals that it has when it has any.
    spelling: str
    grade: int = UNCOUNTED
    # Its embedding. All rare words share row 0.
    row: int = 0


class Tag(NamedTuple):
    key: str
    entry: KnownWord
    # The chance of each of MARKS. That of a typed full stop is NO_MARK if it ends an abbreviation.
    marks: Sequence[float]
    # The chance of a capital, if the token does not open a sentence.
    capital: float


# Under each token's place in its message.
Tags = dict[int, Tag]


def tagger_key(token: str) -> str:
    """A token as the tagger reads it: without case, and with numbers and handles all alike."""
    if token[0].isalpha():
        return fold(token)
    if token[0] in STOPS:
        return next((mark for mark in "?!" if mark in token), "." if token == "." else "…")
    if _PICTURE.fullmatch(token):
        return PICTURE
    return "0" if token.lstrip("$£€")[:1].isdigit() else fold(token[0])


def features(key: str, entry: KnownWord) -> tuple[int, int, int]:
    """The row of a token in each of the three embeddings."""
    return entry.row, zlib.crc32(key[-3:].encode(errors="replace")) % ENDINGS, entry.grade


class Tagger:
    def __init__(self, path: Path) -> None:
        """Without a file, it knows no word and finds no mark missing."""
        self._places: dict[str, int] = {}
        if not path.is_file():
            return
        with np.load(path, allow_pickle=False) as stored:
            # Each row of weights is stored in bytes, with a scale of its own.
            names = [name.removesuffix(".scale") for name in stored if name.endswith(".scale")]
            self._weights = {n: stored[n] * stored[f"{n}.scale"].astype(np.float32) for n in names}
            self._spellings = stored["spellings"].tobytes().decode().split("\n")
            self._grades = stored["grades"].tolist()
        self._places = {word.lower(): n for n, word in enumerate(self._spellings)}
        self._layers = [self._layer(n) for n in range(2)]

    def _layer(self, n: int) -> list[np.ndarray]:
        """The weights of the input, of the state and the bias, each for both directions."""
        input_weights, state_weights, *biases = (
            np.stack([self._weights.pop(f"lstm.{name}_l{n}{way}") for way in ("", "_reverse")])
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        return [input_weights, state_weights, np.add(*biases)]

    def entry(self, key: str) -> KnownWord:
        place = self._places.get(key)
        if place is None:
            return KnownWord(key)
        has_row = place < len(self._weights["words.weight"])
        return KnownWord(self._spellings[place], self._grades[place], place if has_row else 0)

    def tag(self, keys: Sequence[str], entries: Sequence[KnownWord]) -> list[Tag]:
        if not self._places:
            plain = np.eye(len(MARKS))[[STOP if key == "." else NO_MARK for key in keys]]
            return list(map(Tag, keys, entries, plain.tolist(), [0.0] * len(keys)))
        weights = self._weights
        words, endings, grades = np.array(list(map(features, keys, entries))).T
        states = np.hstack(
            [
                weights["words.weight"][words],
                weights["endings.weight"][endings],
                weights["grades.weight"][grades],
            ]
        )
        for layer in self._layers:
            states = _both_ways(states, *layer)
        scores = np.matvec(weights["output.weight"], states) + weights["output.bias"]
        marks = np.exp(scores[:, :-1] - scores[:, :-1].max(1, keepdims=True))
        marks /= marks.sum(1, keepdims=True)
        return list(map(Tag, keys, entries, marks.tolist(), _sigmoid(scores[:, -1]).tolist()))


def _both_ways(
    inputs: np.ndarray, input_weights: np.ndarray, state_weights: np.ndarray, bias: np.ndarray
) -> np.ndarray:
    """One layer of the LSTM, which reads forwards and backwards in the same steps.

    Products with one vector at a time are too small for BLAS to start threads.
    """
    from_inputs = np.matvec(input_weights[:, None], np.stack([inputs, inputs[::-1]]))
    size = state_weights.shape[-1]
    state = cell = np.zeros((2, size), np.float32)
    states = []
    for from_input in from_inputs.swapaxes(0, 1) + bias:
        gates = (from_input + np.matvec(state_weights, state)).reshape(2, 4, size).swapaxes(0, 1)
        admit, keep, _, show = _sigmoid(gates)
        cell = keep * cell + admit * np.tanh(gates[2])
        state = show * np.tanh(cell)
        states.append(state)
    forwards, backwards = np.stack(states, 1)
    return np.hstack([forwards, backwards[::-1]])


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)
