"""What the two networks learn from, and how much each kind of message counts."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from hybridnorm.cascade import Cascade
from hybridnorm.model import Labels, Model
from hybridnorm.model.folder import Arrays
from hybridnorm.training import examples
from hybridnorm.training.examples import Sample
from hybridnorm.training.fit import Settings, fit
from hybridnorm.training.folds import FOLDS, NO_PRIOR, Folds, deal
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.labels import LabelCounter
from hybridnorm.training.synthetic import lines, sentences
from hybridnorm.training.synthetic.fillers import Fillers
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.noise import Noise


class Weight(NamedTuple):
    # How much a message of some kind counts.
    weight: float
    # How much more it counts to keep what its writer clearly meant: damage is the worst fault.
    caution: float = 1


# All were chosen on the dev files. The first four are for a model with rules.
LABELLED, CORPUS_LINE = Weight(3), Weight(0.15, 5)
MARKED_LINE, SENTENCE, FOREIGN_LINE = Weight(0.5, 3), Weight(0.5, 3), Weight(0.15, 2)
# Factors on those of made-up lines. With homophones nearly every word is an example, and with a
# loose dictionary the lines hold words that the labellers would change.
WITH_HOMOPHONES, WITH_LOOSE_DICTIONARY = Weight(0.2, 2), Weight(0.2, 1)
# Where people spell by ear, most short names are also some word's misspelling.
SLOTS_WITH_HOMOPHONES = Weight(0.5, 7)
# With a loose dictionary, only the corpora show what formal text leaves as it is.
CORPUS_LINE_WITH_LOOSE_DICTIONARY = Weight(0.15, 25)
# Without rules, a model is to follow the habits of its files.
LABELLED_ALONE, CORPUS_LINE_ALONE = Weight(1), Weight(0.01)
# How often a sentence is retyped, and one with slots.
COPIES, COPIES_WITH_SLOTS = 3, 12
# Chosen on held-out folds and on the dev files. Rules leave the ranker less to learn, and a
# shipped model has to be quick, so a model without them is the larger committee.
PRIOR, RANKER, COMMITTEE = Settings(48, 10_000), Settings(40, 45_000, 3), Settings(64, 55_000, 4)
# Where the dictionary does not settle what is standard, labellers disagree more.
RANKER_OF_NOISY_LABELS = Settings(40, 150_000, 3, embedding_decay=15)


class Trainer:
    def __init__(
        self,
        model: Model,
        counter: LabelCounter,
        files: list[list[Labelled]],
        corpora: Path | None,
        rules: Path | None,
    ) -> None:
        self._model, self._random = model, Random(0)
        messages, folds = list(chain.from_iterable(files)), deal(files)
        weight = LABELLED if model.has_rules else LABELLED_ALONE
        self._samples = [Sample(*pair, *weight) for pair in zip(messages, folds, strict=True)]
        others = ([m for m, n in zip(messages, folds, strict=True) if n != k] for k in range(FOLDS))
        # Made-up messages are in no fold, and see the counts that a user's will.
        labels: list[Labels] = [*map(counter.count, others), model.labels]
        self.folds = Folds(model, labels, counter.pairs)
        self._noise = Noise(model, files, counter.misspellings, self._random)
        if model.has_rules:
            self._samples += map(self._discounted, self._made_up(corpora))
            self._samples += self._written(rules)
        else:
            corpus_lines = lines.corpus_lines(corpora, model, model.labels.counts)
            self._samples += self._retyped(corpus_lines, 2, CORPUS_LINE_ALONE)

    def _made_up(self, corpora: Path | None) -> Iterator[Sample]:
        model, counts = self._model, self._model.labels.counts
        weight = (
            CORPUS_LINE_WITH_LOOSE_DICTIONARY if model.language.loose_dictionary else CORPUS_LINE
        )
        yield from self._retyped(lines.corpus_lines(corpora, model, counts), 2, weight)
        yield from self._retyped(lines.marked_lines(corpora, model, counts), 3, MARKED_LINE)
        yield from self._retyped(lines.foreign_lines(model, self._random), 1, FOREIGN_LINE)

    def _written(self, rules: Path | None) -> Iterator[Sample]:
        """The examples and sentences of rules/, which follow our convention in every language."""
        model = self._model
        yield from self._retyped(sentences.rule_examples(rules, model), COPIES, SENTENCE)
        fillers = Fillers(model, self._random)
        for sentence in sentences.read_sentences(rules):
            copies = COPIES_WITH_SLOTS if sentences.has_slot(sentence) else COPIES
            filled = [sentences.fill(sentence, fillers, model.tokenizer) for _ in range(copies)]
            is_at_risk = model.language.homophones and sentences.has_slot(sentence)
            weight = SLOTS_WITH_HOMOPHONES if is_at_risk else SENTENCE
            yield Sample(filled[0].labelled, FOLDS, *weight, filled[0].entities)
            yield from self._retyped(filled, 1, weight)

    def _retyped(self, found: Iterable[Line], copies: int, weight: Weight) -> Iterator[Sample]:
        for line in found:
            for _ in range(copies):
                typed = self._noise.retype(line)
                if typed.labelled.keys:
                    yield Sample(typed.labelled, FOLDS, *weight, typed.entities, typed.terms)

    def _discounted(self, sample: Sample) -> Sample:
        language = self._model.language
        if not (language.homophones or language.loose_dictionary):
            return sample
        weight, caution = WITH_HOMOPHONES if language.homophones else WITH_LOOSE_DICTIONARY
        return sample._replace(weight=weight * sample.weight, caution=caution * sample.caution)

    def learn(self, without: Container[int] = ()) -> tuple[Arrays, Arrays]:
        """The prior and the ranker, from all the messages but those of some folds."""
        samples = [sample for sample in self._samples if sample.fold not in without]

        def asking_everything(fold: int) -> Cascade:
            return self.folds.cascade(fold, NO_PRIOR, {}, strictness=0)

        prior = fit(examples.prior_examples(samples, asking_everything), PRIOR)

        def asking_more(fold: int) -> Cascade:
            return self.folds.cascade(fold, prior, {}, strictness=0.25)

        settings = RANKER if self._model.has_rules else COMMITTEE
        if self._model.has_rules and self._model.language.loose_dictionary:
            settings = RANKER_OF_NOISY_LABELS
        return prior, fit(examples.ranker_examples(samples, asking_more), settings)
