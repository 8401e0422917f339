"""The cascade's view of a token, worked out once and remembered."""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from hybridnorm.languages import Language
from hybridnorm.ranking.analysis import Analysis, settled
from hybridnorm.ranking.ngrams import SPECIAL, ngram_form
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.store.rules import Rules
from hybridnorm.text.tokens import LONGEST_WORD, fold, is_word

# When the cache is full it keeps the tokens that it met first, which are mostly the common ones.
# That costs less than tracking use.
_REMEMBERED, _KEPT = 36_000, 24_000
_SYMBOLS = {form: settled(number) for number, form in enumerate(SPECIAL)}


class Word(NamedTuple):
    key: str
    analysis: Analysis
    # Whether it may need changing on its own; false for most words of most messages.
    open: bool
    # How it starts, and how the tokens start that follow it in a phrase of ours.
    head: str
    followers: Container[str]
    # Its one safe reading, "" if it must stay, None if it has no direct entry.
    direct: str | None


class Words(dict[str, Word]):
    """Maps a token as typed to its Word."""

    def __init__(
        self, language: Language, rules: Rules, phrases: PhraseIndex, analyse: Callable
    ) -> None:
        """`analyse` is `Model.analyse`."""
        self._language, self._rules, self._phrases = language, rules, phrases
        self._analyse = analyse

    def __missing__(self, token: str) -> Word:
        key, direct = fold(token), None
        if not is_word(token):
            analysis = _SYMBOLS.get(ngram_form(key), _SYMBOLS["<symbol>"])
        elif (direct := self._direct(key)) is None:
            analysis = self._analyse(key, token == key or token == token.lower())
        else:
            # Its neighbours see the reading, and count it as a sure sign of a noisy message.
            parts = fold(direct or key).split()
            first, last = self._analyse(parts[0]).first, self._analyse(parts[-1]).last
            analysis = Analysis(first, last, float(direct != ""))
        is_open = bool(direct or analysis.readings or analysis.unknown)
        phrases = self._phrases
        fields = key, analysis, is_open, phrases.head(key), phrases.followers(key), direct
        word = tuple.__new__(Word, fields)
        if len(self) >= _REMEMBERED:
            for rare in list(self)[_KEPT:]:
                self.pop(rare, None)
        # Links and handles seldom recur, and would make the cache's size unbounded.
        if len(token) <= LONGEST_WORD and token[0] != "@":
            self[token] = word
        return word

    def _direct(self, key: str) -> str | None:
        rules, language = self._rules, self._language
        if key in rules.fixed:
            return rules.fixed[key] if key not in rules.context or rules.fixed[key] else None
        if key[0] == language.detached and not key.strip(key[0]):
            return key[0] if len(key) > 1 else ""
        if language.repair and key[0].isdigit() and (new := re.sub(*language.repair, key)) != key:
            return new
        return "" if key in rules.words and key not in rules.context else None
