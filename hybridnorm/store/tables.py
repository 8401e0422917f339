"""Phrase tables as files: the format of rules/ and of a user's .tsv or .csv."""

from pathlib import Path

from hybridnorm.store.phrases import Entry
from hybridnorm.text.tokens import phrase_key
from hybridnorm.textfiles import read_text


def read_table(path: Path) -> list[Entry]:
    rows = (line.split("\t") for line in read_text(path).split("\n")[1:] if line)
    return [Entry(phrase_key(sms), standard, use) for sms, standard, use in rows]
