"""A model folder, opened: what the cascade looks things up in."""

import zlib
from collections.abc import Container, Iterable
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from hybridnorm.errors import UserError
from hybridnorm.glosses import GLOSSES, Glossary
from hybridnorm.languages import language_of
from hybridnorm.paths import RULES
from hybridnorm.prose.style import Prose
from hybridnorm.ranking.analysis import UNSEEN, Analysis, Analyst, Habits, settled
from hybridnorm.ranking.context import Ranker
from hybridnorm.ranking.network import WEIGHTS
from hybridnorm.ranking.ngrams import TABLES, Ngrams
from hybridnorm.store.database import Reader
from hybridnorm.store.folder import Arrays, read_arrays, read_json
from hybridnorm.store.lexicon import Lexicon
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.store.rules import Rules
from hybridnorm.text.tokens import Tokenizer
from hybridnorm.words import Words


class Model:
    """Read-only, and shared by every Normalizer of a process. Parts load when first needed."""

    def __init__(self, lang: str, folder: Path, compiled: Path, rules: Rules) -> None:
        self.language, self.folder, self.rules = language_of(lang), folder, rules
        self.compiled = compiled
        self.lexicon = Lexicon(compiled / "lexicon.sqlite", self.language)
        self.phrase = lru_cache(maxsize=2_000)(self.analyse)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        if self.language.spaced:
            return Tokenizer(self.language)
        from hybridnorm.text.segment import LISTED_ZIPF, Segmenter

        words = read_json(self.folder, "segments")
        for key in (*self.rules.fixed, *self.rules.context, *self.rules.words):
            words.setdefault(key, LISTED_ZIPF)
        return Tokenizer(self.language, Segmenter(words, self.language))

    @cached_property
    def phrases(self) -> PhraseIndex:
        keys = {*self.rules.fixed, *self.rules.context, *self._learned_phrases()}
        spaced = self.language.spaced
        return PhraseIndex((key for key in keys if not (spaced and key.isalnum())), spaced)

    def _learned_phrases(self) -> list[str]:
        return self._analyses.lines("phrases")

    @cached_property
    def _settled(self) -> dict[str, int]:
        """The n-gram numbers of the standard words, which are too many to query one by one."""
        words = self._analyses.lines("settled")
        return dict(zip(words, range(len(words)), strict=True))

    @cached_property
    def words(self) -> Words:
        return Words(self.language, self.rules, self.phrases, self.analyse)

    @cached_property
    def merges(self) -> Container[str]:
        """The words that two tokens may be the halves of."""
        return self.lexicon.targets if self.language.spaced else ()

    @cached_property
    def ngrams(self) -> Ngrams:
        return Ngrams(self._mapped("ngrams", TABLES))

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self._mapped("ranker", WEIGHTS), self.ngrams)

    @cached_property
    def analyst(self) -> Analyst:
        habits = Habits(**read_json(self.folder, "habits"))
        prior = {k: v.astype(np.float32) for k, v in read_arrays(self.folder, "prior").items()}
        return Analyst(self.lexicon, self.ngrams, self.rules, habits, prior)

    @cached_property
    def prose(self) -> Prose:
        rules = self.rules
        return Prose(read_json(self.folder, "usage"), rules.prose, rules.words, self.tokenizer)

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(RULES / self.language.code / GLOSSES, self.tokenizer)

    @cached_property
    def _analyses(self) -> Reader:
        return Reader(self.compiled / "analyses.sqlite")

    def _mapped(self, name: str, keys: Iterable[str]) -> Arrays:
        try:
            return {
                key: np.asarray(np.load(self.compiled / f"{name}.{key}.npy", mmap_mode="r"))
                for key in keys
            }
        except (OSError, ValueError, EOFError) as error:
            raise UserError(f"{self.compiled} is damaged; delete it to have it rebuilt") from error

    def analyse(self, key: str, guess: bool = True) -> Analysis:
        """The compiled analysis of a word, unless it has none or its rules have since changed.

        Without `guess`, a word that nothing knows is not looked into.
        """
        if key in self._settled and key not in self.rules.context:
            return settled(self._settled[key])
        row = self._analyses.execute("SELECT * FROM analyses WHERE key = ?", (key,)).fetchone()
        if row is None or row[1] != "\n".join(self.rules.context.get(key, ())):
            return self.analyst.analyse(key) if guess or self.analyst.knows(key) else UNSEEN
        readings, rows = row[-2].splitlines(), row[-1] and zlib.decompress(row[-1])
        return tuple.__new__(Analysis, (*row[2:-2], readings, rows))
