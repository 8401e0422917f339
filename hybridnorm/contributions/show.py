"""What the files of rules/ hold, and where."""

from collections.abc import Collection, Iterator

from hybridnorm.glosses import GLOSSES, gloss_key, read_glosses
from hybridnorm.io.text import read_text
from hybridnorm.paths import RULES
from hybridnorm.phrasebook.entries import Entry
from hybridnorm.phrasebook.tables import scan_table
from hybridnorm.text.tokens import phrase_key

# Holds, on each line, a message that must stay as it is.
CORRECT = "correct.txt"
# The place, entry and example of each well-formed row.
Rows = list[tuple[str, Entry, str]]


def shipped_rows(lang: str, without: Collection[str] = ()) -> Rows:
    """Those of all the phrase tables, but for the files with these names."""
    return [
        (place.replace(str(path), f"rules/{lang}/{path.name}"), entry, example)
        for path in sorted((RULES / lang).glob("*.tsv"))
        if path.name not in (GLOSSES, *without)
        for place, entry, example in scan_table(path, lang)
        if isinstance(entry, Entry)
    ]


def find_rows(form: str, lang: str) -> Iterator[tuple[str, str, str]]:
    """The place of each row that holds the form, what the row says, and its example."""
    key = phrase_key(form)
    for place, entry, example in shipped_rows(lang):
        if entry.sms == key:
            yield place, describe(entry), example
    for path in sorted((RULES / lang).glob("*.*")):
        name = f"rules/{lang}/{path.name}"
        if path.name == GLOSSES:
            for row in read_glosses(path):
                if gloss_key(key) in map(gloss_key, row.spellings) and row.meaning:
                    yield f"{name}, line {row.line}", f"{row.term}: {row.meaning}", ""
        elif path.suffix == ".txt" and path.name != CORRECT:
            for number, line in enumerate(read_text(path).splitlines(), 1):
                if not line.startswith("# ") and key in map(phrase_key, line.split(", ")):
                    yield f"{name}, line {number}", line, ""


def describe(entry: Entry) -> str:
    return f"{entry.standard or entry.sms} ({entry.use})"
