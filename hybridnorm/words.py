"""The cascade's view of a token, worked out once and remembered."""

import re
from collections.abc import Callable
from typing import NamedTuple

from hybridnorm.languages import Language
from hybridnorm.ranking.analysis import Analysis
from hybridnorm.ranking.ngrams import SPECIAL, ngram_form
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.store.rules import Rules
from hybridnorm.text.tokens import LONGEST_WORD, fold, is_word

# About 15 MB when full. Past it the cache starts again, which costs less than tracking use.
_REMEMBERED = 40_000


class Word(NamedTuple):
    key: str
    analysis: Analysis
    # Whether it may need changing on its own; false for most words of most messages.
    open: bool = False
    # Whether a phrase of ours starts with it.
    starts_phrase: bool = False
    # Its one safe reading, "" if it must stay, None if it has no direct entry.
    direct: str | None = None


class Words(dict[str, Word]):
    """Maps a token as typed, or the key of a phrase, to its Word."""

    def __init__(
        self, language: Language, rules: Rules, phrases: PhraseIndex, analyse: Callable
    ) -> None:
        """`analyse` is `Model.analyse`."""
        self._language, self._rules, self._phrases = language, rules, phrases
        self._analyse = analyse

    def __missing__(self, token: str) -> Word:
        if len(self) >= _REMEMBERED:
            self.clear()
        word = self._look_up(token)
        # Links and the like seldom recur, and would make the cache's size unbounded.
        if len(token) <= LONGEST_WORD:
            self[token] = word
        return word

    def _look_up(self, token: str) -> Word:
        key = fold(token)
        starts_phrase = self._phrases.opens(key)
        if not is_word(token):
            number = SPECIAL.index(ngram_form(key if not is_word(key) else "<"))
            return Word(key, Analysis(number, number), False, starts_phrase)
        direct = self._direct(key)
        if direct == self._language.detached != "":
            return Word(key, self._analyse(direct)._replace(readings=()), True, False, direct)
        if direct:
            # Its neighbours see the reading, and count it as a sure sign of a noisy message.
            parts = fold(direct).split()
            first, last = self._analyse(parts[0]).first, self._analyse(parts[-1]).last
            analysis = Analysis(first, last, 1.0)
        else:
            analysis = self._analyse(key, token == key or token == token.lower())
            if direct == "":
                analysis = Analysis(analysis.first, analysis.last)
        is_open = bool(direct or analysis.readings or analysis.unknown)
        return Word(key, analysis, is_open, starts_phrase, direct)

    def _direct(self, key: str) -> str | None:
        rules, repair = self._rules, self._language.repair
        if not key.strip(self._language.detached or " "):
            return key[0]
        if key in rules.fixed:
            return rules.fixed[key] if key not in rules.context or rules.fixed[key] else None
        if repair and key[0].isdigit() and (repaired := re.sub(*repair, key)) != key:
            return repaired
        return "" if key in rules.words and key not in rules.context else None
