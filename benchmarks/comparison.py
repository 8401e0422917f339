"""Accuracy, damage and speed beside other tools, as Markdown.

python benchmarks/comparison.py CORPORA
"""

import re
import time
from difflib import SequenceMatcher
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from accuracy import CORPORA, labelled, table
from autocorrect import Speller
from baseline import Baseline
from speed import Bench, write_baseline_table

from hybridnorm import Edit, Normalizer, Result
from hybridnorm.evaluation import evaluate

WORD = re.compile(r"\w+(?:['’]\w+)*")


class Tool(Normalizer):
    """A function of a text, in the shape that `evaluate` scores.

    Only changed words count as edits, since `lookup_compound` also drops capitals and marks.
    """

    def __init__(self, correct):
        super().__init__("en")
        self.normalize = correct

    def explain(self, text):
        output = self.normalize(text)
        typed, written = list(WORD.finditer(text)), WORD.findall(output)
        keys = [_key(word[0]) for word in typed], list(map(_key, written))
        edits = []
        for kind, i, j, k, m in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
            for word in typed[i:j] if kind != "equal" else ():
                edits.append(Edit(*word.span(), word[0], " ".join(written[k:m]), "direct", 1.0))
        return Result(output, edits, [])

    def normalize_tokens(self, tokens):
        # A token without letters would come back empty.
        return [self.normalize(token) if token[:1].isalnum() else token for token in tokens]


def _key(word):
    return word.lower().replace("’", "'")


def tools(table_path):
    baseline = Baseline(table_path)
    symspell = baseline.symspell
    pairs = files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
    symspell.load_bigram_dictionary(str(pairs), 0, 2)

    def compound(text):
        return symspell.lookup_compound(text, 2, ignore_non_words=True)[0].term

    return {
        "hybridnorm": Normalizer(),
        "Table and SymSpell": Tool(baseline.normalize),
        "`lookup_compound`": Tool(compound),
        "`autocorrect`": Tool(Speller(fast=True)),
    }


def words_a_second(system, lines):
    system.normalize("wt did u sy tranfsre")
    start = time.process_time()
    for line in lines:
        system.normalize(line)
    return sum(len(line.split()) for line in lines) / (time.process_time() - start)


@click.command(help=__doc__)
@CORPORA
def main(corpora):
    with TemporaryDirectory() as scratch:
        systems = tools(write_baseline_table(corpora, Path(scratch), "*.train.*"))
        lines = Bench(corpora, Path(scratch)).texts()["all four"]
    # Timed first, while nothing is cached.
    rates = [f"{words_a_second(system, lines):,.0f}" for system in systems.values()]
    names = ("sms.dev.tsv", "reddit.dev.norm", "essays.dev.norm", "edited.dev.txt")
    paths = [labelled(corpora, "en", name) for name in names]
    paths += [corpora / "en" / "keep" / f"{name}.dev.jsonl.gz" for name in ("streets", "code")]
    rows = []
    for path in paths:
        scores = [next(iter(evaluate(each, path).scores.items())) for each in systems.values()]
        rows.append((f"`{path.name}`", scores[0][0], *(value for _, value in scores)))
    table(("Text", "Measure", *systems), [*rows, ("The mix", "words a second", *rates)])


if __name__ == "__main__":
    main()
