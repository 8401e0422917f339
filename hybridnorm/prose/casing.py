"""Capitals: those that names and sentences lack, and those that are only shouting or play."""

import re
from collections.abc import Iterator, Sequence

from hybridnorm.model import Model
from hybridnorm.model.lexicon import Lexeme
from hybridnorm.prose.tagger import (
    ALWAYS,
    MOSTLY,
    NEVER,
    OFTEN,
    SELDOM,
    UNCOUNTED,
    KnownWord,
    Tagger,
    Tags,
)
from hybridnorm.text.edits import Edit
from hybridnorm.text.tokens import Message, capitalised, fold, is_word

# The stage of a sentence's first capital, while the edits are worked out.
OPENING = "opening"
# The chance that overrules a careful writer, for a word that always has a capital.
_SURE = 0.9
# Ten times a Zipf frequency.
_COMMON = 45
# Capitals on an unknown word this short, or on a lone one, may be an acronym or a keyword (STOP).
_LONGEST_ACRONYM = 4
_SCRAMBLED = re.compile(r".*[a-z][A-Z].*[a-z][A-Z].*|[A-Z]{2}[a-z]{2,}|[a-z][A-Z]{3,}")
_STOP_AND_NUMBER = re.compile(r"\. ?\d")
# Not the quotes, emoji and tags that may stand before a sentence's first word.
_CONTENT = re.compile(r"[^\W_]|[,;:]\Z|[@#$£€%/\\`{_\u2068-].")


class Casing:
    def __init__(self, model: Model, tagger: Tagger) -> None:
        self._model, self._tagger = model, tagger
        self._lazy = {word.lower() for word in model.language.capital_words}

    def entry(self, key: str) -> KnownWord:
        """The tagger's entry for a word, with what the model's lists add."""
        entry, listed = self._tagger.entry(key), self._model.rules.words.get(key)
        if entry.grade != UNCOUNTED:
            return entry._replace(spelling=listed) if listed and listed != key else entry
        # A name keeps its capital before an ending that any word may take: London's.
        stem = key.rpartition("'")[0]
        if stem and "'" not in stem and key.endswith(self._model.language.contractions):
            entry = self.entry(stem)
            return KnownWord(entry.spelling + key[len(stem) :], entry.grade)
        lexeme = self._model.lexicon.get(key) if is_word(key) else Lexeme(key)
        if (spelling := listed or lexeme.cased or key) != key:
            return KnownWord(spelling, ALWAYS)
        # This is how shouting is told in a language without a tagger.
        return KnownWord(key, NEVER) if lexeme.zipf >= _COMMON and not lexeme.capitals else entry

    def is_ordinary(self, word: str) -> bool:
        return self.entry(fold(word)).grade in (NEVER, SELDOM)

    def is_name(self, word: str) -> bool:
        """Whether a word is usually written as a name, or is unknown and typed as one."""
        spelling, grade, _ = self.entry(fold(word))
        return word.istitle() if grade == UNCOUNTED else grade >= MOSTLY and spelling.istitle()

    def lacks_capital(self, token: str) -> bool:
        return token.replace("’", "'").partition("'")[0] in self._lazy

    def usual(self, word: str) -> str:
        """A word as it is written when nothing is known of its neighbours."""
        entry = self.entry(fold(word))
        return entry.spelling if entry.grade >= MOSTLY else word.lower()

    def recase(
        self, message: Message, sentence: range, tags: Tags, opens: bool, careful: bool
    ) -> Iterator[Edit]:
        tokens = message.tokens
        words = [i for i in sentence if _is_plain_word(tokens[i])]
        shouted = self._shouted(tokens, words, careful)
        opening = next((i for i in sentence if opens and _CONTENT.match(tokens[i])), None)
        for i in words:
            token, (spelling, grade, _), chance = tokens[i], tags[i].entry, tags[i].capital
            start, end = message.span(i, i + 1)
            # The tagger never saw the true case of a sentence's first word.
            if i == opening or self.lacks_capital(token.lower()):
                chance = float(grade >= MOSTLY)
            text, confidence = token, 1.0
            if i in shouted and not _may_be_acronym(token, tags[i].entry):
                text, confidence = token.lower(), 1 - chance
            # A stop before a number marks an abbreviation (ca. 1600), and an acronym has none.
            is_abbreviation = spelling.isupper() and _STOP_AND_NUMBER.match(message.text, end)
            least = _least_chance(grade)
            if careful and token.islower():
                least = _SURE if self._model.lexicon.get(tags[i].key).cased else 1
            if text.islower() and chance > least and not (spelling.islower() or is_abbreviation):
                text, confidence = spelling.replace("'", "’") if "’" in token else spelling, chance
            if i == opening and text.islower():
                text, confidence = capitalised(text), 1.0
            if text != token:
                stage = OPENING if i == opening else "prose"
                yield Edit(start, end, token, text, stage, round(confidence, 3))

    def _shouted(self, tokens: Sequence[str], words: list[int], careful: bool) -> set[int]:
        """The words of a sentence whose capitals are no part of their spelling."""
        runs: list[list[int]] = [[]]
        for i in words:
            if tokens[i].islower() or tokens[i][1:].islower():
                runs.append([])
            else:
                runs[-1].append(i)
        loud, quiet_words = [i for run in runs for i in run], len(runs) - 1
        shouted: set[int] = set()
        # A few quiet words do not break up a shouted sentence.
        for run in [loud] if len(loud) >= 2 * quiet_words else runs:
            ordinary = [i for i in run if len(tokens[i]) > 1 and self.is_ordinary(tokens[i])]
            if len(ordinary) > 1 or (
                not quiet_words and any(tokens[i].isupper() for i in ordinary)
            ):
                shouted.update(run)
            for i in ordinary:
                is_stressed = tokens[i].isupper() and len(tokens[i]) > _LONGEST_ACRONYM
                if (is_stressed and not careful) or _SCRAMBLED.fullmatch(tokens[i]):
                    shouted.add(i)
        return shouted


def _least_chance(grade: int) -> float:
    """The chance above which a word gets its capital. Chosen with benchmarks/prose.py."""
    # Casual writers leave many capitals out, so the tagger is too shy of names.
    return 0.5 if grade >= MOSTLY else 1 if grade == NEVER else 0.8


def _is_plain_word(token: str) -> bool:
    """False for marks, links and the like, for codes such as B4, and for scripts without case."""
    return is_word(token) and token.lower().islower() and not any(map(str.isdigit, token))


def _may_be_acronym(token: str, entry: KnownWord) -> bool:
    """Whether a word amid shouting may be an acronym, or a brand that nobody counted."""
    if entry.grade == UNCOUNTED:
        return not token.isupper() or len(token) <= _LONGEST_ACRONYM
    return token == entry.spelling and len(token) > 1 and entry.grade >= OFTEN
