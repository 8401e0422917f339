"""A model folder, opened: what the cascade looks things up in."""

from collections.abc import Container
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from hybridnorm.languages import language_of
from hybridnorm.ranking.analysis import UNSEEN, Analysis, Analyst, Habits
from hybridnorm.ranking.context import Ranker
from hybridnorm.ranking.ngrams import Ngrams
from hybridnorm.store.database import Reader
from hybridnorm.store.folder import Arrays, read_arrays, read_json
from hybridnorm.store.lexicon import Lexicon
from hybridnorm.store.phrases import PhraseIndex
from hybridnorm.store.rules import Rules
from hybridnorm.text.prose import Prose
from hybridnorm.text.tokens import Tokenizer
from hybridnorm.words import Words


class Model:
    """Read-only, and shared by every Normalizer of a process. Parts load when first needed."""

    def __init__(self, lang: str, folder: Path, compiled: Path, rules: Rules) -> None:
        self.language, self.folder, self.rules = language_of(lang), folder, rules
        self.compiled = compiled
        self.lexicon = Lexicon(compiled / "lexicon.sqlite", self.language)
        self.phrase = lru_cache(maxsize=5_000)(self.analyse)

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
        return [key for (key,) in self._analyses.execute("SELECT key FROM phrases")]

    @cached_property
    def words(self) -> Words:
        return Words(self.language, self.rules, self.phrases, self.analyse)

    @cached_property
    def merges(self) -> Container[str]:
        """The words that two tokens may be the halves of."""
        return self.lexicon.targets if self.language.spaced else ()

    @cached_property
    def ngrams(self) -> Ngrams:
        return Ngrams(self._mapped("ngrams"))

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self._mapped("ranker"), self.ngrams)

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
    def _analyses(self) -> Reader:
        return Reader(self.compiled / "analyses.sqlite")

    def _mapped(self, name: str) -> Arrays:
        paths = self.compiled.glob(f"{name}.*.npy")
        return {p.name.split(".")[1]: np.asarray(np.load(p, mmap_mode="r")) for p in paths}

    def analyse(self, key: str, guess: bool = True) -> Analysis:
        """The compiled analysis of a word, unless it has none or its rules have since changed.

        Without `guess`, a word that nothing knows is not looked into.
        """
        row = self._analyses.execute("SELECT * FROM analyses WHERE key = ?", (key,)).fetchone()
        if row is None or row[1] != "\n".join(self.rules.context.get(key, ())):
            return self.analyst.analyse(key) if guess or self.analyst.knows(key) else UNSEEN
        _, _, first, last, change, unknown, foreign, readings, rows = row
        return Analysis(first, last, change, unknown, foreign, readings.splitlines(), rows)
