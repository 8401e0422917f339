"""Counting what labellers did to each word and phrase."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from hybridnorm.engine.candidates import rewrite
from hybridnorm.model import Labels, Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.phrases import PhraseTable
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training.labelled import Labelled, shared_words
from hybridnorm.training.phrases import mine_phrases
from hybridnorm.training.word_lists import known_misspellings, packaged_misspellings

# word or phrase -> label -> count
Counts = dict[str, dict[str, int]]
_MOST_LABELS = 8


class LabelCounter:
    """Decides from all the messages what may be counted, and then counts any part of them."""

    def __init__(self, model: Model, messages: Sequence[Labelled]) -> None:
        self._lexicon, self._spaced = model.lexicon, model.language.spaced
        self._has_rules = model.has_rules
        self._shared = shared_words((m.message.text, [*m.keys, *m.labels]) for m in messages)
        self._phrases = self._learned_phrases(messages)
        listed = known_misspellings(model.lexicon)
        packaged = packaged_misspellings(model.language) if model.has_rules else ()
        # About a word that is in use, the lexicon has the last word.
        unseen = [pair for pair in packaged if not any(self._lexicon.get(pair[0])[1:])]
        self.misspellings = listed + unseen
        ruled = [
            (sms, fold(rule.readings[0]))
            for sms, rule in model.rules.direct.items()
            if rule.use in ("safe", "usual")
        ]
        self._other_pairs = {*listed, *ruled}
        self.pairs = self._pairs(self._count(messages, self._phrases))

    def _pairs(self, counts: Counts) -> list[tuple[str, str]]:
        """What the rewrite rules are learned from."""
        return sorted({*_variant_pairs(counts), *self._other_pairs})

    def count(self, messages: Sequence[Labelled]) -> Labels:
        counts = self._count(messages, self._phrases)
        return Labels(counts, Counter(label for _, label in _variant_pairs(counts)), {}, {})

    def final(self, messages: Sequence[Labelled], overruled: dict[str, str]) -> Labels:
        """What the model stores."""
        storable = {key: label for key, label in overruled.items() if self._may_store(key, label)}
        labels = self.count(messages)
        rewrites = rewrite.learn(self._pairs(labels.counts))
        return labels._replace(rewrites=rewrites, overruled=storable)

    def _may_store(self, key: str, label: str) -> bool:
        """A word that only one message holds could be a password or a surname.

        It is stored only as a spelling of words that are known.
        """
        # Some files write a split as a_b.
        words = (label.replace("_", " ") if self._spaced else label).split()
        return all(word in self._shared or any(self._lexicon.get(word)[1:]) for word in words)

    def _count(self, messages: Sequence[Labelled], phrases: Sequence[str]) -> Counts:
        """For each of the phrases, and each word that is not plainly standard, its labels."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        table = PhraseTable.of(dict.fromkeys(phrases, True), self._spaced)
        for labelled in messages:
            for i, key in enumerate(labelled.keys):
                matches = table.matches(labelled.keys, labelled.message.gaps, i)
                runs = {(stop, phrase) for stop, phrase, _ in matches}
                for stop, text in runs | {(i + 1, key)} if is_word(key) else runs:
                    label = labelled.label(i, stop)
                    if label and self._may_store(text, label):
                        counts[text][label] += 1
        return {
            key: dict(labels.most_common(_MOST_LABELS))
            for key, labels in sorted(counts.items())
            if list(labels) != [key] or not self._is_plain(key)
        }

    def _is_plain(self, key: str) -> bool:
        return self._lexicon.get(key).standard == STANDARD or key.isdigit()

    def _learned_phrases(self, messages: Sequence[Labelled]) -> list[str]:
        """Well-supported phrases whose usual reading is not just that of each of their words."""
        singles = self._count(messages, ())
        found = {sms for sms, _ in mine_phrases(messages)}
        if not self._has_rules:
            found.update(_with_marks(messages))
        mined = sorted(found - singles.keys())
        counts = self._count(messages, mined)

        def usual(key: str, table: Counts) -> str:
            return next(iter(table.get(key) or [key]))

        return [
            sms
            for sms in mined
            if usual(sms, counts) != " ".join(usual(word, singles) for word in sms.split(" "))
        ]


def _with_marks(messages: Sequence[Labelled]) -> Iterator[str]:
    """Words that changed together with a mark (prof., e'). Like any word, they need no support."""
    for labelled in messages:
        for i, key in enumerate(labelled.keys):
            if i and labelled.labels[i] == "" and key in (".", "'"):
                yield labelled.key(i - 1, i + 1)


def _variant_pairs(counts: Counts) -> list[tuple[str, str]]:
    return [(key, label) for key, labels in counts.items() for label in labels if label != key]
