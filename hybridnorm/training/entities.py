"""The words that name things, so that `phrases check` can warn of a rule that would change one."""

from pathlib import Path

from hybridnorm.evaluation import read_spans
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.tokens import fold
from hybridnorm.training.labelled import shared_words
from hybridnorm.training.synthetic.fillers import names
from hybridnorm.training.synthetic.lines import marked_files

# A longer form is seldom both a texting form and a name.
_LONGEST = 6


def entity_words(corpora: Path | None, model: Model) -> list[str]:
    """Names of many countries, and the words that people marked as entities in several messages."""
    messages = []
    for path in marked_files(corpora):
        for text, spans in zip(*read_spans(path), strict=True):
            messages.append((text, [fold(text[start:end]) for start, end in spans]))
    words = shared_words(messages)
    for kind in ("first", "last"):
        words.update(map(fold, names(kind) + names(kind, held_out=True)))
    short = (word for word in words if word.isalnum() and len(word) <= _LONGEST)
    return sorted(word for word in short if model.lexicon.get(word).standard != STANDARD)
