"""The lines of the corpora that the ranker practises on."""

from collections.abc import Iterator
from pathlib import Path

from hybridnorm.model import Model
from hybridnorm.store.lexicon import STANDARD
from hybridnorm.training.corpus import KINDS, corpus_files, lines_for
from hybridnorm.training.habits import Labels
from hybridnorm.training.labelled import Labelled, unchanged


def practice_lines(corpora: Path | None, model: Model, labels: Labels) -> Iterator[Labelled]:
    """Held-out lines, labelled as correct except where a word may be a real slip."""
    for kind in KINDS:
        for path in corpus_files(corpora, kind):
            for line in lines_for(path, "practice"):
                message = unchanged(model.tokenizer(line[:400]))
                # Noisy text is here for its names.
                if _label(message, kind == "clean", model, labels) or kind == "clean":
                    yield message


def _label(message: Labelled, clean: bool, model: Model, labels: Labels) -> int:
    """Take the label off each word that cannot be trusted, and count the names."""
    tokens, rules, names = message.message.tokens, model.rules, 0
    for i, key in enumerate(message.keys):
        lexeme, counts = model.lexicon.get(key), labels.get(key, {})
        is_odd = lexeme.standard != STANDARD
        usually_changed = 2 * counts.get(key, 0) < sum(counts.values())
        if tokens[i].istitle() and i > 0 and tokens[i - 1].islower() and not usually_changed:
            names += is_odd
            continue
        if clean:
            is_odd &= tokens[i].islower() and model.language.spaced and len(key) > 1
            is_rare = not lexeme.standard and lexeme.zipf < 25
            doubtful = bool(rules.fixed.get(key)) or (is_odd and (usually_changed or is_rare))
        else:
            doubtful = is_odd or len(counts) > 1 or key in rules.context
        if doubtful:
            message.labels[i] = None
    return names
