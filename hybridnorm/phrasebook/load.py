"""A user's own entries, from whatever `Normalizer(phrases=...)` takes."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.entries import Entry, make_entry, own_entries
from hybridnorm.phrasebook.tables import placed_entries

TABLE_SUFFIXES = (".tsv", ".csv", ".txt")
_WRONG_TYPE = "phrases must map strings to strings, or be the path of a file"


class EntriesByLanguage(dict[str, list[Entry]]):
    """The entries of each language, as a phrasebook has them, but in memory."""


def load_phrases(
    source: Mapping[str, str] | Sequence[Entry] | str | os.PathLike[str], lang: str
) -> list[Entry]:
    """Valid entries, one for each phrase. In a mapping, an empty value keeps the phrase."""
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if path.suffix.lower() in TABLE_SUFFIXES:
            return own_entries(placed_entries(path, lang))
        return Phrasebook.existing(path).entries(lang)
    if isinstance(source, EntriesByLanguage):
        source = source.get(lang, [])
    if isinstance(source, Mapping):
        source = [Entry(sms, standard, "") for sms, standard in source.items()]
    if not isinstance(source, list | tuple):
        raise TypeError(_WRONG_TYPE)
    return own_entries(_placed(entry, lang) for entry in source)


def _placed(entry: object, lang: str) -> tuple[str, Entry]:
    if not isinstance(entry, Entry) or not all(isinstance(part, str) for part in entry):
        raise TypeError(_WRONG_TYPE)
    place = f"phrases[{entry.sms[:40]!r}]"
    try:
        return place, make_entry(*entry, lang)
    except UserError as error:
        raise UserError(f"{place}: {error}") from None
