"""Where a form stands in the files of rules/."""

from collections.abc import Iterator

from hybridnorm.glosses import GLOSSES, gloss_key, read_glosses
from hybridnorm.io.text import read_text
from hybridnorm.paths import RULES
from hybridnorm.phrasebook.entries import Entry
from hybridnorm.phrasebook.tables import scan_table
from hybridnorm.text.tokens import phrase_key

# On each line: a message that must stay as it is, and a set of words that people mix up.
CORRECT, CONFUSIONS = "correct.txt", "confusions.txt"


def find_rows(form: str, lang: str) -> Iterator[tuple[str, str, str]]:
    """The place of each row that holds the form, what the row says, and its example."""
    key = phrase_key(form)
    for path in sorted((RULES / lang).glob("*.*")):
        name = f"rules/{lang}/{path.name}"
        if path.name == GLOSSES:
            for row in read_glosses(path):
                if gloss_key(key) in map(gloss_key, row.spellings) and row.meaning:
                    yield f"{name}, line {row.line}", f"{row.term}: {row.meaning}", ""
        elif path.suffix == ".tsv":
            for place, entry, example in scan_table(path, lang):
                if isinstance(entry, Entry) and entry.sms == key:
                    yield place.replace(str(path), name), describe(entry), example
        elif path.suffix == ".txt" and path.name != CORRECT:
            for number, line in enumerate(read_text(path).splitlines(), 1):
                if not line.startswith("# ") and key in map(phrase_key, line.split(", ")):
                    yield f"{name}, line {number}", line, ""


def describe(entry: Entry) -> str:
    return f"{entry.standard or entry.sms} ({entry.use})"
