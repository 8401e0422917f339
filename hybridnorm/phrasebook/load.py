"""A user's own entries, from whatever `Normalizer(phrases=...)` takes."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.entries import Entry, make_entry, own_entries
from hybridnorm.phrasebook.tables import OTHER_SUFFIXES, SUFFIXES, scan_table

Source = Mapping[str, str] | Sequence[Entry] | str | os.PathLike[str]
_WRONG_TYPE = "phrases must map strings to strings, or be the path of a file"


def load_phrases(source: Source, lang: str) -> list[Entry]:
    """Valid entries, one for each phrase. In a mapping, an empty value keeps the phrase."""
    return own_entries(scan_phrases(source, lang))


def scan_phrases(source: Source, lang: str) -> Iterable[tuple[str, Entry | UserError]]:
    """Each entry, or what is wrong with it, after its place."""
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if path.suffix.lower() in SUFFIXES + OTHER_SUFFIXES:
            return ((row.place, row.entry) for row in scan_table(path, lang))
        return ((str(path), entry) for entry in Phrasebook.existing(path).entries(lang))
    if isinstance(source, Mapping):
        source = [Entry(sms, standard, "") for sms, standard in source.items()]
    if not isinstance(source, list | tuple):
        raise TypeError(_WRONG_TYPE)
    return (_placed(entry, lang) for entry in source)


def _placed(entry: object, lang: str) -> tuple[str, Entry | UserError]:
    if not isinstance(entry, Entry) or not all(isinstance(part, str) for part in entry):
        raise TypeError(_WRONG_TYPE)
    place = f"phrases[{entry.sms[:40]!r}]"
    try:
        return place, make_entry(*entry, lang)
    except UserError as error:
        return place, error
