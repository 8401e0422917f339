"""Gathering the messages that the networks learn from, and asking the cascade about them."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from hybridnorm.engine.cascade import Cascade
from hybridnorm.engine.gates import Gates
from hybridnorm.model import Labels, Model
from hybridnorm.model.folder import Arrays
from hybridnorm.training import examples, gates
from hybridnorm.training.corpus import KINDS, corpus_files
from hybridnorm.training.examples import Answered, Described, Sample
from hybridnorm.training.fit import Settings, distil, fit
from hybridnorm.training.folds import FOLDS, NO_PRIOR, Folds, deal
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.labels import LabelCounter
from hybridnorm.training.recipe import Recipe
from hybridnorm.training.synthetic import lines, sentences
from hybridnorm.training.synthetic.fillers import Fillers
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.noise import Noise
from hybridnorm.training.synthetic.slips import with_slips
from hybridnorm.training.synthetic.vocabulary import MadeUpVocabulary


class Lessons(NamedTuple):
    """All that is learned before the ranker, and what the ranker learns from."""

    prior: Arrays
    gates: Gates
    questions: Described


def fit_ranker(questions: Described, recipe: Recipe) -> Arrays:
    settings = recipe["ranker"]
    weighed = questions.weighed(settings)
    ranker = fit(weighed, Settings(**settings["network"]))
    return (
        distil(ranker, weighed, Settings(**settings["student"])) if settings["student"] else ranker
    )


class Trainer:
    def __init__(
        self,
        model: Model,
        counter: LabelCounter,
        files: list[list[Labelled]],
        corpora: Path | None,
        rules: Path | None,
        recipe: Recipe,
    ) -> None:
        """With `rules`, the last of the files holds the corpus lines that they label."""
        self.model, self.recipe, self._random = model, recipe, Random(0)
        messages, folds = list(chain.from_iterable(files)), deal(files)
        ours = len(files[-1]) if rules else 0
        self._samples = [
            self._sample(message, fold, is_ours=n >= len(messages) - ours)
            for n, (message, fold) in enumerate(zip(messages, folds, strict=True))
        ]
        others = ([m for m, n in zip(messages, folds, strict=True) if n != k] for k in range(FOLDS))
        # Made-up messages are in no fold, and see the counts that a user's will.
        labels: list[Labels] = [*map(counter.count, others), model.labels]
        self._folds = Folds(model, labels, counter.pairs)
        # Only the prior learns from these: how often a word is wrong is for the files to say.
        self._slips = list(with_slips(self._samples, model, recipe, self._random))
        # Without rules it is to follow its files' habits, which lines of the corpora would blur.
        if rules:
            self._noise = Noise(model, files, counter.misspellings, recipe["noise"], self._random)
            self._samples += self._from_corpora(corpora)
            self._samples += self._from_rules(rules)
        vocabulary = MadeUpVocabulary(model, recipe, self._random)
        self._samples += [each for sample in self._samples for each in vocabulary.copies(sample)]

    def _sample(self, message: Labelled, fold: int, is_ours: bool) -> Sample:
        if not is_ours:
            return Sample(message, fold, "labelled")
        # Our labels overlook little, so an odd word that they keep is a name or a term.
        rules = self.model.rules
        odd = (i for i, key in enumerate(message.keys) if key not in rules.direct)
        marked = {i: "kept" for i in odd if message.keys[i] not in rules.confusions}
        return Sample(message, fold, "labelled_line", marked)

    def _from_corpora(self, corpora: Path | None) -> Iterator[Sample]:
        model, text = self.model, self.recipe["text"]
        for kind in KINDS:
            for path in corpus_files(corpora, kind):
                found = lines.corpus_lines(path, kind == "clean", model)
                is_business = path.name.partition(".")[0] in text["business"]
                name = "business_line" if is_business else "corpus_line"
                yield from self._retyped(found, text[f"{kind}_copies"], name)
        yield from self._retyped(
            lines.marked_lines(corpora, model), text["marked_copies"], "marked_line"
        )
        foreign = lines.foreign_lines(model, text["foreign_lines"], self._random)
        yield from self._retyped(foreign, 1, "foreign_line")

    def _from_rules(self, rules: Path) -> Iterator[Sample]:
        model, text = self.model, self.recipe["text"]
        for line in sentences.rule_examples(rules, model):
            yield Sample(line.labelled, FOLDS, "example")
            yield from self._retyped([line], text["sentence_copies"] - 1, "sentence")
        fillers = Fillers(model, self._random)
        for sentence in sentences.read_sentences(rules):
            copies, kind = text["sentence_copies"], "sentence"
            if sentences.has_slot(sentence):
                copies, kind = text["slot_copies"], "sentence_with_slots"
            filled = [sentences.fill(sentence, fillers, model.tokenizer) for _ in range(copies)]
            yield Sample(filled[0].labelled, FOLDS, kind, filled[0].marked)
            yield from self._retyped(filled, 1, kind)

    def _retyped(self, found: Iterable[Line], copies: int, kind: str) -> Iterator[Sample]:
        for line in found:
            for _ in range(copies):
                labelled, marked = self._noise.retype(line)
                if labelled.keys:
                    yield Sample(labelled, FOLDS, kind, marked)

    def study(self, without: Container[int] = ()) -> Lessons:
        """From all the messages but those of some folds."""
        samples = [sample for sample in self._samples if sample.fold not in without]
        slips = [sample for sample in self._slips if sample.fold not in without]

        settings, ranker = self.recipe["prior"], self._folds.ranker
        asked = self._ask(samples + slips, NO_PRIOR, strictness=0)
        everything = (each for _, found in asked for each in found)
        prior = fit(
            examples.prior_examples(everything, ranker, settings["weights"]),
            Settings(**settings["network"]),
        )

        questions: list[Answered] = []
        for cascade, found in self._ask(samples, prior, strictness=0.25):  # noqa: B007
            if self._random.random() < 0.5:
                examples.beside_true_readings(found, self.model)
            questions += found
        learned, questions = self._gated(samples, questions, cascade)
        return Lessons(prior, learned, examples.described(questions, ranker, self.model))

    def _ask(
        self, samples: list[Sample], prior: Arrays, strictness: float
    ) -> Iterator[tuple[Cascade, list[Answered]]]:
        in_order = sorted(samples, key=lambda sample: sample.fold)
        shown = tqdm(in_order, "asking", disable=None, leave=False)
        for fold, group in groupby(shown, lambda sample: sample.fold):
            cascade = self._folds.cascade(fold, prior, strictness)
            yield from ((cascade, list(examples.answered(sample, cascade))) for sample in group)

    def _gated(
        self, samples: list[Sample], questions: list[Answered], cascade: Cascade
    ) -> tuple[Gates, list[Answered]]:
        """The gates, and the questions that the ranker still has to learn from."""
        recall = self.recipe["gates"]
        signs = [gates.reading_signs(question, cascade) for question in questions]
        readings = [
            (each, n == question.answer)
            for question, found in zip(questions, signs, strict=True)
            for n, each in enumerate(found, 1)
        ]
        fits = gates.fit_gate(readings, recall["fit"])
        plain = (sample for sample in samples if not sample.term)
        search = gates.fit_gate(gates.search_evidence(plain, cascade), recall["search"])
        pairs = zip(questions, signs, strict=True)
        return Gates(search, fits), [q for q, found in pairs if gates.is_near_passing(found, fits)]
