"""Files of messages. A reader for each format says where they are, and one driver does the rest."""

from hybridnorm.files.columns import UnclearColumn
from hybridnorm.files.counts import ColumnCounts, Counts
from hybridnorm.files.driver import normalize_file, read_messages, tally_file
from hybridnorm.files.formats import SUFFIXES
from hybridnorm.files.tally import TalliedWord, Tally

__all__ = [
    "SUFFIXES",
    "ColumnCounts",
    "Counts",
    "Tally",
    "UnclearColumn",
    "TalliedWord",
    "normalize_file",
    "read_messages",
    "tally_file",
]
