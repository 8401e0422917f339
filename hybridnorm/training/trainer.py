"""What the two networks learn from, and how much each kind of message counts."""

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
from hybridnorm.training.labelled import Labelled, normalised
from hybridnorm.training.labels import LabelCounter
from hybridnorm.training.synthetic import lines, sentences
from hybridnorm.training.synthetic.fillers import Fillers
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.noise import Noise

# How much a retyped line counts against a labelled message, and how much more it counts to keep
# its names and standard words, since damage is the worst fault. With homophones nearly every word
# is an example. Without rules, a model is to follow the habits of its files.
CORPUS_LINE, CORPUS_LINE_WITH_HOMOPHONES, CORPUS_LINE_WITHOUT_RULES = (
    (0.15, 5),
    (0.03, 12),
    (0.01, 1),
)
MARKED_LINE, SENTENCE, FOREIGN_LINE, LABELLED_LINE = (0.3, 3), (0.5, 3), (0.15, 2), (0.1, 1)
# How often a sentence is retyped, and one with slots.
COPIES, COPIES_WITH_SLOTS = 3, 12
# Chosen on held-out folds and on the dev files. Rules leave the ranker less to learn, and a
# shipped model has to be quick, so only a model without them is a committee.
PRIOR, RANKER, COMMITTEE = Settings(48, 10_000), Settings(96, 45_000), Settings(64, 55_000, 4)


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
        self._samples = list(map(Sample, messages, folds))
        others = ([m for m, n in zip(messages, folds, strict=True) if n != k] for k in range(FOLDS))
        # Made-up messages are in no fold, and see the counts that a user's will.
        labels: list[Labels] = [*map(counter.count, others), model.labels]
        self.folds = Folds(model, labels, counter.pairs)
        noise = Noise(model, files, counter.misspellings, self._random)
        self._samples += self._made_up(noise, corpora, rules)
        if not model.has_rules:
            for labelled, number in zip(messages, folds, strict=True):
                line = Line(normalised(labelled, model.tokenizer))
                self._samples += _retyped([line], noise, 2, *LABELLED_LINE, number)

    def _made_up(self, noise: Noise, corpora: Path | None, rules: Path | None) -> Iterator[Sample]:
        model, counts = self._model, self._model.labels.counts
        corpus_lines = lines.corpus_lines(corpora, model, counts)
        if not model.has_rules:
            yield from _retyped(corpus_lines, noise, 2, *CORPUS_LINE_WITHOUT_RULES)
            return
        weights = CORPUS_LINE_WITH_HOMOPHONES if model.language.homophones else CORPUS_LINE
        yield from _retyped(corpus_lines, noise, 2, *weights)
        yield from _retyped(lines.marked_lines(corpora, model, counts), noise, 3, *MARKED_LINE)
        yield from _retyped(lines.foreign_lines(model, self._random), noise, 1, *FOREIGN_LINE)
        yield from _retyped(sentences.rule_examples(rules, model), noise, COPIES, *SENTENCE)
        fillers = Fillers(model, self._random)
        for sentence in sentences.read_sentences(rules):
            copies = COPIES_WITH_SLOTS if sentences.has_slot(sentence) else COPIES
            filled = [sentences.fill(sentence, fillers, model.tokenizer) for _ in range(copies)]
            yield Sample(filled[0].labelled, FOLDS, *SENTENCE, filled[0].entities)
            yield from _retyped(filled, noise, 1, *SENTENCE)

    def learn(self, without: Container[int] = ()) -> tuple[Arrays, Arrays]:
        """The prior and the ranker, from all the messages but those of some folds."""
        samples = [sample for sample in self._samples if sample.fold not in without]

        def asking_everything(fold: int) -> Cascade:
            return self.folds.cascade(fold, NO_PRIOR, {}, strictness=0)

        prior = fit(examples.prior_examples(samples, asking_everything), PRIOR)

        def asking_more(fold: int) -> Cascade:
            return self.folds.cascade(fold, prior, {}, strictness=0.25)

        settings = RANKER if self._model.has_rules else COMMITTEE
        return prior, fit(examples.ranker_examples(samples, asking_more), settings)


def _retyped(
    found: Iterable[Line],
    noise: Noise,
    copies: int,
    weight: float,
    caution: float,
    fold: int = FOLDS,
) -> Iterator[Sample]:
    for line in found:
        for _ in range(copies):
            labelled, entities, _ = noise.retype(line)
            if labelled.keys:
                yield Sample(labelled, fold, weight, caution, entities)
