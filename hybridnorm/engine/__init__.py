"""From messages to the changes of their tokens: the cascade, the ranker and the promises."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hybridnorm.engine.cascade import Cascade
from hybridnorm.engine.decisions import choose, proposal
from hybridnorm.engine.overrides import Overrides
from hybridnorm.engine.ranker import Question
from hybridnorm.engine.terms import Vocabulary
from hybridnorm.engine.words import read_as
from hybridnorm.text.changes import Change
from hybridnorm.text.tokens import Message

THRESHOLD = 0.5


class Engine:
    """Safe to share between threads."""

    def __init__(
        self, cascade: Cascade, overrides: Overrides | None = None, threshold: float = THRESHOLD
    ) -> None:
        self.cascade, self.overrides, self._threshold = cascade, overrides, threshold
        self.model = cascade.model

    def with_options(
        self,
        phrases: dict[str, str],
        patterns: Sequence[re.Pattern[str]],
        terms: Sequence[str],
        threshold: float,
    ) -> "Engine":
        """The same model with a user's options. In `phrases`, "" stands for keeping one."""
        ours = cascade = self.cascade
        if terms:
            parts = ours.analyser, ours.ranker, ours.gates, ours.compiled
            cascade = Cascade(self.model, *parts, Vocabulary(terms, self.model.lexicon))
        overrides = (
            Overrides(phrases, patterns, self.model.language) if phrases or patterns else None
        )
        return Engine(cascade, overrides, threshold)

    def run(self, messages: Sequence[Message]) -> list[list[Change]]:
        """For each message, what to do with each run of tokens that needs anything, in order."""
        cascade, model, threshold = self.cascade, self.model, self._threshold
        found: list[list[Change]] = []
        questions: list[Question] = []
        owners: list[list[Change]] = []
        for message in messages:
            changes = self.overrides.find(message) if self.overrides else []
            found.append(changes)
            if asked := cascade.look_up(message, changes):
                questions += asked
                owners += [changes] * len(asked)
        if questions:
            for question, chances, changes in zip(
                questions, self._weigh(questions), owners, strict=True
            ):
                if change := proposal(question, chances, model, threshold):
                    changes.append(change)
        for n, changes in enumerate(found):
            if changes:
                found[n] = choose(messages[n], changes, model, threshold)
                if cascade.vocabulary:
                    found[n] = cascade.vocabulary.with_capitals(messages[n], found[n])
        return found

    def _weigh(self, questions: list[Question]) -> list[list[float]]:
        """Of two open words side by side, the less sure is weighed again beside the other's
        reading, unless that is the one that it has already seen."""
        answers = self.cascade.ranker.weigh(questions)
        if len(questions) == 1:
            return answers
        again: dict[int, Question] = {}
        singles = [n for n, question in enumerate(questions) if question.stop == question.first + 1]
        for a, b in pairwise(singles):
            context = questions[a].context
            if questions[a].stop == questions[b].first and context is questions[b].context:
                sure, unsure = (a, b) if max(answers[a]) >= max(answers[b]) else (b, a)
                _, place, _, word = questions[sure]
                chosen = read_as(word, answers[sure].index(max(answers[sure])), self.model)
                if chosen is not word:
                    context.words[place - context.start] = chosen
                    again[unsure] = questions[unsure]
        if again:
            revised = self.cascade.ranker.weigh(list(again.values()))
            for n, chances in zip(again, revised, strict=True):
                answers[n] = chances
        return answers

    def unknown(self, message: Message, changes: list[Change]) -> list[str]:
        """The words that no dictionary has, and that no change or doubt covers."""
        handled = {i for change in changes for i in range(change.first, change.stop)}
        words = self.cascade.words
        tokens = enumerate(message.tokens)
        return [token for i, token in tokens if words[token].is_unknown and i not in handled]
