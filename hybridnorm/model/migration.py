"""Turning the model folder of an earlier release into one of today's format.

What a later format added gets no weight, so the model decides as it did.
"""

import shutil
from math import log
from pathlib import Path

import numpy as np

from hybridnorm.model import folder as files
from hybridnorm.model import weights
from hybridnorm.model.bigrams import TOPICS
from hybridnorm.model.derived import derive
from hybridnorm.model.folder import FORMAT, Arrays, Manifest
from hybridnorm.model.rules import read_rules, rules_checksum
from hybridnorm.paths import RULES
from hybridnorm.text.shapes import SHAPES

# For each format, the widths of the groups of features: of the word, the reading and the pair.
_WIDTHS = {1: (24, 14, 30), 2: (32, 14, 37)}
# The situation in format 2, by today's names. Format 1 has the first 30.
_SITUATION = (
    *("opens", "capital inside", "capitals", "mixed case"),
    *("capital before", "capitals before", "capital after", "capitals after"),
    *("touches before", "touches after", "phrase"),
    *("change at -1", "change at 1", "unknown at -1", "unknown at 1", "foreign at -1"),
    *("count of change", "no other change", "share of change", "share of unknown"),
    *("share of foreign", "all lower", "all upper", "opening capital", "closing mark"),
    *("apostrophes", "commas", "ascii", "log size", "token length"),
    *("count of noisy", "count of code", "count of letter", "share of title", "share of upper"),
    *("count of foreign", "alone", "numbered at -1", "repeated"),
)
_SITUATION_OF_FORMAT_1 = 30
# The places of the features "is standard", "is rare" and "is a term", and the odds by which
# those releases favoured a term as the reading of an unknown word.
_STANDARD, _RARE, _TERM, _TERM_ODDS = 3, 4, 32 + 14 + 36, 20
# With rules, they did not search for a name that was short or had no word near it.
_SEARCH_GATE = {"always": 1, "short name": -2, "name with no near word": -2}


def migrated(folder: Path, manifest: Manifest) -> Path:
    """The folder itself if it is current, else a current copy. The user's files stay."""
    if manifest.format == FORMAT:
        return folder
    rules = folder / "rules"
    sources = manifest.files, rules.is_dir() and rules_checksum(rules)
    return derive(folder, "migrated", sources, lambda new: _migrate(folder, manifest, new))


def _migrate(old: Path, manifest: Manifest, new: Path) -> None:
    prior, ranker = files.read_arrays(old, "prior"), files.read_arrays(old, "ranker")
    if manifest.format == 1:
        _tables_of_format_1(old, new, prior, ranker)
    for name in {"bigrams.npz", "labels.json", "lexicon.json", "rules.json", "segments.json"}:
        if f"{name}.xz" in manifest.files and not (new / f"{name}.xz").exists():
            shutil.copyfile(old / f"{name}.xz", new / f"{name}.xz")
    if manifest.has_rules and "rules.json.xz" not in manifest.files:
        # A copy of a shipped model follows our rules, but has not learned to weigh confusions.
        is_own = manifest.format == 1 and (old / "rules").is_dir()
        source = read_rules(old / "rules" if is_own else RULES / manifest.lang, manifest.lang)
        files.write_json(new, "rules", source | {"confusions": []})
    files.write_arrays(new, "prior", prior | {"w1": _widened(prior["w1"], manifest.format)})
    files.write_arrays(new, "ranker", _favouring_terms(_ranker(ranker, manifest.format)))
    files.write_json(new, "gates", {"search": _SEARCH_GATE if manifest.has_rules else {}})
    files.write_manifest(new, manifest.lang, manifest.has_rules)


def _tables_of_format_1(old: Path, new: Path, prior: Arrays, ranker: Arrays) -> None:
    lexicon = files.read_json(old, "lexicon")
    lexicon["words"]["shortlist"] = files.read_json(old, "shortlists")
    files.write_json(new, "lexicon", lexicon | {"trigrams": {}, "accents": {}})

    labels = files.read_json(old, "habits")
    labels["counts"] = labels.pop("labels")
    files.write_json(new, "labels", labels)

    bigrams = files.read_arrays(old, "ngrams")
    files.write_arrays(new, "bigrams", bigrams | {"topics": np.zeros_like(bigrams["classes"])})
    if not len(bigrams["steps"]):
        # A reading's two bigram features were always 0 then, and now hold something else.
        first = _WIDTHS[1][0]
        prior["w1"][first : first + 2] = ranker["w1"][first : first + 2] = 0


def _widened(first_layer: np.ndarray, format: int) -> np.ndarray:
    word, reading, pair, prior = np.split(first_layer, np.cumsum(_WIDTHS[format]))
    word, pair = _padded(word, weights.WORD_WIDTH), _padded(pair, weights.PAIR_WIDTH)
    return np.concatenate([word, reading, pair, prior])


def _ranker(old: Arrays, format: int) -> Arrays:
    reading, rest = np.split(old["w1"], [sum(_WIDTHS[format]) + 1])
    if format == 1:
        widths = [_SITUATION_OF_FORMAT_1, weights.BIGRAM_WIDTH]
        situation, bigrams, as_typed = np.split(rest, np.cumsum(widths))
    else:
        bigrams = rest
        situation, as_typed = np.split(old["w_situation"], [len(_SITUATION)])
    named = dict(zip(_SITUATION, situation, strict=False))
    named["foreign at 1"] = named["foreign at -1"]  # they were added up
    for name in ("change at -1", "change at 1", "count of change", "share of change"):
        named[name] = named[name] / 100  # now in percent
    nothing = np.zeros_like(situation[0])
    rows = [named.get(name, nothing) for name in weights.SITUATION[: -len(as_typed)]]
    embeddings = _padded(old["embeddings"], weights.EMBEDDINGS)
    for block in ("topic before", "topic after", "topic nearby"):
        # Beyond the ends of a message, the topic was that of a space.
        by_shape = embeddings[weights.FIRST_ROW[block] + TOPICS :]
        by_shape[SHAPES["edge"]] = by_shape[SHAPES["other"]]
    return old | {
        "w1": _widened(reading, format),
        "w_bigrams": bigrams,
        "w_situation": np.concatenate([rows, as_typed]),
        "embeddings": embeddings,
    }


def _favouring_terms(ranker: Arrays) -> Arrays:
    """One more unit in each layer, which is 1 for a term as the reading of an unknown word."""
    wider = {name: np.pad(w, [(0, 0)] * (w.ndim - 1) + [(0, 1)]) for name, w in ranker.items()}
    wider["w2"] = _padded(wider["w2"], len(wider["b1"]))
    wider["w1"][[_TERM, _STANDARD, _RARE], -1] = 1, -1, -1
    wider["w2"][-1, -1], wider["w3"][-1] = 1, log(_TERM_ODDS)
    return wider


def _padded(matrix: np.ndarray, rows: int) -> np.ndarray:
    return np.pad(matrix, ((0, max(rows - len(matrix), 0)), (0, 0)))
