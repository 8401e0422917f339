"""Counting what labellers did to each word and phrase."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from hybridnorm.store.lexicon import STANDARD, Lexicon
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.text.tokens import is_word
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.phrases import mine_phrases

Labels = dict[str, dict[str, int]]
_MOST_LABELS = 8


def count_labels(
    messages: Sequence[Labelled], lexicon: Lexicon, phrases: Sequence[str] = ()
) -> Labels:
    """For each of the phrases, and each word that is not plainly standard, its labels' counts."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    index = PhraseIndex(phrases, spaced=False)
    for message in messages:
        for i, key in enumerate(message.keys):
            runs = index.matches(message.keys, message.message.gaps, i) if phrases else []
            for stop, text in {*runs, (i + 1, key)} if is_word(key) else runs:
                if label := message.label(i, stop):
                    counts[text][label] += 1
    return {
        key: dict(labels.most_common(_MOST_LABELS))
        for key, labels in sorted(counts.items())
        if list(labels) != [key] or (lexicon.get(key).standard != STANDARD and not key.isdigit())
    }


def learned_phrases(messages: Sequence[Labelled], lexicon: Lexicon) -> list[str]:
    """Well-supported phrases whose usual reading is not just that of each of their words."""
    singles = count_labels(messages, lexicon)
    mined = sorted({sms for sms, _ in mine_phrases(messages)} - singles.keys())
    labels = count_labels(messages, lexicon, mined)

    def usual(key: str, counts: Labels) -> str:
        return next(iter(counts.get(key) or [key]))

    return [
        sms
        for sms in mined
        if usual(sms, labels) != " ".join(usual(word, singles) for word in sms.split(" "))
    ]


def variant_pairs(labels: Labels) -> list[tuple[str, str]]:
    return [(key, label) for key, counts in labels.items() for label in counts if label != key]
