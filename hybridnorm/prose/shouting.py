"""Telling capitals that are shouting or play from those that belong to a word's spelling."""

import re
from collections.abc import Callable, Sequence

from hybridnorm.text.tokens import is_word

# Capitals on an unknown word this short, or on a lone one, may be an acronym or a keyword (STOP).
LONGEST_ACRONYM = 4
_SCRAMBLED = re.compile(r".*[a-z][A-Z].*[a-z][A-Z].*|[A-Z]{2}[a-z]{2,}|[a-z][A-Z]{3,}")
_DIGIT = re.compile(r"\d")


def is_plain_word(token: str) -> bool:
    """False for marks, links and the like, and for codes such as B4."""
    return is_word(token) and not _DIGIT.search(token)


def shouted_words(
    tokens: Sequence[str], keys: Sequence[str], is_ordinary: Callable[[str], bool], careful: bool
) -> set[int]:
    """The places in a sentence of the words whose capitals are no part of their spelling."""
    runs, quiet_words = _loud_runs(tokens, keys)
    shouted: set[int] = set()
    for run in runs:
        ordinary = [i for i in run if len(keys[i]) > 1 and is_ordinary(keys[i])]
        is_whole_sentence = not quiet_words and any(tokens[i].isupper() for i in ordinary)
        if len(ordinary) > 1 or is_whole_sentence:
            shouted.update(run)
            continue
        for i in ordinary:
            stressed = tokens[i].isupper() and len(keys[i]) > LONGEST_ACRONYM and not careful
            if stressed or _SCRAMBLED.fullmatch(tokens[i]):
                shouted.add(i)
    return shouted


def _loud_runs(tokens: Sequence[str], keys: Sequence[str]) -> tuple[list[list[int]], int]:
    """The runs of words with capitals after their first letter, and the number of other words."""
    runs: list[list[int]] = [[]]
    quiet_words = 0
    for i, token in enumerate(tokens):
        if token.islower() or (token[0].isupper() and token[1:].islower()):
            if is_word(token):
                quiet_words += 1
                runs.append([])
        elif keys[i].islower() and is_plain_word(token):
            runs[-1].append(i)
    # A few quiet words do not break up a shouted sentence.
    loud = [i for run in runs for i in run]
    if len(loud) >= 2 * quiet_words:
        runs = [loud]
    return [run for run in runs if run], quiet_words
