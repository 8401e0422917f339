"""What an entry may hold, whether it comes from a table, a mapping, a command or the web page."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hybridnorm.errors import UserError
from hybridnorm.languages import language_of
from hybridnorm.text.phrases import LONGEST_PHRASE
from hybridnorm.text.tokens import Tokenizer, phrase_key

LONGEST_SIDE = 500
USES = ("safe", "usual", "context", "prose", "keep")
# The uses whose readings the ranker weighs.
WEIGHED = ("usual", "context")
# Controls, surrogates, and the overrides that would show a reviewer other text than is stored.
_UNWANTED = re.compile(r"[\x00-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Pasting from a page or a chat brings these along, unseen.
_PADDING = " \t\r\n\xa0\u200b\u200e\u200f\u202a\u202c\ufeff"


class Entry(NamedTuple):
    # Always in the form that `phrase_key` gives.
    sms: str
    # Empty in a keep-entry.
    standard: str
    use: str = "safe"


class PlacedEntry(NamedTuple):
    # Such as a file and its line.
    place: str
    # The entry, or what is wrong with its row.
    entry: Entry | UserError
    # A message on which the entry acts, if its table has such a column.
    example: str = ""


class EntriesByLanguage(dict[str, list[Entry]]):
    """Valid entries of each language, as a phrasebook has them, but in memory."""


def plain(name: str, text: str) -> str:
    """One line of text, composed and with single spaces. An error calls it by `name`."""
    if not isinstance(text, str):
        raise UserError(f"{name} must be text, not {type(text).__name__}")
    text = text.strip(_PADDING)
    if len(text) > LONGEST_SIDE:
        raise UserError(f"{name} may have {LONGEST_SIDE} characters, and has {len(text):,}")
    if found := _UNWANTED.search(text):
        what = "a line break" if found[0] in "\r\n" else f"the character U+{ord(found[0]):04X}"
        raise UserError(f"{name} holds {what}: {text[:40]!r}")
    tidy = unicodedata.normalize("NFC", " ".join(text.split()))
    return tidy if tidy == text else plain(name, tidy)


def make_entry(sms: str, standard: str, use: str, lang: str) -> Entry:
    """A valid entry in its stored form. Without a `use`, an empty `standard` means keep."""
    sms = plain("the word or phrase", phrase_key(plain("the word or phrase", sms)))
    standard = plain("the standard form", standard)
    use = plain("use", use).lower() or ("safe" if standard else "keep")
    if not sms:
        raise UserError("the word or phrase is empty")
    if use not in USES:
        raise UserError(f"use must be one of {', '.join(USES)}, not {use!r}")
    if use == "keep" and phrase_key(standard) not in ("", sms):
        raise UserError(f"{sms!r} is to be kept, so its standard form must be empty")
    if use != "keep" and not standard:
        raise UserError(f"{sms!r} has no standard form; to leave it as typed, set its use to keep")
    if len(sms) > LONGEST_PHRASE and not sms.isalnum():
        check_length(sms, _tokenizer(lang))
    return Entry(sms, "" if use == "keep" else standard, use)


def check_length(sms: str, tokenizer: Tokenizer) -> None:
    if (size := max(len(tokenizer(sms).tokens), sms.count(" ") + 1)) > LONGEST_PHRASE:
        raise UserError(
            f"{sms!r} has {size} words and marks, and a phrase may have {LONGEST_PHRASE}"
        )


def sift(rows: Sequence[PlacedEntry]) -> tuple[list[Entry], list[str]]:
    """The entries that a user may have, and the place and fault of every other row.

    A user's entries always apply, so a phrase with two readings is a fault in both of its rows.
    """
    # For each phrase, its readings and where each first stands.
    readings: dict[str, dict[Entry, str]] = {}
    for place, entry, _ in rows:
        if isinstance(entry, Entry) and entry.use not in WEIGHED:
            readings.setdefault(entry.sms, {}).setdefault(entry, place)
    entries, faults = [], []
    for place, entry, _ in rows:
        if isinstance(entry, UserError):
            faults.append(f"{place}: {entry}")
        elif entry.use in WEIGHED:
            faults.append(f"{place}: your own entries may be safe, prose or keep, not {entry.use}")
        elif len(readings[entry.sms]) > 1:
            other = next(at for reading, at in readings[entry.sms].items() if reading != entry)
            faults.append(f"{place}: {entry.sms!r} has another reading in {other}")
        else:
            entries.append(entry)
    return list(dict.fromkeys(entries)), faults


@lru_cache
def _tokenizer(lang: str) -> Tokenizer:
    return Tokenizer(language_of(lang))
