"""Deriving the lists, the indexes and the arrays that make a model quick to open."""

from collections import defaultdict
from pathlib import Path

from symspellpy import SymSpell

from hybridnorm.languages import Language
from hybridnorm.model.arrays import write_mappable
from hybridnorm.model.bigrams import expand
from hybridnorm.model.folder import read_arrays, read_json
from hybridnorm.model.index import DeleteIndex, KeyIndex, LineIndex
from hybridnorm.model.lexicon import Lexeme, to_line
from hybridnorm.text import sound, spelling

# How many of the commonest words one key of each kind proposes.
_PER_KEY = {"squeezed": 4, "skeleton": 4, "prefix": 3, "sound": 6, "consonants": 3, "near": 1}


def compile_lexicon(folder: Path, language: Language, compiled: Path) -> None:
    stored = read_json(folder, "lexicon")
    lexemes = list(map(Lexeme, *(stored["words"][field] for field in Lexeme._fields)))
    targets = [lexemes[i] for i in stored["targets"]]
    ranks = {target.word: rank for rank, target in enumerate(targets)}
    trigrams = stored["trigrams"]
    lists = {
        "targets": ranks,
        "letters": stored["sounds"],
        "phones": stored["sounds"].values(),
        "unaccented": stored["accents"],
        "accented": stored["accents"].values(),
        "trigrams": trigrams,
        "in_words": (str(in_words) for in_words, _ in trigrams.values()),
        "in_names": (str(in_names) for _, in_names in trigrams.values()),
    }
    for name, items in lists.items():
        (compiled / f"{name}.txt").write_bytes("\n".join(items).encode())
    write_mappable(compiled, "lexemes", LineIndex.build(list(map(to_line, lexemes))))
    write_mappable(compiled, "deletes", DeleteIndex.build(_deletes(targets), ranks))
    write_mappable(compiled, "similar", KeyIndex.build(_similar(targets, language), ranks))
    write_mappable(compiled, "bigrams", expand(read_arrays(folder, "bigrams")))


def _deletes(targets: list[Lexeme]) -> dict[str, list[str]]:
    symspell = SymSpell(spelling.DISTANCE, spelling.PREFIX_LENGTH)
    for target in targets:
        symspell.create_dictionary_entry(target.word, 1)
    return symspell.deletes


def _similar(targets: list[Lexeme], language: Language) -> dict[str, list[str]]:
    """The keys of spelling and sound, each with its commonest words."""
    filed: dict[str, list[str]] = defaultdict(list)
    for target in targets:
        word = target.word
        keys = spelling.keys(word, language.vowels) + sound.keys(target.sound, language.near_sounds)
        keys += (spelling.prefix_key(word[:n]) for n in range(3, len(word) - 1))
        for key in keys:
            if len(filed[key]) < _PER_KEY[key.partition(":")[0]]:
                filed[key].append(word)
    return filed
