"""Finding, for each non-standard word, the standard words that are used like it."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel, JaroWinkler

from hybridnorm.engine.candidates.neighbours import CLUSTER, LISTED, Neighbour
from hybridnorm.languages import Language
from hybridnorm.model.bigrams import EDGE
from hybridnorm.text.spelling import bare, squeezed
from hybridnorm.training.corpus import Corpus, read_lines
from hybridnorm.training.dictionary import obscure_words
from hybridnorm.training.word_lists import listed_pairs, packaged_misspellings

_NEAREST, _KEPT = 40, 4


def embed(corpus: Corpus) -> dict[str, np.ndarray]:
    """CBOW vectors of unit length, with raw and standard text in one space."""
    from gensim.models import Word2Vec

    tokens = np.concatenate(corpus.streams)
    if len(tokens) < 10_000:
        return {}
    forms = np.array(corpus.forms, object)
    forms[EDGE] = "\n"
    with TemporaryDirectory() as folder:
        path = Path(folder) / "text"
        lines = " ".join(forms[tokens]).split("\n")
        np.random.default_rng(0).shuffle(lines)
        path.write_text("\n".join(lines), encoding="utf-8")
        # One worker and a fixed hash make the result repeatable. A narrow window finds words
        # that can replace each other. A small corpus needs more passes.
        vectors = Word2Vec(
            corpus_file=str(path),
            window=2,
            min_count=3,
            epochs=int(np.clip(1e8 / len(tokens), 3, 12)),
            workers=1,
            hashfxn=lambda word: zlib.crc32(word.encode()),
        ).wv
    return dict(zip(vectors.index_to_key, vectors.get_normed_vectors(), strict=True))


def find_neighbours(
    words: list[str],
    targets: list[str],
    vectors: dict[str, np.ndarray],
    corpora: Path | None,
    language: Language,
) -> dict[str, dict[str, Neighbour]]:
    found: dict[str, dict[str, Neighbour]] = defaultdict(dict)
    for word, near in nearest(words, targets, vectors):
        # Words that are used alike but share no letters (monday, friday) are not variants.
        scored = [(cosine + _likeness(word, text), text, cosine) for text, cosine in near]
        for score, text, cosine in sorted(scored, reverse=True)[:_KEPT]:
            if score - cosine > 0.6:
                found[word][text] = Neighbour(round(25 * cosine) * 4)
    # The packaged list is long, and a search finds most of it. It only vouches for words in use,
    # and not for those that are real words in some field.
    in_use = set(words).difference(obscure_words(language))
    packaged = [(v, w, LISTED) for v, w in packaged_misspellings(language) if v in in_use]
    mates = _cluster_mates(words, targets, corpora)
    for word, text, source in (*mates, *listed_pairs(corpora, language), *packaged):
        old = found[word].get(text, Neighbour())
        found[word][text] = old._replace(sources=old.sources | source)
    return found


def nearest(
    words: list[str], targets: list[str], vectors: dict[str, np.ndarray]
) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    """For each word that has a vector, the closest targets with their cosines."""
    words, targets = ([word for word in group if word in vectors] for group in (words, targets))
    if len(targets) <= _NEAREST:
        return
    matrix = np.stack([vectors[word] for word in targets]).T
    for start in range(0, len(words), 1000):
        batch = words[start : start + 1000]
        cosines = np.stack([vectors[word] for word in batch]) @ matrix
        for word, row in zip(batch, cosines, strict=True):
            best = row.argpartition(-_NEAREST)[-_NEAREST:]
            yield word, [(targets[i], float(row[i])) for i in best if targets[i] != word]


def _likeness(word: str, text: str) -> float:
    a, b = squeezed(bare(word)), squeezed(bare(text))
    return (Indel.normalized_similarity(a, b) + JaroWinkler.similarity(a, b)) / 2


def _cluster_mates(
    words: list[str], targets: list[str], corpora: Path | None
) -> Iterator[tuple[str, str, int]]:
    """The standard words of a word's Brown cluster that are spelt most like it."""
    cluster = brown_clusters(corpora)
    members = defaultdict(list)
    for target in targets:
        members[cluster.get(target)].append(target)
    for word in words:
        if word in cluster:
            mates = members[cluster[word]][:300]
            scorer = Indel.normalized_similarity
            for mate, _, _ in process.extract(
                squeezed(word), mates, scorer=scorer, limit=2, score_cutoff=0.5
            ):
                if mate != word:
                    yield word, mate, CLUSTER


def brown_clusters(corpora: Path | None) -> dict[str, str]:
    paths = sorted(corpora.glob("words/brown_clusters.tsv*")) if corpora else []
    rows = (line.split("\t") for path in paths for line in read_lines(path))
    return {row[1]: row[0] for row in rows}
