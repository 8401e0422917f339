"""Deriving the SQLite files and arrays that make a model folder quick to open and to query."""

import os
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from symspellpy import SymSpell

from hybridnorm.candidates import sound, spelling
from hybridnorm.languages import Language
from hybridnorm.model import Model
from hybridnorm.ranking.analysis import Analysis, settled
from hybridnorm.ranking.ngrams import SPECIAL, expand
from hybridnorm.store.database import lists, write_database
from hybridnorm.store.folder import Arrays, read_arrays, read_json
from hybridnorm.store.lexicon import Lexeme
from hybridnorm.text.tokens import is_word

# How many of the commonest words one key of each kind proposes.
_PER_KEY = {"squeezed": 4, "skeleton": 4, "prefix": 3, "sound": 6, "consonants": 3, "near": 1}


def compile_lexicon(folder: Path, compiled: Path, language: Language, stamp: int) -> None:
    stored = read_json(folder, "lexicon")
    lexemes = list(map(Lexeme, *(stored["words"][field] for field in Lexeme._fields)))
    targets = [lexemes[i] for i in stored["targets"]]
    sounds = [item for rule in stored["sounds"].items() for item in rule]
    compiled.mkdir(exist_ok=True)
    _write_mappable(compiled, "ngrams", expand(read_arrays(folder, "ngrams")))
    write_database(
        compiled / "lexicon.sqlite",
        stamp,
        {
            "words": (Lexeme._fields, lexemes),
            "similar": (("key", "words"), _similar(targets, language)),
            **lists(targets=[target.word for target in targets], sounds=sounds),
        },
    )


def _similar(targets: list[Lexeme], language: Language) -> Iterator[tuple[str, str]]:
    """SymSpell's deletes and the other sources' keys, each with its words, commonest first."""
    symspell = SymSpell(spelling.DISTANCE, spelling.PREFIX_LENGTH)
    filed: dict[str, list[str]] = defaultdict(list)
    for target in targets:
        word = target.word
        symspell.create_dictionary_entry(word, 1)
        keys = spelling.keys(word, language.vowels) + sound.keys(target.sound, language.near_sounds)
        keys += (spelling.prefix_key(word[:n]) for n in range(3, len(word) - 1))
        for key in keys:
            if len(filed[key]) < _PER_KEY[key.partition(":")[0]]:
                filed[key].append(word)
    for key, words in sorted((symspell.deletes | filed).items()):
        yield key, "\n".join(words)


def compile_analyses(model: Model, compiled: Path, stamp: int) -> None:
    """Analyse every word of the lexicon ahead of time, from the shortlists that training left."""
    analyst, context = model.analyst, model.rules.context
    words = read_json(model.folder, "lexicon")["words"]["word"]
    shortlists = dict(zip(words, read_json(model.folder, "shortlists"), strict=True))
    # Standard words by their n-gram number; `Model` keeps these in memory.
    plain = [""] * len(model.ngrams.classes)

    def rows() -> Iterator[tuple]:
        for key in sorted({*shortlists, *context, *analyst.habits.labels}):
            shortlist = shortlists.get(key)
            if key in context or key in analyst.habits.labels:
                analysis = analyst.analyse(key)
            elif shortlist is not None:
                analysis = analyst.analyse(key, [key, *shortlist.splitlines()], least=0)
            else:
                continue
            number = model.lexicon.get(key).id
            if number >= len(SPECIAL) and analysis == settled(number):
                plain[number] = key
                continue
            *facts, readings, block = analysis
            # A third of the size, so that more rows share a page.
            packed = block and zlib.compress(block)
            yield key, "\n".join(context.get(key, ())), *facts, "\n".join(readings), packed

    weights = read_arrays(model.folder, "ranker")
    _write_mappable(compiled, "ranker", {k: v.astype(np.float32) for k, v in weights.items()})
    spaced = model.language.spaced
    phrases = [key for key in analyst.habits.labels if not (spaced and is_word(key))]
    table = (("key", "ruled", *Analysis._fields), list(rows()))
    tables = lists(phrases=phrases, settled=plain) | {"analyses": table}
    write_database(compiled / "analyses.sqlite", stamp, tables)


def _write_mappable(compiled: Path, name: str, arrays: Arrays) -> None:
    for key, array in arrays.items():
        # Another process may have the old file mapped, so it is replaced and not overwritten.
        draft = compiled / f"{os.getpid()}.npy"
        np.save(draft, array)
        draft.replace(compiled / f"{name}.{key}.npy")
