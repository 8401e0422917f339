"""The cascade: phrase, direct mapping, dictionary, suggestion. The ranker settles the rest."""

from collections.abc import Callable
from functools import lru_cache
from html import unescape

import numpy as np

from hybridnorm.engine import words as rows
from hybridnorm.engine.analysis import Analyser, Analysis, as_read, as_typed, settled
from hybridnorm.engine.candidates import joins, neighbours
from hybridnorm.engine.gates import Gates, fits
from hybridnorm.engine.ranker import Context, Question, Ranker
from hybridnorm.engine.table import WordTable
from hybridnorm.engine.terms import Vocabulary
from hybridnorm.engine.words import CONFUSABLE, DIRECT, LABEL, LISTED, OPEN, STAYS, Word
from hybridnorm.model import Model
from hybridnorm.model.index import RowIndex
from hybridnorm.model.lexicon import STANDARD, Lexeme
from hybridnorm.text.changes import Change
from hybridnorm.text.patterns import is_camel_case
from hybridnorm.text.phrases import head
from hybridnorm.text.spelling import substituted, unstretched
from hybridnorm.text.tokens import Message, fold, is_speaker, is_word

# The confidence of a change that is not weighed; docs/accuracy.md sets it beside the dev files.
SAFE = 0.98
# A shorter word may be anyone's code or initials, whatever a list says.
_NO_CODE = 5
_STAGES = {DIRECT: "direct", LISTED: "suggestion"}
# The roles of a word that may be a piece of one that was broken apart (wait ing), unless the
# rules list it.
_PIECES = (LISTED, OPEN)


class Cascade:
    def __init__(
        self,
        model: Model,
        analyser: Callable[[], Analyser],
        ranker: Ranker,
        gates: Gates,
        compiled: RowIndex | None = None,
        vocabulary: Vocabulary | None = None,
    ) -> None:
        """`analyser` is slow to load, and most short runs never call it. `compiled` holds what
        `read` gives for the known forms."""
        self.model, self.analyser, self.ranker, self.gates = model, analyser, ranker, gates
        self.compiled, self.vocabulary, self._rules = compiled, vocabulary, model.rules
        self.words = WordTable(self._look_up_token)
        self.phrase_word = lru_cache(maxsize=2_000)(self._read_phrase)

    def look_up(self, message: Message, changes: list[Change]) -> list[Question]:
        """Add what the stages settle to the user's own changes, and give the rest as questions."""
        words = list(map(self.words.__getitem__, message.tokens))
        context = _spoken(message, words, 0) if "\n" in message.text else Context(message, 0, words)
        followers, spaced = self._rules.phrases.followers, self.model.language.spaced
        questions: list[Question] = []
        taken = {i for c in changes for i in range(c.first, c.stop)} if changes else set()
        for i, word in enumerate(words):
            if not word.is_notable:
                continue
            role = word.role
            if role == LABEL:
                context = _spoken(message, words, i + 1)
            if i in taken:
                continue
            if word.key in followers and i + 1 < len(words):
                may_start = head(words[i + 1].key, spaced) in followers[word.key]
                if may_start and (change := self._phrase(context, i, questions)):
                    changes.append(change)
                    taken.update(range(i, change.stop))
                    continue
            if role == CONFUSABLE:
                if not fits(word, *context.neighbours(i), self.model.bigrams):
                    questions.append(Question(context, i, i + 1, word))
            elif role in _STAGES:
                changes.append(Change(i, i + 1, word.replacement, _STAGES[role], SAFE))
            elif role == OPEN and word.readings:
                questions.append(Question(context, i, i + 1, word))
            if role in _PIECES and word.key not in self._rules.direct:
                self._ask_about_joins(context, i, questions)
        if self.vocabulary:
            questions += self._split_terms(message, words, taken)
        return questions

    def _ask_about_joins(self, context: Context, i: int, questions: list[Question]) -> None:
        message, start, words = context
        n = i - start
        # An open word before this one has already asked about the two.
        before = words[n - 1]
        is_asked = not n or (before.role in _PIECES and before.key not in self._rules.direct)
        for left in range(n if is_asked else n - 1, min(n + 1, len(words) - 1)):
            pair = words[left].key, words[left + 1].key
            if joins.joined(*pair, self.model) and message.gaps[start + left + 1] == " ":
                word = self.phrase_word(" ".join(pair))
                if word.readings:
                    questions.append(Question(context, start + left, start + left + 2, word))

    def _split_terms(self, message: Message, words: list[Word], taken: set[int]) -> list[Question]:
        """About the user's terms that may have been typed in pieces: pay pal."""
        assert self.vocabulary
        questions = []
        for first, stop, phrase in self.vocabulary.in_pieces(message):
            if taken.isdisjoint(range(first, stop)):
                start = max((i + 1 for i in range(first) if words[i].role == LABEL), default=0)
                context = _spoken(message, words, start)
                questions.append(Question(context, first, stop, self.phrase_word(phrase)))
        return questions

    # Stage 1 looks at several tokens, and so runs for every message.

    def _phrase(self, context: Context, i: int, questions: list[Question]) -> Change | None:
        """The longest phrase that settles its tokens. Those that need weighing become questions."""
        message, keys = context.message, context.message.keys
        for stop, phrase, rule in self._rules.phrases.matches(keys, message.gaps, i, shortest=2):
            if rule.use == "keep":
                return Change(i, stop, "", "phrase", SAFE)
            if rule.use == "safe" and message.tokens[i:stop] == keys[i:stop]:
                return Change(i, stop, rule.readings[0], "phrase", SAFE)
            is_inside = context.start <= i and stop <= context.start + len(context.words)
            if is_inside and (word := self.phrase_word(phrase)).readings:
                questions.append(Question(context, i, stop, word))
        return None

    def _read_phrase(self, phrase: str) -> Word:
        terms = self.vocabulary.spelt_alike(phrase) if self.vocabulary else {}
        return self.word(phrase, self.analyser().analyse(phrase, terms))

    # Stages 2 to 4 depend on the token alone, so their answer is a row of the table.

    def _look_up_token(self, token: str) -> Word:
        key = fold(token)
        if self.vocabulary and (word := self._term(key, self.vocabulary)):
            pass
        elif self.compiled and (row := self.compiled.get(key)):
            word = rows.from_bytes(key, row)
        else:
            word = self.read(token, key)
        return word if token == key else self._with_capitals(word, token)

    def read(self, token: str, key: str) -> Word:
        return self._direct(key) or self._dictionary(token, key) or self._suggest(token, key)

    def _direct(self, key: str) -> Word | None:
        """A form that the rules list, or whose characters are plainly mistyped."""
        if not (key.isascii() and key.isalpha()):
            repaired = substituted(key, self.model.language.repairs)
            if repaired != key:
                text = self.words[repaired].replacement
                text = text or self.analyser().analyse(repaired).sure_reading()
                text = text or self.model.lexicon.cased(repaired)
                return self.word(key, as_read(text, self.model), DIRECT, text)
        rule = self._rules.direct.get(key)
        if rule is None or rule.use == "learned" or not is_word(key):
            return None
        if rule.use == "keep":
            return self.word(key, as_typed(key, self.model))
        analysis = self.analyser().analyse(key)
        if rule.use == "safe":
            text = rule.readings[0]
            return self.word(key, as_read(text, self.model, analysis), DIRECT, text)
        return self.word(key, analysis)

    def _dictionary(self, token: str, key: str) -> Word | None:
        """A word with no other reading stays, and so does whatever is not a word."""
        if not is_word(key):
            # Its neighbours see don&#39;t as the word that it is.
            seen = as_typed(unescape(key).strip() or key, self.model)
            return self.word(key, seen, LABEL if is_speaker(token) else STAYS)
        if key in self._rules.confusions:
            return None
        if key in self._rules.words:
            return self.word(key, as_typed(key, self.model))
        lexeme = self.model.lexicon.get(key)
        return self.word(key, settled(lexeme, self.model)) if lexeme.shortlist == "" else None

    def _suggest(self, token: str, key: str) -> Word:
        """The readings that SymSpell and the other sources propose."""
        lexicon = self.model.lexicon
        lexeme = lexicon.get(key)
        if text := self._listed(lexeme) or self._stretched_slang(key):
            # With a capital it may be a name, and only then are its readings weighed.
            analysis = None if token == key else self.analyser().analyse(key)
            return self.word(key, as_read(text, self.model, analysis), LISTED, text)
        if lexeme.shortlist is None and not self.gates.is_worth_a_search(token, key, lexicon):
            return self.word(key, settled(lexeme, self.model))
        return self.word(key, self.analyser().analyse(key))

    def _listed(self, lexeme: Lexeme) -> str:
        """The one reading of a listed misspelling that is no name, code or foreign word, or ""."""
        text = lexeme.shortlist
        # Words that run together may be an identifier.
        if not text or " " in text or lexeme.standard or lexeme.foreign:
            return ""
        is_sure = len(lexeme.word) >= _NO_CODE and neighbours.listed(lexeme.neighbours) == [text]
        return self.model.lexicon.cased(text) if is_sure and self.model.has_rules else ""

    def _stretched_slang(self, key: str) -> str:
        """A word of ours with a double letter is not the word that it would be with one: yeet."""
        double, *single = unstretched(key)
        return (
            double if single and double != key and self._rules.words.get(double) == double else ""
        )

    def _term(self, key: str, vocabulary: Vocabulary) -> Word | None:
        """One of the user's terms, or a word that may have been typed for one."""
        if key in self._rules.direct or not is_word(key):
            return None
        if key in vocabulary.spellings:
            return self.word(key, as_typed(key, self.model), STAYS)
        terms = vocabulary.near(key)
        # No corpus has counted a term's pairs, so the fit gate cannot judge it.
        return self.word(key, self.analyser().analyse(key, terms), OPEN) if terms else None

    def _with_capitals(self, word: Word, token: str) -> Word:
        """With a capital, even a sure form may be a name. With one inside, it is an identifier."""
        key, _, first, last, role, is_notable, replacement, readings, numbers, rivals = word
        if readings and token != token.lower():
            if is_camel_case(token) and key not in self._rules.direct:
                role, readings = STAYS, ()
            elif role in _STAGES:
                role, replacement = OPEN, ""
        elif role == OPEN and not (readings or word.is_unknown):
            role = STAYS  # a name, and no piece of a word
        record = rows.reshaped(word.record, token)
        return Word(
            key, record, first, last, role, is_notable, replacement, readings, numbers, rivals
        )

    def word(self, key: str, analysis: Analysis, role: int | None = None, text: str = "") -> Word:
        """The row for an analysis. `text` is the one sure reading of a role that has one."""
        if role is None:
            role = self._role(key, analysis)
        numbers = b""
        if analysis.readings:
            readings = np.zeros(len(analysis.readings), self.ranker.reading_type)
            readings["ends"], readings["share"] = analysis.ends, self.ranker.shares(analysis)
            if role == CONFUSABLE:
                readings["bar"] = self.gates.bars(analysis, self.model.bigrams)
            numbers = readings.tobytes()
        return rows.new_word(key, analysis, numbers, role, text, self.model)

    def _role(self, key: str, analysis: Analysis) -> int:
        if analysis.standard != STANDARD or analysis.unknown:
            return OPEN
        if key in self.model.language.loose_affixes:
            return OPEN
        if not analysis.readings:
            return STAYS
        return CONFUSABLE if analysis.change < 0.5 else OPEN


def _spoken(message: Message, words: list[Word], start: int) -> Context:
    """The words from here up to the next label."""
    stop = start
    while stop < len(words) and words[stop].role != LABEL:
        stop += 1
    return Context(message, start, words[start:stop])
