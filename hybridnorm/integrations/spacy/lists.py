"""The user's lists, as a saved pipeline carries them: plain JSON, with no path in it."""

import re
from pathlib import Path
from typing import Any

from hybridnorm.errors import UserError
from hybridnorm.io.text import read_text
from hybridnorm.languages import LANGUAGES
from hybridnorm.phrasebook.entries import EntriesByLanguage, Entry
from hybridnorm.phrasebook.load import load_phrases

Lists = dict[str, Any]


def read_lists(config: Lists, lang: str) -> Lists:
    """The lists of the component's config, with the contents of each file in place of its path."""
    phrases, vocabulary = config["phrases"], config["vocabulary"]
    if isinstance(phrases, list):
        phrases = [_entry(pair) for pair in phrases]
    if isinstance(vocabulary, str):
        vocabulary = read_text(Path(vocabulary), lang).splitlines()
    codes = list(LANGUAGES) if lang == "auto" else [lang]
    entries = {code: load_phrases(phrases, code) for code in codes} if phrases else {}
    return config | {"phrases": entries, "vocabulary": vocabulary}


def as_options(lists: Lists) -> dict[str, Any]:
    """The keyword arguments of `Normalizer` for those lists that hold anything."""
    phrases = {code: list(map(Entry._make, rows)) for code, rows in lists["phrases"].items()}
    options = {
        "keep": [*lists["keep"], *map(_pattern, lists["keep_patterns"])],
        "phrases": EntriesByLanguage(phrases),
        "vocabulary": lists["vocabulary"],
    }
    return {name: value for name, value in options.items() if value}


def _entry(pair: Any) -> Entry:
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise TypeError(f"each of the phrases must be a pair of strings, not {pair!r}")
    return Entry(pair[0], pair[1], "")


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise UserError(f"keep_patterns: {text!r} is not a regular expression: {error}") from error
