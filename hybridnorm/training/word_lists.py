"""Lists of misspellings: the published ones, and our labels for single words, which go first.

A row of rules/<lang>/labels/words.tsv has a word that the dictionary lacks, its kind, and for
the last two kinds its readings, likeliest first:

    real     people type it on purpose: a name, a term, a word of another language
    slip     it is nearly always a misspelling
    either   only the sentence can tell
"""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import OSA

from hybridnorm.engine.candidates.neighbours import (
    LISTED,
    MINED,
    Near,
    Neighbour,
    listed,
    pack,
    unpack,
)
from hybridnorm.errors import import_extra
from hybridnorm.io.text import read_text
from hybridnorm.languages import Language
from hybridnorm.model.lexicon import RARE, Lexeme, Lexicon
from hybridnorm.text.tokens import is_word, phrase_key
from hybridnorm.training.corpus import read_lines

_PAIR_LISTS = {"mined_pairs": MINED, "misspellings": LISTED}


class WordLabel(NamedTuple):
    kind: str
    readings: list[str]


def read_word_labels(rules: Path | None) -> dict[str, WordLabel]:
    if rules is None or not (path := rules / "labels" / "words.tsv").exists():
        return {}
    lines = (line for line in read_text(path).splitlines() if line and line[0] != "#")
    rows = (line.split("\t") for line in lines)
    return {word: WordLabel(kind, readings) for word, kind, *readings in rows}


def with_label(lexeme: Lexeme, label: WordLabel) -> Lexeme:
    """The word's row, with our label in the place of what a published list says."""
    near: Near = {}
    for text, (similarity, sources) in unpack(lexeme.neighbours).items():
        if similarity or sources != LISTED:
            near[text] = Neighbour(similarity, sources & ~LISTED)
    for place, text in enumerate(label.readings):
        # Any reading but a slip's likeliest is, like a mined pair, evidence and not truth.
        source = LISTED if label.kind == "slip" and place == 0 else MINED
        old = near.get(text, Neighbour())
        near[text] = old._replace(sources=old.sources | source)
    level = max(lexeme.standard, RARE) if label.kind == "real" else lexeme.standard
    return lexeme._replace(standard=level, neighbours=pack(near))


def packaged_misspellings(language: Language) -> Iterator[tuple[str, str]]:
    """(misspelling, word) from codespell's list, where the language's record names it."""
    if language.misspellings:
        path = files(import_extra(language.misspellings, "train")) / "data" / "dictionary.txt"
        for line in path.read_text(encoding="utf-8").splitlines():
            variant, _, word = line.partition("->")
            # A comma sets off other readings, and then none is sure.
            if variant.isalpha() and all(map(is_word, word.split(" "))):
                yield variant, phrase_key(word)


def listed_pairs(corpora: Path | None, language: Language) -> Iterator[tuple[str, str, int]]:
    """(variant, word, source) from the published lists in the corpora's `words` folder."""
    for name, source in _PAIR_LISTS.items():
        for path in sorted(corpora.glob(f"words/{name}.tsv*")) if corpora else ():
            for line in read_lines(path):
                variant, _, word = map(phrase_key, line.partition("\t"))
                is_pair = variant != word and all(map(is_word, [variant, *word.split(" ")]))
                if is_pair and not _mends_grammar(variant, word, language):
                    yield variant, word, source


def _mends_grammar(variant: str, word: str, language: Language) -> bool:
    """Lists made from essays also change a word's number: tecnologies, technology."""
    changes_number = variant.endswith(language.plurals) != word.endswith(language.plurals)
    return changes_number and len(variant) > 5 and OSA.distance(variant, word) > 1


def known_misspellings(lexicon: Lexicon) -> list[tuple[str, str]]:
    return [(x.word, text) for x in lexicon.lexemes for text in listed(x.neighbours)]


def is_misspelling(lexeme: Lexeme) -> bool:
    """Whether a list gives it as one, and it is long enough to be no code."""
    return len(lexeme.word) > 3 and bool(listed(lexeme.neighbours))
