"""Turning the model folder of an earlier release into one of today's format."""

from pathlib import Path

import numpy as np

from hybridnorm.model import folder as files
from hybridnorm.model import weights
from hybridnorm.model.derived import derive
from hybridnorm.model.folder import FORMAT, Arrays, Manifest
from hybridnorm.model.rules import read_rules, rules_checksum

# How many features each group had in format 1: of the word, reading, pair, prior and message.
_WORD, _READING, _PAIR, _PRIOR, _SITUATION = 24, 14, 30, 1, 30


def migrated(folder: Path, manifest: Manifest) -> Path:
    """The folder itself if it is current, else a current copy. The user's files stay."""
    if manifest.format == FORMAT:
        return folder
    rules = folder / "rules"
    sources = manifest.files, rules.is_dir() and rules_checksum(rules)
    return derive(folder, "migrated", sources, lambda new: _from_format_1(folder, manifest, new))


def _from_format_1(old: Path, manifest: Manifest, new: Path) -> None:
    """What format 2 added gets no weight, so the model decides as it did."""
    lexicon = files.read_json(old, "lexicon")
    lexicon["words"]["shortlist"] = files.read_json(old, "shortlists")
    files.write_json(new, "lexicon", lexicon | {"trigrams": {}, "accents": {}})

    bigrams = files.read_arrays(old, "ngrams")
    files.write_arrays(new, "bigrams", bigrams | {"topics": np.zeros_like(bigrams["classes"])})

    labels = files.read_json(old, "habits")
    labels["counts"] = labels.pop("labels")
    files.write_json(new, "labels", labels)

    prior, ranker = files.read_arrays(old, "prior"), files.read_arrays(old, "ranker")
    if not len(bigrams["steps"]):
        # A reading's two bigram features were always 0 then, and now hold something else.
        prior["w1"][_WORD : _WORD + 2] = ranker["w1"][_WORD : _WORD + 2] = 0
    files.write_arrays(new, "prior", prior | {"w1": _widened(prior["w1"])})
    files.write_arrays(new, "ranker", _ranker(ranker))

    files.write_json(new, "prose", files.read_json(old, "usage"))
    if "segments.json.xz" in manifest.files:
        files.write_json(new, "segments", files.read_json(old, "segments"))
    if manifest.has_rules and (old / "rules").is_dir():
        files.write_json(new, "rules", read_rules(old / "rules", manifest.lang))
    files.write_manifest(new, manifest.lang, manifest.has_rules)


def _widened(first_layer: np.ndarray) -> np.ndarray:
    word, reading, pair, prior = np.split(first_layer, np.cumsum([_WORD, _READING, _PAIR]))
    word, pair = _padded(word, weights.WORD_WIDTH), _padded(pair, weights.PAIR_WIDTH)
    return np.concatenate([word, reading, pair, prior])


def _ranker(old: Arrays) -> Arrays:
    widths = [_WORD + _READING + _PAIR + _PRIOR, _SITUATION, weights.BIGRAM_WIDTH]
    reading, situation, bigrams, kept_bigrams = np.split(old["w1"], np.cumsum(widths))
    return old | {
        "w1": np.concatenate([_widened(reading), bigrams]),
        "w_situation": np.concatenate([_padded(situation, weights.SITUATION_WIDTH), kept_bigrams]),
        "embeddings": _padded(old["embeddings"], weights.EMBEDDINGS),
    }


def _padded(matrix: np.ndarray, rows: int) -> np.ndarray:
    return np.pad(matrix, ((0, rows - len(matrix)), (0, 0)))
