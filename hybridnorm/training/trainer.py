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
from hybridnorm.training.fit import fit
from hybridnorm.training.folds import FOLDS, NO_PRIOR, Folds, deal
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.labels import LabelCounter
from hybridnorm.training.recipe import Weight, recipe_for
from hybridnorm.training.synthetic import lines, sentences
from hybridnorm.training.synthetic.fillers import Fillers
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.noise import Noise
from hybridnorm.training.synthetic.slips import with_slips

# How often a sentence is retyped, and one with slots.
COPIES, COPIES_WITH_SLOTS = 3, 12


class Trainer:
    def __init__(
        self,
        model: Model,
        counter: LabelCounter,
        files: list[list[Labelled]],
        corpora: Path | None,
        rules: Path | None,
    ) -> None:
        """With `rules`, the last of the files holds the corpus lines that they label."""
        self._model, self._recipe, self._random = model, recipe_for(model), Random(0)
        messages, folds = list(chain.from_iterable(files)), deal(files)
        ours = len(files[-1]) if rules else 0
        self._samples = [
            self._sample(message, fold, is_ours=n >= len(messages) - ours)
            for n, (message, fold) in enumerate(zip(messages, folds, strict=True))
        ]
        others = ([m for m, n in zip(messages, folds, strict=True) if n != k] for k in range(FOLDS))
        # Made-up messages are in no fold, and see the counts that a user's will.
        labels: list[Labels] = [*map(counter.count, others), model.labels]
        self.folds = Folds(model, labels, counter.pairs)
        # Only the prior learns from these: how often a word is wrong is for the files to say.
        self._slips: list[Sample] = []
        if model.has_rules:
            self._noise = Noise(model, files, counter.misspellings, self._random)
            self._samples += self._from_corpora(corpora)
            self._samples += self._from_rules(rules)
        else:
            # It is to follow the habits of its files, which lines of the corpora would blur.
            self._slips += with_slips(self._samples, model, self._random)

    def _sample(self, message: Labelled, fold: int, is_ours: bool) -> Sample:
        if not is_ours:
            return Sample(message, fold, *self._recipe.labelled)
        # Our labels overlook little, so an odd word that they keep is a name or a term.
        entities = {i for i, key in enumerate(message.keys) if key not in self._model.rules.direct}
        return Sample(message, fold, *self._recipe.labelled_line, entities)

    def _from_corpora(self, corpora: Path | None) -> Iterator[Sample]:
        model, counts, recipe = self._model, self._model.labels.counts, self._recipe
        yield from self._retyped(lines.corpus_lines(corpora, model, counts), 2, recipe.corpus_line)
        yield from self._retyped(lines.marked_lines(corpora, model, counts), 3, recipe.marked_line)
        yield from self._retyped(lines.foreign_lines(model, self._random), 1, recipe.foreign_line)

    def _from_rules(self, rules: Path | None) -> Iterator[Sample]:
        model, recipe = self._model, self._recipe
        yield from self._retyped(sentences.rule_examples(rules, model), COPIES, recipe.sentence)
        fillers = Fillers(model, self._random)
        for sentence in sentences.read_sentences(rules):
            copies, weight = COPIES, recipe.sentence
            if sentences.has_slot(sentence):
                copies, weight = COPIES_WITH_SLOTS, recipe.sentence_with_slots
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

        prior = fit(examples.prior_examples(samples + slips, asking_everything), self._recipe.prior)

        def asking_more(fold: int) -> Cascade:
            return self.folds.cascade(fold, prior, {}, strictness=0.25)

        questions = examples.ranker_examples(samples, asking_more, self._recipe.damping)
        return prior, fit(questions, self._recipe.ranker)
