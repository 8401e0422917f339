"""What normalising is worth to a real bot, as Markdown: python benchmarks/intents.py CORPORA

A classifier learns the intents from the examples that the bot's makers wrote, and is scored on what
its users sent. Both pass through the same normalizer. Messages that have no intent are left out.
"""

from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from accuracy import CORPORA, table
from scipy.stats import bootstrap
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from hybridnorm import Normalizer
from hybridnorm.vocabulary import find_terms

OUT_OF_SCOPE = "NO_NODES_DETECTED"
FEATURES = {
    "Words": {"analyzer": "word", "ngram_range": (1, 2)},
    "Characters": {"analyzer": "char_wb", "ngram_range": (2, 5)},
}

# Each message with its intent.
Messages = Sequence[tuple[str, str]]


def read_intents(path: Path) -> Messages:
    rows = (line.rsplit("\t", 1) for line in path.read_text("utf-8").splitlines())
    return [(text, intent) for text, intent in rows if intent != OUT_OF_SCOPE]


def normalised(messages: Messages, normalizer: Normalizer) -> Messages:
    return [(normalizer.normalize(text), intent) for text, intent in messages]


def hits(features: dict, examples: Messages, traffic: Messages) -> np.ndarray:
    """1 for each message of the traffic that gets its intent, and 0 for the others."""
    classifier = make_pipeline(TfidfVectorizer(**features), LinearSVC(random_state=0))
    classifier.fit(*zip(*examples, strict=True))
    texts, intents = zip(*traffic, strict=True)
    return (classifier.predict(texts) == np.array(intents)).astype(int)


def gain(differences: np.ndarray) -> str:
    """In points, with the 95% interval from resampling the messages."""
    points = 100 * differences
    resampled = bootstrap([points], np.mean, method="percentile", random_state=0)
    low, high = resampled.confidence_interval
    return f"{points.mean():+.1f} ({low:+.1f} to {high:+.1f})"


@click.command(help=__doc__)
@CORPORA
def main(corpora: Path) -> None:
    examples = read_intents(corpora / "en" / "bots" / "mattress.examples.tsv")
    traffic = read_intents(corpora / "en" / "bots" / "mattress.traffic.dev.tsv")
    # As `hybridnorm vocabulary` draws them, with no editing.
    sections = find_terms(Normalizer(), [text for text, _ in examples])
    normalizers = {
        "Normalised": Normalizer(),
        "Normalised, with vocabulary": Normalizer(vocabulary=[t for s in sections for t in s]),
    }
    rows = []
    for kind, features in FEATURES.items():
        typed = hits(features, examples, traffic)
        rows.append((kind, "As typed", f"{typed.mean():.1%}", "", "", ""))
        for name, normalizer in normalizers.items():
            right = hits(
                features, normalised(examples, normalizer), normalised(traffic, normalizer)
            )
            won, lost = sum(right > typed), sum(right < typed)
            rows.append((kind, name, f"{right.mean():.1%}", gain(right - typed), won, lost))
    header = f"Right intent, of {len(traffic)}", "Gain in points (95% interval)", "Won", "Lost"
    table(("Features", "Messages", *header), rows)


if __name__ == "__main__":
    main()
