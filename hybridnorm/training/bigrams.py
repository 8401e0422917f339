"""Counting bigrams, and sorting words into classes by the company they keep."""

import warnings

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.sparse import coo_array, hstack
from scipy.sparse.linalg import svds

from hybridnorm.model.bigrams import CLASSES, COUNT_SCALE, NUMBER, SPECIAL, TOPICS, VOCABULARY
from hybridnorm.model.folder import Arrays
from hybridnorm.training.corpus import Corpus

_LEAST_WORD, _LEAST_BIGRAM = 4, 2
_MOST_BIGRAMS = 1_500_000
# The commonest words are each a class of their own.
OWN_CLASS = 200
_CONTEXTS, _DIMENSIONS = 1500, 48


def vocabulary_size(corpus: Corpus) -> int:
    frequent = int((corpus.counts[len(SPECIAL) :].sum(1) >= _LEAST_WORD).sum())
    return min(len(SPECIAL) + frequent, VOCABULARY)


def count_bigrams(
    corpus: Corpus, numerals: tuple[str, ...], vectors: dict[str, np.ndarray]
) -> Arrays:
    """The compact tables that `model.bigrams.expand` reads."""
    size = vocabulary_size(corpus)
    numbers = [NUMBER if w in numerals else i * (i < size) for i, w in enumerate(corpus.forms)]
    streams = [np.array(numbers, np.uint32)[stream] for stream in corpus.streams]
    found = [np.unique(s[:-1] << 16 | s[1:], return_counts=True) for s in streams]
    keys = np.union1d(found[0][0], found[1][0])
    counts = np.zeros((len(keys), 2), np.int64)
    for kind, (some_keys, some_counts) in enumerate(found):
        counts[keys.searchsorted(some_keys), kind] = some_counts
    left, right, total = keys >> 16, keys & 0xFFFF, counts.sum(1)
    # Padded, so that a model without corpora can still number its commonest words.
    rows = max(size, OWN_CLASS)
    classes = _classes(coo_array((total, (left, right)), (rows, rows)))
    pairs = np.stack(
        [
            coo_array((column, (classes[left], classes[right])), (CLASSES, CLASSES)).toarray()
            for column in counts.T
        ],
        -1,
    )
    chance = pairs.sum(0, keepdims=True) / (pairs.sum((0, 1)) + 1) * pairs.sum(1, keepdims=True)
    least = _LEAST_BIGRAM
    while (total >= least).sum() > _MOST_BIGRAMS:
        least += 1
    kept = total >= least
    return {
        "unigrams": np.stack([np.bincount(s, minlength=rows) for s in streams], 1).astype(
            np.uint32
        ),
        "steps": np.diff(keys[kept], prepend=np.uint32(0)),
        "counts": np.round(COUNT_SCALE * np.log1p(counts[kept])).astype(np.uint8),
        "classes": classes.astype(np.uint16),
        "topics": _topics(corpus.forms[:size], vectors, rows),
        "class_pairs": (4 * np.round(4 * np.log((pairs + 1) / (chance + 1))).clip(-31, 31)).astype(
            np.int8
        ),
    }


def _classes(bigrams: coo_array) -> np.ndarray:
    """K-means over each word's left and right neighbours, which groups words by grammar."""
    size = bigrams.shape[0]
    classes = np.where(np.arange(size) < OWN_CLASS, np.arange(size), 0)
    if size < 4 * CLASSES:
        return classes
    table = bigrams.tocsr().astype(np.float32)
    around = hstack([table[:, :_CONTEXTS], table.T.tocsr()[:, :_CONTEXTS]]).tocsr().sqrt()
    around = around.multiply(1 / np.sqrt(around.multiply(around).sum(1) + 1)[:, None])
    around = around.multiply(1 / np.sqrt(around.sum(0) + 1)[None, :] ** 0.5).tocsr()
    u, s, _ = svds(around, _DIMENSIONS, v0=np.ones(min(around.shape), np.float32))
    vectors = (u * np.sqrt(s))[OWN_CLASS:]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    classes[OWN_CLASS:] = OWN_CLASS + _clusters(vectors, CLASSES - OWN_CLASS)
    return classes


def _topics(forms: list[str], vectors: dict[str, np.ndarray], size: int) -> np.ndarray:
    """K-means over the embeddings, which groups words by meaning. 0 stands for no topic."""
    topics = np.zeros(size, np.uint16)
    topics[len(SPECIAL) : OWN_CLASS] = range(len(SPECIAL), OWN_CLASS)
    numbers = [i for i in range(OWN_CLASS, len(forms)) if forms[i] in vectors]
    if len(numbers) > 4 * TOPICS:
        matrix = np.stack([vectors[forms[i]] for i in numbers])
        topics[numbers] = OWN_CLASS + _clusters(matrix, TOPICS - OWN_CLASS)
    return topics


def _clusters(vectors: np.ndarray, count: int) -> np.ndarray:
    # The centres come from frequent words, whose vectors are reliable.
    with warnings.catch_warnings(action="ignore"):  # an empty cluster does no harm
        centres, _ = kmeans2(vectors[:15_000], count, 15, minit="points", seed=0)
    return (vectors @ centres.T - (centres**2).sum(1) / 2).argmax(1)
