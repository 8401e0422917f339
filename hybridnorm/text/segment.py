"""Cutting Thai into words, in a way that leaves slang and stretched words whole."""

import os
import re
from collections.abc import Mapping
from importlib import import_module
from itertools import accumulate, pairwise
from types import ModuleType

from hybridnorm.errors import UserError
from hybridnorm.languages import Language
from hybridnorm.text.tokens import is_word

# Ten times the Zipf frequency that an entry of rules/ counts as.
LISTED_ZIPF = 35
# Costs, on the same scale: a word of frequency 0, a cluster in no word, a repeated last letter.
_WORD, _STRAY, _REPEAT = 90, 110, 30
_LONGEST_WORD, _LONGEST_RUN = 9, 1000
_THAI = "\u0e01-\u0e3a\u0e40-\u0e45\u0e47-\u0e4e"
_STRETCH = re.compile(r"((.)\2{2,}[\u0e48-\u0e4b]?)")
_TRIPLE = re.compile(r"(.)\1\1(?!\1)(?=.)")
_SHIELDED = re.compile(r"[^\w\u0e31-\u0e4e.'’/-]|^\W|_|[A-Za-z]\.[A-Za-z]")


def import_pythainlp(name: str) -> ModuleType:
    # Without this setting, the import creates a folder in the user's home.
    setting = "PYTHAINLP_READ_ONLY"
    unset = setting not in os.environ
    os.environ.setdefault(setting, "1")
    try:
        return import_module(f"pythainlp.{name}")
    except ImportError as error:
        raise UserError('Thai needs an extra: pip install "hybridnorm[th]"') from error
    finally:
        if unset:
            del os.environ[setting]


class Segmenter:
    """Takes the likeliest row of known words, cutting only between Thai character clusters."""

    def __init__(self, zipf: Mapping[str, int], language: Language) -> None:
        self._zipf = zipf
        self._clusters = import_pythainlp("tokenize.tcc_p").segment
        self._runs = re.compile(rf"([{_THAI}]{{1,{_LONGEST_RUN}}}|{language.detached}+)").split

    def __call__(self, token: str) -> list[str]:
        if token.isascii() or _SHIELDED.search(token):
            return [token]
        words: list[str] = []
        for n, run in enumerate(self._runs(token)):
            if run:
                # Text before a stop is an abbreviation (ก.ค.), and has no words to find.
                words += self._cut(run) if n % 2 and is_word(run[:9]) else [run]
        return [token] if "." in token and max(map(len, words)) < 5 else words

    def _cut(self, run: str) -> list[str]:
        if _TRIPLE.search(run):
            # Three in a row may also be where one word ends and the next begins.
            words = [run[a:b] for a, b in pairwise(self._best_cuts(run))]
            if all(word in self._zipf and len(set(word)) > 1 for word in words):
                return words
        # Cut the text without its stretched letters, then give each word its own back.
        plain, places = "", [0]
        for n, part in enumerate(_STRETCH.split(run)):
            if n % 3 == 0:
                places += range(places[-1] + 1, places[-1] + len(part) + 1)
                plain += part
            elif n % 3 == 1:
                places.append(places[-1] + len(part))
                plain += part[0]
        cuts = self._best_cuts(plain)
        return [run[places[a] : places[b]] for a, b in pairwise(cuts)]

    def _best_cuts(self, text: str) -> list[int]:
        bounds, zipf = [0, *accumulate(map(len, self._clusters(text)))], self._zipf.get
        # For each bound: the least cost of the text before it, and where its last word starts.
        costs, starts, strays = [0], [0], [False]
        for j in range(1, len(bounds)):
            end = bounds[j]
            repeats = end - bounds[j - 1] == 1 and text[end - 2 : end - 1] == text[end - 1]
            best, start, stray = costs[-1] + (_REPEAT if repeats else _STRAY), j - 1, True
            for i in range(max(j - _LONGEST_WORD, 0), j):
                frequency = zipf(text[bounds[i] : end])
                if frequency is not None and costs[i] + _WORD - frequency < best:
                    best, start, stray = costs[i] + _WORD - frequency, i, False
            costs.append(best)
            starts.append(start)
            strays.append(stray)
        cuts, j = [len(text)], len(bounds) - 1
        while j:
            # A stray letter belongs to the word before it, and strays in a row to each other.
            lone = bounds[j] - bounds[j - 1] == 1
            if not (strays[j] and j > 1 and (lone or strays[j - 1])):
                cuts.append(bounds[starts[j]])
            j = starts[j]
        return cuts[::-1]
