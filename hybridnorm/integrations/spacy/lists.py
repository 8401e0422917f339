"""The user's lists, as a saved pipeline carries them: plain JSON, with no path in it."""

import re
from typing import Any

from hybridnorm import arguments
from hybridnorm.errors import UserError
from hybridnorm.languages import LANGUAGES, code_of
from hybridnorm.normalizer import AUTO, Normalizer
from hybridnorm.phrasebook.entries import EntriesByLanguage, Entry

Lists = dict[str, Any]


def read_lists(config: Lists, lang: str, model: str | None = None) -> Lists:
    """The lists of the component's config, with the contents of each file in place of its path."""
    phrases = config["phrases"]
    if isinstance(phrases, list):
        phrases = [_entry(pair) for pair in phrases]
    codes = list(LANGUAGES) if lang == AUTO else [code_of(lang)]
    if model is not None:
        codes = [*(codes if lang == AUTO else ()), Normalizer(model=model).lang]
    return config | {
        "phrases": {code: arguments.entries(phrases, code) for code in codes},
        "vocabulary": arguments.terms(config["vocabulary"], lang),
    }


def as_options(lists: Lists) -> dict[str, Any]:
    """The keyword arguments of `Normalizer` for these lists."""
    phrases = {code: list(map(Entry._make, rows)) for code, rows in lists["phrases"].items()}
    return {
        "keep": [*lists["keep"], *map(_pattern, lists["keep_patterns"])],
        "phrases": EntriesByLanguage(phrases),
        "vocabulary": lists["vocabulary"],
    }


def _entry(pair: Any) -> Entry:
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise TypeError(f"each of the phrases must be a pair of strings, not {pair!r}")
    return Entry(pair[0], pair[1], "")


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise UserError(f"keep_patterns: {text!r} is not a regular expression: {error}") from error
