"""Getting a word's analysis by the cheapest way that gives it."""

from collections.abc import Callable, Mapping

from hybridnorm.candidates.neighbours import listed
from hybridnorm.candidates.search import symspell
from hybridnorm.model import Model
from hybridnorm.model.bigrams import SPECIAL, bigram_form
from hybridnorm.model.lexicon import STANDARD, UNKNOWN
from hybridnorm.ranking.analysis import Analyser, Analysis, settled
from hybridnorm.ranking.stored import StoredAnalyses
from hybridnorm.text.spelling import unstretched
from hybridnorm.text.tokens import fold

# An unknown word with capitals is an acronym up to the first length, and may be a misspelling
# that is more than one edit away from the second on.
_ACRONYM, _LONG = 3, 8
# A shorter word may be anyone's code or initials, whatever a list says.
_NO_CODE = 5


class Analyses:
    # A word with a capital is mostly a name, so it needs this prior of changing to be weighed.
    least_change_of_name = 0.1

    def __init__(
        self, model: Model, analyser: Callable[[], Analyser], stored: StoredAnalyses | None = None
    ) -> None:
        """`analyser` is slow to load, and most short runs never call it."""
        self.model, self.analyser, self._stored = model, analyser, stored
        self.plain: Mapping[str, int] = stored.plain if stored else {}

    def of(self, key: str) -> Analysis:
        """The analysis of a folded word or phrase."""
        lexeme = self.model.lexicon.get(key)
        is_ruled = key in self.model.rules.direct
        if lexeme.shortlist == "" and not is_ruled:
            return settled(lexeme, self.model)
        if self._stored and (lexeme.id or is_ruled) and (found := self._stored.get(key)):
            return found
        return self.analyser().analyse(key)

    def sure_correction(self, key: str) -> str:
        """The one reading of a listed misspelling that is no name, code or foreign word, or ""."""
        lexeme = self.model.lexicon.get(key)
        text = lexeme.shortlist
        # Words that run together may be an identifier.
        if not text or " " in text or lexeme.standard or lexeme.foreign or len(key) < _NO_CODE:
            return ""
        is_sure = self.model.has_rules and listed(lexeme.neighbours) == [text]
        return self.model.lexicon.cased(text) if is_sure else ""

    def of_token(self, token: str, key: str, terms: Mapping[str, str]) -> Analysis:
        """The same for a word as it was typed, and with the user's terms that are near it."""
        lexeme = self.model.lexicon.get(key)
        if terms and lexeme.standard != STANDARD and self.analyser().is_open(key):
            return self.analyser().analyse(key, terms)
        if token == token.lower():
            return self.of(key)
        if lexeme.shortlist is None and not self._may_be_misspelt(token, key):
            return settled(lexeme, self.model)
        analysis = self.of(key)
        if analysis.standard != STANDARD and analysis.change < self.least_change_of_name:
            return settled(lexeme, self.model)
        return analysis

    def _may_be_misspelt(self, token: str, key: str) -> bool:
        """A cheap test that spares most unknown names the search."""
        if not self.model.has_rules or not key.isalpha() or unstretched(key)[0] != key:
            return True
        if len(key) <= _ACRONYM:
            return False
        return len(key) >= _LONG or token.isupper() or bool(symspell(key, self.model.lexicon, 1))

    def as_typed(self, key: str) -> Analysis:
        """The analysis of a token that stays, which is there for its neighbours to see."""
        form = bigram_form(key)
        if form in SPECIAL:
            return Analysis(SPECIAL.index(form), SPECIAL.index(form))
        lexeme = self.model.lexicon.get(key)
        return Analysis(*settled(lexeme, self.model)[:2], lexeme.standard)

    def as_read(self, reading: str) -> Analysis:
        """The analysis of a token that surely changes: its neighbours see the reading."""
        words = fold(reading).split()
        first, last = (self.plain.get(w) or self.as_typed(w).first for w in (words[0], words[-1]))
        return Analysis(first, last, UNKNOWN, change=1.0)
