"""Training the prose style's tagger, which belongs to a language and not to a model."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain, filterfalse
from math import ceil
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from tqdm import tqdm

from hybridnorm.errors import UserError, import_extra
from hybridnorm.languages import language_of
from hybridnorm.prose.tagger import KnownWord, features
from hybridnorm.text.tokens import Tokenizer
from hybridnorm.training.corpus import KINDS, corpus_files, lines_for, read_lines
from hybridnorm.training.prose import passages
from hybridnorm.training.prose.passages import LABELLED, UNKNOWN, WRITTEN, Passage, TaggedWord

RECIPE = Path(__file__).parents[1] / "recipes" / "prose.toml"


def train_tagger(lang: str, corpora: Path, out_file: Path, recipe: Path = RECIPE) -> None:
    """`corpora` is the language's own folder, with `clean`, `noisy` and `labelled` in it."""
    torch = import_extra("torch", "train-prose")
    from hybridnorm.training.prose.network import Network

    settings = tomllib.loads(recipe.read_text(encoding="utf-8"))
    if lang not in settings:
        raise UserError(f"{recipe} has no settings for {lang!r}")
    settings |= settings[lang]
    sources = _read_sources(Tokenizer(language_of(lang)), corpora, recipe, settings)
    unlabelled = (source for name, source in sources.items() if name not in (LABELLED, WRITTEN))
    vocabulary = passages.count_vocabulary(unlabelled, settings["rows"])
    # With more threads, sums are made in another order and the bytes differ.
    torch.set_num_threads(1)
    torch.manual_seed(0)
    network = Network(min(len(vocabulary), settings["rows"]), settings)
    for seed, stage in enumerate(settings["stages"]):
        torch.manual_seed(seed)
        batches = _draw(sources, vocabulary, settings | stage, Random(seed))
        network.fit(batches, stage["rate"], settings)
    spellings = "\n".join(entry.spelling for entry in vocabulary.values())
    arrays = network.stored(settings["levels"]) | {
        "spellings": np.frombuffer(spellings.encode(), np.uint8),
        "grades": np.array([entry.grade for entry in vocabulary.values()], np.uint8),
    }
    np.savez_compressed(out_file, allow_pickle=False, **arrays)


def _read_sources(
    tokenizer: Tokenizer, corpora: Path, recipe: Path, settings: dict[str, Any]
) -> dict[str, list[Passage]]:
    """The passages of each source that the recipe names."""
    labelled = sorted(corpora.glob("labelled/*.train.*"))
    lines: dict[str, Iterable[str]] = {
        LABELLED: chain(*map(passages.references, labelled)),
        WRITTEN: read_lines(recipe.with_suffix(f".{tokenizer.language.code}.txt")),
    }
    for path in (path for kind in KINDS for path in corpus_files(corpora, kind)):
        held_out = set(lines_for(path, "measuring"))
        lines[path.name.partition(".")[0]] = filterfalse(held_out.__contains__, read_lines(path))
    sources = {}
    for name in dict.fromkeys(name for stage in settings["stages"] for name in stage["passes"]):
        shown = tqdm(lines.get(name, ()), name, disable=None, leave=False)
        sources[name] = list(passages.read_passages(shown, tokenizer, name, settings))
        if not sources[name]:
            raise UserError(f"found no {name!r} text with closing marks; the corpora are {corpora}")
    return sources


def _draw(
    sources: dict[str, list[Passage]],
    vocabulary: dict[str, KnownWord],
    settings: dict[str, Any],
    rng: Random,
) -> list[np.ndarray]:
    """A stage's batches, each of examples of one length: place x example x (features, labels)."""

    @cache
    def encoded(word: TaggedWord) -> bytes:
        capital = not word.typed.islower() if word.typed else UNKNOWN
        inputs = features(word.key, vocabulary.get(word.key, KnownWord(word.key)))
        return np.array([*inputs, word.mark, capital], np.int16).tobytes()

    by_length = defaultdict(list)
    for name, passes in tqdm(settings["passes"].items(), "examples", disable=None, leave=False):
        source = sources[name]
        drawn = rng.sample(source * ceil(passes), round(len(source) * passes))
        for example in passages.examples(drawn, settings, rng):
            by_length[len(example)].append(b"".join(map(encoded, example)))
    batches: list[np.ndarray] = []
    for length, examples in by_length.items():
        rng.shuffle(examples)
        array = np.frombuffer(b"".join(examples), np.int16).reshape(len(examples), length, -1)
        count = len(examples) * length // settings["batch_words"] + 1
        batches += (part.swapaxes(0, 1).copy() for part in np.array_split(array, count))
    rng.shuffle(batches)
    return batches
