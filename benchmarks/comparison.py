"""Accuracy and damage beside baseline.py, as Markdown: python benchmarks/comparison.py CORPORA"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
from accuracy import CORPORA, labelled, table
from baseline import TOKEN, Baseline
from safety import KEEP_SETS
from speed import write_baseline_table

from hybridnorm import Edit, Normalizer, Result
from hybridnorm.evaluation import evaluate
from hybridnorm.text.edits import apply


class BaselineNormalizer(Normalizer):
    """The baseline in the shape that `evaluate` scores. A change of case alone is no edit."""

    def __init__(self, table_path):
        super().__init__("en")
        self.baseline = Baseline(table_path)

    def explain(self, text):
        edits = []
        for match in TOKEN.finditer(text):
            word = self.baseline.replace(match)
            if word.lower() != match[0].lower():
                edits.append(Edit(*match.span(), match[0], word, "direct", 1.0, ()))
        return Result(apply(text, edits), edits, [], "en", [], [])

    def normalize(self, text):
        return self.explain(text).text

    def normalize_tokens(self, tokens):
        return [self.normalize(token) for token in tokens]


@click.command(help=__doc__)
@CORPORA
def main(corpora):
    with TemporaryDirectory() as scratch:
        systems = Normalizer(), BaselineNormalizer(write_baseline_table(corpora, Path(scratch)))
    names = ("sms.dev.tsv", "reddit.dev.norm", "essays.dev.norm", "edited.dev.txt")
    paths = [labelled(corpora, "en", name) for name in names]
    paths += [corpora / "en" / "keep" / f"{name}.dev.jsonl.gz" for name in KEEP_SETS]
    rows = []
    for path in paths:
        scores = [next(iter(evaluate(system, path).scores.items())) for system in systems]
        rows.append((f"`{path.name}`", scores[0][0], *(value for _, value in scores)))
    table(("File", "Measure", "hybridnorm", "Baseline"), rows)


if __name__ == "__main__":
    main()
