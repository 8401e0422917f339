"""Files of messages. A reader for each format says where they are, and one driver does the rest."""

from hybridnorm.files.columns import UnclearColumn
from hybridnorm.files.counts import Column, Counts
from hybridnorm.files.driver import normalize_file, read_messages, tally_file
from hybridnorm.files.formats import SUFFIXES
from hybridnorm.files.tally import Tally, Word

__all__ = [
    "SUFFIXES",
    "Column",
    "Counts",
    "Tally",
    "UnclearColumn",
    "Word",
    "normalize_file",
    "read_messages",
    "tally_file",
]
