"""Checking what a caller passes to `Normalizer`, and bringing it to one form."""

import os
import re
from collections.abc import Iterable
from numbers import Real
from pathlib import Path
from typing import Any

from hybridnorm.errors import UserError
from hybridnorm.languages import code_of
from hybridnorm.phrasebook.entries import LONGEST_SIDE, EntriesByLanguage, Entry
from hybridnorm.text.tokens import phrase_key


def expect(name: str, value: Any, kind: Any, allowed: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {allowed}, not {type(value).__name__}")


def strings(name: str, values: Iterable[str]) -> list[str]:
    return _list_of(str, values, f"{name} must be a list of strings")


def _list_of(kind: Any, values: Iterable[Any], complaint: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(complaint)
    items = list(values)
    if not all(isinstance(item, kind) for item in items):
        raise TypeError(complaint)
    return items


def keep_list(keep: Iterable[Any] | None) -> tuple[list[Entry], list[re.Pattern[str]]]:
    """The phrases as entries, and the patterns."""
    complaint = "keep must be a list of strings and compiled patterns"
    items = _list_of(str | re.Pattern, () if keep is None else keep, complaint)
    patterns = [item for item in items if isinstance(item, re.Pattern)]
    if any(isinstance(pattern.pattern, bytes) for pattern in patterns):
        raise TypeError("a pattern in keep must be compiled from a string, not from bytes")
    phrases = [phrase_key(item) for item in items if isinstance(item, str)]
    return [Entry(phrase, "", "keep") for phrase in phrases if phrase], patterns


def entries(phrases: Any, lang: str) -> list[Entry]:
    if phrases is None:
        return []
    if isinstance(phrases, EntriesByLanguage):
        return phrases.get(lang, [])
    from hybridnorm.phrasebook.load import load_phrases

    return load_phrases(phrases, lang)


def terms(vocabulary: Any, lang: str) -> list[str]:
    """The terms of a list, or of a file with one a line."""
    if vocabulary is None:
        return []
    if isinstance(vocabulary, str | os.PathLike):
        return read_list(Path(vocabulary), lang)
    tidy = (" ".join(term.split()) for term in strings("vocabulary", vocabulary))
    return [term for term in tidy if term]


def read_list(path: Path, lang: str | None) -> list[str]:
    """The lines of a file, without empty ones and comments that start with `#` and a space."""
    from hybridnorm.io.text import read_text

    if not path.is_file():
        raise UserError(f"there is no file {path}")
    items = []
    for number, line in enumerate(read_text(path, lang and code_of(lang)).split("\n"), 1):
        item = " ".join(line.split())
        if item.startswith("# ") or not item:
            continue
        if "\t" in line.strip() or len(item) > LONGEST_SIDE:
            raise UserError(f"{path}, line {number}: expected one word or phrase on each line")
        items.append(item)
    return items


def is_missing(value: Any) -> bool:
    """Whether a cell of a table is empty: None, or the NaN, NA or NaT of numpy and pandas."""
    if isinstance(value, str):
        return False
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return True
    return isinstance(value, Real) and value != value
