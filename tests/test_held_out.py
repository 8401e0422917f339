"""A message that tests or measures the models must not be one that they were trained on."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
# `[typed|standard]` in a training sentence.
MARK = re.compile(r"\[([^\[\]|]+)\|[^\[\]|]+\]")
# A message in the docs stands in quotes, in backticks or in a cell of a table.
EXAMPLE = re.compile(r'"([^"\n]+)"|\'([^\'\n]+)\'|`([^`\n]+)`|\| ([^|\n]+) (?=\|)')
# The column of the typed message in each kind of file.
COLUMNS = {
    "tests/cases/*.tsv": 3,
    "benchmarks/messages/floors.*.tsv": 0,
    "benchmarks/messages/terms.*.tsv": 1,
    "rules/*/correct.txt": 0,
}


def lines(path):
    return path.read_text("utf-8").splitlines()


def wording(message):
    """Case and closing marks do not make it another message."""
    return " ".join(message.lower().split()).rstrip(" .?!")


def held_out():
    for pattern, column in COLUMNS.items():
        for path in ROOT.glob(pattern):
            yield from (line.split("\t")[column] for line in lines(path))
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        quoted = ("".join(groups) for groups in EXAMPLE.findall(page.read_text("utf-8")))
        # One or two words are a form that the docs name, which training may well know.
        yield from (text for text in quoted if len(text.split()) > 2)


def test_no_test_case_is_a_training_sentence():
    cases = set(map(wording, held_out()))
    sentences = {
        f"{path.relative_to(ROOT)}:{number}: {line}": wording(MARK.sub(r"\1", line))
        for path in (*ROOT.glob("rules/*/sentences/*.txt"), *ROOT.glob("hybridnorm/**/prose.*.txt"))
        for number, line in enumerate(lines(path), 1)
        if line.strip()
    }
    assert cases and sentences
    copies = [place for place, sentence in sentences.items() if sentence in cases]
    assert not copies, "Remove these sentences:\n" + "\n".join(copies)
