"""A user's own entries, from whatever `Normalizer(phrases=...)` takes."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.entries import Entry, PlacedEntry, make_entry, sift
from hybridnorm.phrasebook.tables import OTHER_SUFFIXES, SUFFIXES, scan_table

Source = Mapping[str, str] | Sequence[Entry] | str | os.PathLike[str]
_WRONG_TYPE = "phrases must map strings to strings, or be the path of a file"
_FAULTS_NAMED = 20


def load_phrases(source: Source, lang: str) -> list[Entry]:
    """Valid entries, one for each phrase. In a mapping, an empty value keeps the phrase."""
    entries, faults = sift(scan_phrases(source, lang))
    if len(faults) > _FAULTS_NAMED:
        faults[_FAULTS_NAMED:] = [f"and {len(faults) - _FAULTS_NAMED:,} more"]
    if faults:
        raise UserError("\n".join(faults))
    return entries


def scan_phrases(source: Source, lang: str) -> list[PlacedEntry]:
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if path.suffix.lower() in SUFFIXES + OTHER_SUFFIXES:
            return list(scan_table(path, lang))
        return [PlacedEntry(str(path), entry) for entry in Phrasebook.existing(path).entries(lang)]
    if isinstance(source, Mapping):
        source = [Entry(sms, standard, "") for sms, standard in source.items()]
    if not isinstance(source, list | tuple):
        raise TypeError(_WRONG_TYPE)
    return [_placed(entry, lang) for entry in source]


def _placed(entry: object, lang: str) -> PlacedEntry:
    if not isinstance(entry, Entry) or not all(isinstance(part, str) for part in entry):
        raise TypeError(_WRONG_TYPE)
    place = f"phrases[{entry.sms[:40]!r}]"
    try:
        return PlacedEntry(place, make_entry(*entry, lang))
    except UserError as error:
        return PlacedEntry(place, error)
