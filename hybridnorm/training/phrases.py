"""Mining phrases of up to eight tokens from labelled messages."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile

from hybridnorm.text.phrases import LONGEST_PHRASE
from hybridnorm.training.labelled import Labelled

# Fewer messages than this behind a phrase, and the phrase could give one of them away.
SUPPORT = 3


def mine_phrases(messages: Iterable[Labelled], support: int = SUPPORT) -> Counter[tuple[str, str]]:
    """(sms, standard) for runs of changed tokens, with how many different messages hold each."""
    distinct = {message.message.text: message for message in messages}.values()
    counts = Counter(pair for message in distinct for pair in sorted(set(_phrases(message))))
    return Counter({pair: count for pair, count in counts.items() if count >= support})


def _phrases(message: Labelled) -> Iterator[tuple[str, str]]:
    keys, labels = message.keys, message.labels

    def is_changed(i: int) -> bool:
        # A word also changes if the next one merges with it, or is set off from it.
        following = labels[i + 1] if i + 1 < len(keys) else None
        seam = following is not None and following[:1] in ("", " ")
        return labels[i] is not None and (labels[i] != keys[i] or seam)

    for first in range(len(keys)):
        for last in takewhile(is_changed, range(first, min(first + LONGEST_PHRASE, len(keys)))):
            if label := message.label(first, last + 1):
                yield message.key(first, last + 1), label
