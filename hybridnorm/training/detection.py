"""Build the table behind lang="auto"."""

import tomllib
import unicodedata
from collections import Counter, defaultdict
from heapq import nlargest
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hybridnorm.detection import FLOOR, LATIN, STEPS, TABLE, UNLISTED, affixes, script_of, words
from hybridnorm.errors import UserError
from hybridnorm.languages import LANGUAGES
from hybridnorm.paths import RULES
from hybridnorm.training.corpus import corpus_files, lines_for, read_lines

# word -> its share of running text
Frequencies = dict[str, float]

_LINES_A_FILE = 60_000
# A word in fewer messages could be a password or a surname.
_FEWEST_MESSAGES = 3
# How many of a language's commonest words get a row: for one of ours, and for another.
_OUR_WORDS, _OTHER_WORDS = 12_000, 2_000
_AFFIXES = 8_000
# Corpora are older and narrower than the rule tables, whose forms are at least this frequent.
_RULE_FREQUENCY = 6e-5
# The share of accented words that are typed without their accents.
_UNACCENTED = 0.3
# A word has two affixes, and each tells less than a known word. Chosen on the dev files.
_AFFIX_WEIGHT = 0.5
_AFFIX_FLOOR = 1e-5
# A lone letter is as often an initial or a label as a word.
_LETTER_WEIGHT = 0.5
# The table knows the texting of our languages only, so an unlisted word speaks for another one.
_UNLISTED_ODDS = 0.75


class Column(NamedTuple):
    # The language to answer with, or "" for none of ours.
    language: str
    prior: float
    frequencies: Frequencies
    # How many of its words get a row.
    size: int


def build(corpora: Path, rules: Path = RULES, out: Path = TABLE) -> None:
    recipe = tomllib.loads((rules / "detection.toml").read_text(encoding="utf-8"))
    priors = recipe["priors"]
    ours = {
        code: _with_rules(_mix(_counted(corpora / code), _published(code)), rules / code)
        for code, language in LANGUAGES.items()
        if script_of(language.vowels[0]) == LATIN
    }
    columns = [Column(code, priors.get(code, 0), ours[code], _OUR_WORDS) for code in ours]
    for mixture in recipe["mixtures"]:
        code = mixture["language"]
        columns.append(Column(code, 0, _mix(ours[code], _other_half(mixture)), _OTHER_WORDS))
    for code in recipe["others"]:
        columns.append(Column("", priors.get(code, 0), _published(code), _OTHER_WORDS))
    keys, scores = _rows(columns)
    np.savez_compressed(
        out,
        languages=[column.language for column in columns],
        keys=np.frombuffer("\n".join(keys).encode(), np.uint8),
        scores=scores,
    )


def _rows(columns: list[Column]) -> tuple[list[str], np.ndarray]:
    """The keys and scores of the table: two rows of priors, the common words, the affixes."""
    common = {word for column in columns for word in _commonest(column.frequencies, column.size)}
    rare = [_affix_frequencies(column.frequencies, common) for column in columns]
    listed = sorted(common)
    parts = sorted(set(_commonest(_mix(*rare), _AFFIXES)) - {UNLISTED})
    weights = np.array([[_LETTER_WEIGHT if len(word) == 1 else 1] for word in listed])
    logs = np.vstack(
        [
            [column.prior for column in columns],
            [0 if column.language else _UNLISTED_ODDS for column in columns],
            _logs(listed, [column.frequencies for column in columns], FLOOR) * weights,
            _logs(parts, rare, _AFFIX_FLOOR) * _AFFIX_WEIGHT,
        ]
    )
    logs -= logs.min(axis=1, keepdims=True)
    return ["", UNLISTED, *listed, *parts], np.round(logs * STEPS).astype(np.uint8)


def _logs(keys: list[str], columns: list[Frequencies], floor: float) -> np.ndarray:
    shares = np.array([[column.get(key, 0) for key in keys] for column in columns])
    return np.log10(shares.T + floor)


def _commonest(frequencies: Frequencies, count: int) -> list[str]:
    return nlargest(count, frequencies, key=lambda word: (frequencies[word], word))


def _affix_frequencies(frequencies: Frequencies, common: set[str]) -> Frequencies:
    """How the words without a row begin and end."""
    counts = Counter(part for word in frequencies if word not in common for part in affixes(word))
    total = counts.total()
    return {part: count / total for part, count in counts.items()}


def _counted(folder: Path) -> Frequencies:
    """Word frequencies in a sample of a language's corpora, in which each file weighs the same."""
    files = corpus_files(folder, "noisy") + corpus_files(folder, "clean")
    if not files:
        raise UserError(f"{folder} has no text files in noisy/ or clean/")
    messages: Counter[str] = Counter()
    samples = []
    for path in files:
        counts: Counter[str] = Counter()
        for line in set(islice(lines_for(path, "counting"), _LINES_A_FILE)):
            counts.update(set(words(line)))
        total = counts.total()
        samples.append({word: count / total for word, count in counts.items()})
        messages.update(counts)
    mixed = _mix(*samples)
    return {word: mixed[word] for word in mixed if messages[word] >= _FEWEST_MESSAGES}


def _published(code: str) -> Frequencies:
    """wordfreq's list for a language, with each word also as it is typed without accents."""
    import wordfreq

    frequencies: Frequencies = defaultdict(float)
    for word, share in wordfreq.get_frequency_dict(code, "small").items():
        if word.replace("'", "").isalpha():
            letters = unicodedata.normalize("NFD", word)
            bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
            frequencies[word] += share * (1 - _UNACCENTED)
            frequencies[bare] += share * _UNACCENTED
    return frequencies


def _with_rules(frequencies: Frequencies, folder: Path) -> Frequencies:
    """Add the texting forms and interjections of a language's rule tables."""
    for name in ("direct.tsv", "interjections.tsv"):
        for row in islice(read_lines(folder / name), 1, None):
            form = row.split("\t")[0]
            if words(form) == [form]:
                frequencies[form] = max(frequencies.get(form, 0), _RULE_FREQUENCY)
    return frequencies


def _other_half(mixture: dict[str, str]) -> Frequencies:
    if "wordfreq" in mixture:
        return _published(mixture["wordfreq"])
    # Zipf's law, flattened at the top since the order of such a list is rough.
    return {word: 0.2 / (rank + 10) for rank, word in enumerate(mixture["words"].split())}


def _mix(*parts: Frequencies) -> Frequencies:
    mixed: Frequencies = {}
    for part in parts:
        for word, share in part.items():
            mixed[word] = mixed.get(word, 0) + share / len(parts)
    return mixed
