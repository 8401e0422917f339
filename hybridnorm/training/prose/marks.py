"""Learning which sentences are questions."""

from collections.abc import Iterator

from hybridnorm.prose.features import question_features
from hybridnorm.training.prose.regression import Example, fit_weights
from hybridnorm.training.prose.sentences import Passage

# The most sentences that teach questions.
_QUESTION_SENTENCES = 250_000


def fit_questions(passages: list[Passage]) -> dict[str, int]:
    step = sum(map(len, passages)) // _QUESTION_SENTENCES + 1
    return fit_weights(_question_examples(passages[::step]), penalty=1, fewest=5, smallest=3)


def _question_examples(passages: list[Passage]) -> Iterator[Example]:
    for n, passage in enumerate(passages):
        for text, tokens, keys, opens_message in passage:
            # An ellipsis closes questions and statements alike.
            if not text.endswith(".."):
                # Half of the messages lose their commas, as those that people type do.
                kept = keys if n % 2 else [key for key in keys if key != ","]
                yield Example(n, question_features(kept, opens_message), "?" in tokens[-1])
