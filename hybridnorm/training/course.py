"""What the networks learn from: labelled messages and practice lines, dealt into folds."""

import zlib
from pathlib import Path

from hybridnorm import cascade
from hybridnorm.candidates import rewrite
from hybridnorm.candidates.neighbours import LISTED
from hybridnorm.ranking.analysis import LEAST_PRIOR
from hybridnorm.ranking.context import Ranker
from hybridnorm.store.folder import Arrays
from hybridnorm.text.tokens import fold
from hybridnorm.training import examples
from hybridnorm.training.embeddings import listed_pairs
from hybridnorm.training.examples import FOLDS, NO_PRIOR, Draft, Lesson
from hybridnorm.training.fit import fit, fit_committee
from hybridnorm.training.habits import learned_phrases, variant_pairs
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.noise import Noise
from hybridnorm.training.practice import practice_lines

# How much a practice line counts against a labelled message, and the caution of one that is
# left correct, since damage is the worst fault. With homophones nearly every word is an example.
# Without rules, a model is to follow the habits of its files.
WITH_RULES, WITH_HOMOPHONES, WITHOUT_RULES = (0.15, 10), (0.03, 20), (0.01, 1)
# Hidden units and strength of weight decay, chosen on held-out folds and on the dev files.
PRIOR, RANKER = (48, 10_000), (64, 55_000)
COMMITTEE = 4


class Course:
    def __init__(self, draft: Draft, messages: list[Labelled], corpora: Path | None) -> None:
        self.labelled = [Lesson(m, _fold_of(m), 1.0) for m in messages]
        phrases = learned_phrases(messages, draft.lexicon)
        habits = examples.learn_habits(draft, messages, phrases)
        listed = [(v, w) for v, w, source in listed_pairs(corpora) if source == LISTED]
        fixed = draft.rules.fixed
        ruled = [(sms, fold(text)) for sms, text in fixed.items() if text and " " not in sms]
        pairs = sorted({*variant_pairs(habits.labels), *listed, *ruled})
        self.habits = habits._replace(rewrites=rewrite.learn(pairs))
        self.drafts = examples.fold_drafts(draft, self.labelled, phrases, pairs)
        noise = Noise(draft, messages, self.habits.rewrites, listed)
        weight, caution = WITH_HOMOPHONES if draft.language.homophones else WITH_RULES
        if not fixed:
            weight, caution = WITHOUT_RULES
        self.practice = []
        for i, line in enumerate(practice_lines(corpora, draft, habits.labels)):
            for typed in (noise.apply(line), noise.apply(line)):
                correct = typed.message.text == line.message.text and None not in line.labels
                self.practice.append(Lesson(typed, i % FOLDS, weight, caution if correct else 1))

    def learn(self, without: int | None = None) -> tuple[Arrays, Arrays]:
        """The prior and the ranker, from all labelled messages or all but one fold of them."""
        lessons = [lesson for lesson in self.labelled if lesson.fold != without] + self.practice
        for draft in self.drafts:
            draft.use_prior(NO_PRIOR, 0)
        prior = fit(examples.prior_examples(lessons, self.drafts), *PRIOR)
        # The ranker also meets readings that the prior would only just have dropped.
        for draft in self.drafts:
            draft.use_prior(prior, LEAST_PRIOR / 4)
        # Rules leave the ranker less to learn, and a shipped model has to be quick.
        members = 1 if self.drafts[0].rules.fixed else COMMITTEE
        return prior, fit_committee(
            examples.ranker_examples(lessons, self.drafts), *RANKER, members
        )

    def held_out_score(self) -> float:
        """ERR on the messages of one fold, for a model that has seen none of their labels."""
        prior, ranker = self.learn(without=0)
        draft = self.drafts[0]
        draft.use_prior(prior, LEAST_PRIOR)
        draft.ranker = Ranker(ranker, draft.ngrams)
        before = after = 0
        for labelled in (lesson.message for lesson in self.labelled if lesson.fold == 0):
            message, keys, labels = labelled
            outputs: list[str | None] = list(keys)
            for first, stop, text, *_ in cascade.run(message, draft, None, cascade.THRESHOLD):
                if text:
                    is_right = fold(text) == labelled.label(first, stop)
                    outputs[first:stop] = (
                        labels[first:stop] if is_right else [None] * (stop - first)
                    )
            for key, output, label in zip(keys, outputs, labels, strict=True):
                before += label not in (None, key)
                after += label not in (None, output)
        return 100 * (before - after) / (before or 1)


def _fold_of(labelled: Labelled) -> int:
    # By text, so that copies of a message cannot vouch for each other.
    return zlib.crc32(labelled.message.text.encode(errors="replace")) % FOLDS
