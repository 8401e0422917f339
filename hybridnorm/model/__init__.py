"""A model folder, opened: the tables that the cascade looks things up in."""

import sys
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hybridnorm.languages import language_of
from hybridnorm.model.arrays import read_mapped
from hybridnorm.model.bigrams import Bigrams
from hybridnorm.model.derived import derive
from hybridnorm.model.folder import Manifest, read_json
from hybridnorm.model.lexicon import Lexicon
from hybridnorm.model.rules import Rules, RuleSource, compile_rules, read_rules, rules_checksum
from hybridnorm.paths import RULES
from hybridnorm.text.segment import LISTED_ZIPF, Segmenter
from hybridnorm.text.tokens import Tokenizer, is_word

# source -> replacement -> (log P(replacement | source), log P(source | replacement))
Rewrites = dict[str, dict[str, tuple[float, float]]]


class Labels(NamedTuple):
    """What was counted from labelled messages."""

    # word or phrase -> label -> count; the label is the word itself where it was kept
    counts: dict[str, dict[str, int]]
    # How many different variants were labelled with each reading.
    normal_forms: dict[str, int]
    rewrites: Rewrites
    # The usual label of words that the labellers changed and that we keep (bro), for `suggest`.
    overruled: dict[str, str]


class Model:
    """Read-only. Opening it compiles whatever is out of date; its parts load when first needed."""

    def __init__(self, folder: Path, manifest: Manifest, announce: bool = False) -> None:
        """`announce` says on standard error when compiling is going to take a while."""
        self.folder, self.manifest, self._announce = folder, manifest, announce
        self.language = language_of(manifest.lang)
        self.has_rules = manifest.has_rules
        sources = [manifest.files[name] for name in ("lexicon.json.xz", "bigrams.npz.xz")]
        self._compiled = derive(folder, "lexicon", sources, self._compile_lexicon)
        self.lexicon = Lexicon(self._compiled, self.language)
        # A shipped model follows rules/, which contributors edit. Any other holds its own copy.
        self._follows_rules = self.has_rules and "rules.json.xz" not in manifest.files
        edition = self._follows_rules and rules_checksum(RULES / manifest.lang)
        # What all that is derived from the rules depends on.
        self.sources = manifest.files, edition
        compiled = derive(folder, "rules", self.sources, self._compile_rules)
        self.rules = Rules(compiled, self.language.spaced)

    def _compile_lexicon(self, compiled: Path) -> None:
        from hybridnorm.model.compiler import compile_lexicon

        if self._announce:
            notice = f"Compiling the {self.language.code} model of hybridnorm, which happens once"
            print(notice, file=sys.stderr)
        compile_lexicon(self.folder, self.language, compiled)

    def _rule_source(self) -> RuleSource:
        if self._follows_rules:
            return read_rules(RULES / self.language.code, self.language.code)
        return read_json(self.folder, "rules") if self.has_rules else {}

    def _compile_rules(self, compiled: Path, source: RuleSource | None = None) -> None:
        spaced = self.language.spaced
        # Without spaces, any word may come cut in pieces.
        phrases = [
            key
            for key in self.labels.counts
            # Only an elision has a last apostrophe in its own token.
            if not (spaced and is_word(key)) or (key[-1] == "'" and not self.language.elisions)
        ]
        compile_rules(source or self._rule_source(), phrases, spaced, compiled)

    def with_entries(self, entries: Sequence[tuple[str, str, str]], scratch: Path) -> "Model":
        """The model as it would be with more rows in its rules, compiled in an empty folder."""
        source = self._rule_source()
        self._compile_rules(scratch, source | {"entries": [*entries, *source["entries"]]})
        trial = copy(self)
        trial.rules = Rules(scratch, self.language.spaced)
        vars(trial).pop("tokenizer", None)
        return trial

    @cached_property
    def labels(self) -> Labels:
        return Labels(**read_json(self.folder, "labels"))

    @cached_property
    def entities(self) -> frozenset[str]:
        """Short words that are also names, places or identifiers, for `phrases check`."""
        return frozenset(read_json(self.folder, "entities"))

    @cached_property
    def bigrams(self) -> Bigrams:
        return Bigrams(read_mapped(self._compiled, "bigrams"))

    @cached_property
    def tokenizer(self) -> Tokenizer:
        if self.language.spaced:
            return Tokenizer(self.language)
        words = read_json(self.folder, "segments")
        listed = [key for key, rule in self.rules.direct.items() if rule.use != "learned"]
        for key in (*listed, *self.rules.words):
            words.setdefault(key, LISTED_ZIPF)
        return Tokenizer(self.language, Segmenter(words, self.language))
