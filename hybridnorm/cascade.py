"""The cascade: phrase, direct mapping, dictionary, suggestion. The ranker settles the rest."""

from collections.abc import Sequence
from functools import lru_cache
from math import log

from hybridnorm.candidates.vocabulary import Vocabulary
from hybridnorm.decisions import choose, decide, favouring_terms, with_benefit_of_doubt
from hybridnorm.model.bigrams import EDGE
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.overrides import Overrides
from hybridnorm.ranking.analysis import Analysis
from hybridnorm.ranking.lookup import Analyses
from hybridnorm.ranking.ranker import Context, Question, Ranker
from hybridnorm.ranking.word import Word, WordCache
from hybridnorm.text.changes import Change
from hybridnorm.text.patterns import is_camel_case
from hybridnorm.text.spelling import substituted
from hybridnorm.text.tokens import Message, fold, is_word

THRESHOLD = 0.5
# The confidence of a change that is not weighed; docs/accuracy.md sets it beside the dev files.
SAFE = 0.98
# Log odds of staying that spare the ranker over half its French questions, and lose 0.3% of edits.
_FITS = 4


class Cascade:
    def __init__(
        self,
        analyses: Analyses,
        ranker: Ranker,
        vocabulary: Vocabulary | None = None,
        remembered: int = 45_000,
    ) -> None:
        self.model, self.analyses, self.ranker = analyses.model, analyses, ranker
        self._rules, self.vocabulary = self.model.rules, vocabulary
        self.words = WordCache(self._read, remembered)
        self._analyse_phrase = lru_cache(maxsize=2_000)(analyses.of)

    def run(
        self, messages: Sequence[Message], overrides: Overrides | None, threshold: float
    ) -> list[list[Change]]:
        """For each message, what to do with each run of tokens that needs anything, in order."""
        found = [self.look_up(message, overrides) for message in messages]
        answers = self.ranker.weigh([question for _, questions in found for question in questions])
        results = []
        for message, (changes, questions) in zip(messages, found, strict=True):
            if questions:
                own = [next(answers) for _ in questions]
                if self.vocabulary:
                    terms = self.vocabulary.spellings
                    own = [
                        favouring_terms(*pair, terms) for pair in zip(questions, own, strict=True)
                    ]
                is_noisy = any(change.text for change in changes)
                own = with_benefit_of_doubt(questions, own, is_noisy, self.model)
                for question, chances in zip(questions, own, strict=True):
                    changes += decide(question, chances, self.model, threshold)
            results.append(choose(message, changes, self.model, threshold) if changes else changes)
        return results

    def look_up(
        self, message: Message, overrides: Overrides | None = None
    ) -> tuple[list[Change], list[Question]]:
        """What the stages settle, and what they leave for the ranker."""
        words = list(map(self.words.__getitem__, message.tokens))
        changes = overrides.find(message) if overrides else []
        context = Context(message, words)
        questions: list[Question] = []
        settled = {i for c in changes for i in range(c.first, c.stop)} if changes else set()
        for i, word in enumerate(words):
            if not word.is_notable or i in settled:
                continue
            may_start_phrase = i + 1 < len(words) and words[i + 1].head in word.followers
            if may_start_phrase and (change := self._phrase(context, i, questions)):
                changes.append(change)
                settled.update(range(i, change.stop))
            elif word.replacement:
                changes.append(Change(i, i + 1, word.replacement, word.stage, SAFE))
            elif word.is_open:
                questions += self._questions(context, i)
        return changes, questions

    # Stage 1 looks at several tokens, and so runs for every message.

    def _phrase(self, context: Context, i: int, questions: list[Question]) -> Change | None:
        """The longest phrase that settles its tokens. Those that need weighing become questions."""
        message, keys = context.message, context.message.keys
        for stop, phrase, rule in self._rules.phrases.matches(keys, message.gaps, i, shortest=2):
            if rule.use == "keep":
                return Change(i, stop, "", "phrase", SAFE)
            if rule.use == "safe" and message.tokens[i:stop] == keys[i:stop]:
                return Change(i, stop, rule.readings[0], "phrase", SAFE)
            if (analysis := self._analyse_phrase(phrase)).readings:
                questions.append(Question(context, i, stop, analysis))
        return None

    # Stages 2 to 4 depend on the token alone, so their answer is remembered.

    def _read(self, token: str) -> Word:
        key = fold(token)
        return self._direct(token, key) or self._dictionary(token, key) or self._suggest(token, key)

    def _direct(self, token: str, key: str) -> Word | None:
        """A form that the rules list, or whose characters are plainly mistyped."""
        if not (key.isascii() and key.isalpha()):
            repaired = substituted(key, self.model.language.repairs)
            if repaired != key:
                word = self.words[repaired]
                text = word.replacement or word.analysis.sure_reading()
                text = text or self.model.lexicon.cased(repaired)
                return Word(token, key, self.analyses.as_read(text), self.model, text)
        rule = self._rules.direct.get(key)
        if rule is None or rule.use == "learned" or not is_word(token):
            return None
        if rule.use == "keep":
            return Word(token, key, self.analyses.as_typed(key), self.model)
        # With a capital, even a safe form may be a name or a keyword.
        if rule.use == "safe" and token == token.lower():
            text = rule.readings[0]
            return Word(token, key, self.analyses.as_read(text), self.model, text)
        return Word(token, key, self.analyses.of(key), self.model)

    def _dictionary(self, token: str, key: str) -> Word | None:
        """A standard word stays, and so does whatever is not a word."""
        if number := self.analyses.plain.get(key):
            return Word(token, key, Analysis(number, number), self.model)
        is_term = self.vocabulary is not None and key in self.vocabulary.spellings
        if is_term or key in self._rules.words or not is_word(token) or is_camel_case(token):
            return Word(token, key, self.analyses.as_typed(key), self.model)
        return None

    def _suggest(self, token: str, key: str) -> Word:
        """The readings that SymSpell, the other sources and the user's vocabulary propose."""
        terms = self.vocabulary.near(key) if self.vocabulary else {}
        if token == key and not terms and (text := self.analyses.sure_correction(key)):
            return Word(token, key, self.analyses.as_read(text), self.model, text, "suggestion")
        return Word(token, key, self.analyses.of_token(token, key, terms), self.model)

    def _questions(self, context: Context, i: int) -> list[Question]:
        """About an open word, and about joining it to a neighbour if it was broken apart."""
        message, words = context.message, context.words
        analysis, known = words[i].analysis, self.model.lexicon.targets
        if analysis.standard == STANDARD and self._fits(words, i):
            return []
        questions = [Question(context, i, i + 1, analysis)] if analysis.readings else []
        for first in range(max(i - 1, 0), min(i + 1, len(words) - 1)):
            left, right = words[first].key, words[first + 1].key
            if left + right in known and message.gaps[first + 1] == " ":
                joined = self._analyse_phrase(f"{left} {right}")
                if joined.readings:
                    questions.append(Question(context, first, first + 2, joined))
        return questions

    def _fits(self, words: list[Word], i: int) -> bool:
        """Whether a word that seldom changes goes so well with its neighbours that it stays."""
        analysis = words[i].analysis
        if analysis.change >= 0.5 or not self.model.has_rules:
            return False
        before = words[i - 1].analysis.last if i else EDGE
        after = words[i + 1].analysis.first if i + 1 < len(words) else EDGE
        affinity = self.model.bigrams.affinity
        odds = (1 - analysis.change) / (analysis.change + 0.005)
        return log(odds) + affinity(before, analysis.first) + affinity(analysis.last, after) > _FITS
