"""Gathering the messages that the two networks learn from, and fitting them."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain
from pathlib import Path
from random import Random

from hybridnorm.cascade import Cascade
from hybridnorm.model import Labels, Model
from hybridnorm.model.folder import Arrays
from hybridnorm.training import examples
from hybridnorm.training.examples import Sample
from hybridnorm.training.fit import Settings, fit
from hybridnorm.training.folds import FOLDS, NO_PRIOR, Folds, deal
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.labels import LabelCounter
from hybridnorm.training.mixture import Weight, mixture_for
from hybridnorm.training.synthetic import lines, sentences
from hybridnorm.training.synthetic.fillers import Fillers
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.noise import Noise
from hybridnorm.training.synthetic.slips import with_slips

# How often a sentence is retyped, and one with slots.
COPIES, COPIES_WITH_SLOTS = 3, 12
# Chosen on held-out folds and on the dev files. Rules leave the ranker less to learn, and a
# shipped model has to be quick, so a model without them is the larger committee.
PRIOR, RANKER = Settings(48, 10_000), Settings(40, 90_000, 3, embedding_decay=1.5)
PRIOR_ALONE, COMMITTEE = Settings(48, 10_000, 3), Settings(64, 55_000, 4, embedding_decay=20)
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
        self._model, self._mixture, self._random = model, mixture_for(model), Random(0)
        messages, folds = list(chain.from_iterable(files)), deal(files)
        weight = self._mixture.labelled
        self._samples = [Sample(*pair, *weight) for pair in zip(messages, folds, strict=True)]
        others = ([m for m, n in zip(messages, folds, strict=True) if n != k] for k in range(FOLDS))
        # Made-up messages are in no fold, and see the counts that a user's will.
        labels: list[Labels] = [*map(counter.count, others), model.labels]
        self.folds = Folds(model, labels, counter.pairs)
        self._noise = Noise(model, files, counter.misspellings, self._random)
        # Only the prior learns from these: how often a word is wrong is for the files to say.
        self._slips: list[Sample] = []
        if model.has_rules:
            self._samples += self._from_corpora(corpora)
            self._samples += self._from_rules(rules)
        else:
            # It is to follow the habits of its files, which lines of the corpora would blur.
            self._slips += with_slips(self._samples, model, self._random)

    def _from_corpora(self, corpora: Path | None) -> Iterator[Sample]:
        model, counts, mixture = self._model, self._model.labels.counts, self._mixture
        yield from self._retyped(lines.corpus_lines(corpora, model, counts), 2, mixture.corpus_line)
        yield from self._retyped(lines.marked_lines(corpora, model, counts), 3, mixture.marked_line)
        yield from self._retyped(lines.foreign_lines(model, self._random), 1, mixture.foreign_line)

    def _from_rules(self, rules: Path | None) -> Iterator[Sample]:
        model, mixture = self._model, self._mixture
        yield from self._retyped(sentences.rule_examples(rules, model), COPIES, mixture.sentence)
        fillers = Fillers(model, self._random)
        for sentence in sentences.read_sentences(rules):
            copies, weight = COPIES, mixture.sentence
            if sentences.has_slot(sentence):
                copies, weight = COPIES_WITH_SLOTS, mixture.sentence_with_slots
            filled = [sentences.fill(sentence, fillers, model.tokenizer) for _ in range(copies)]
            yield Sample(filled[0].labelled, FOLDS, *weight, filled[0].entities)
            yield from self._retyped(filled, 1, weight)

    def _retyped(self, found: Iterable[Line], copies: int, weight: Weight) -> Iterator[Sample]:
        for line in found:
            for _ in range(copies):
                typed = self._noise.retype(line)
                if typed.labelled.keys:
                    yield Sample(typed.labelled, FOLDS, *weight, typed.entities, typed.terms)

    def learn(self, without: Container[int] = ()) -> tuple[Arrays, Arrays]:
        """The prior and the ranker, from all the messages but those of some folds."""
        samples = [sample for sample in self._samples if sample.fold not in without]
        slips = [sample for sample in self._slips if sample.fold not in without]

        def asking_everything(fold: int) -> Cascade:
            return self.folds.cascade(fold, NO_PRIOR, {}, strictness=0)

        settings = PRIOR if self._model.has_rules else PRIOR_ALONE
        prior = fit(examples.prior_examples(samples + slips, asking_everything), settings)

        def asking_more(fold: int) -> Cascade:
            return self.folds.cascade(fold, prior, {}, strictness=0.25)

        settings = RANKER if self._model.has_rules else COMMITTEE
        if self._model.has_rules and self._model.language.loose_dictionary:
            settings = RANKER_OF_NOISY_LABELS
        return prior, fit(examples.ranker_examples(samples, asking_more), settings)
