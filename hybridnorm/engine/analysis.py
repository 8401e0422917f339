"""Everything about a word that does not depend on the message: its plausible readings."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np

from hybridnorm.engine.candidates import affixes, joins, search, splits
from hybridnorm.engine.candidates.rewrite import Rewriter
from hybridnorm.engine.candidates.unlisted import unlisted
from hybridnorm.engine.features import Describer, Evidence, ends_of, parts_of
from hybridnorm.engine.network import prior_layers, softmax
from hybridnorm.engine.promises import keeps_characters
from hybridnorm.model import Labels, Model
from hybridnorm.model.bigrams import SPECIAL, bigram_form
from hybridnorm.model.folder import Arrays
from hybridnorm.model.lexicon import RARE, STANDARD, UNKNOWN, Lexeme
from hybridnorm.model.rules import Rule
from hybridnorm.text.spelling import substituted, unstretched
from hybridnorm.text.tokens import fold, is_word

# Out of context, a reading less likely than the first is not worth weighing in context, and nor is
# a word less likely than the second to change at all.
LEAST_PRIOR, LEAST_CHANGE = 0.01, 0.06
# The prior from which a reading is taken as meant, where no context can be asked.
_SURE = 0.8
# Ten times the Zipf frequency from which a word counts as common, and as never respelt.
_COMMON, _NEVER_RESPELT = 35, 50
# A word is never read as one that is rarer by this much, on the same scale.
_MUCH_RARER = 17
_CODE = re.compile(r"^\D\d$|^\d\D$|\d\d|\d\D+\d\D+\d|\d[-/]|[-/]\d")


class Analysis(NamedTuple):
    # The bigram numbers that its neighbours see: those of its likeliest reading.
    first: int
    last: int
    standard: int = STANDARD
    unknown: bool = False
    foreign: bool = False
    # The chance that it changes, out of context.
    change: float = 0.0
    # Its readings, the word itself first; empty if the word is settled.
    readings: Sequence[str] = ()
    # For each reading: the bigram numbers of its first and last word, and its features.
    ends: Sequence[Sequence[int]] = ()
    features: np.ndarray = np.zeros(0)

    def sure_reading(self) -> str:
        """The reading that it nearly always changes to, if there is one."""
        if self.change < _SURE:
            return ""
        log_prior, reading = max(zip(self.features[:, -1], self.readings, strict=True))
        return reading if log_prior >= log(_SURE) else ""


def is_common(lexeme: Lexeme) -> bool:
    """Whether a word is met often enough to be worth a full search."""
    return lexeme.clean + lexeme.noisy > 1 or lexeme.id > 0 or lexeme.zipf >= _COMMON


class Analyser:
    """Finds a word's candidate readings, and keeps those that the prior finds plausible."""

    least_prior, least_change = LEAST_PRIOR, LEAST_CHANGE

    def __init__(self, model: Model, labels: Labels, prior: Arrays) -> None:
        self.model, self.labels, self.prior = model, labels, prior
        self.lexicon, self.language, self.rules = model.lexicon, model.language, model.rules
        self.describer = Describer(model, labels.normal_forms, self.usual)
        self._rewriter = Rewriter(labels.rewrites)

    def rewriter(self, word: str) -> Rewriter:
        """Training overrides this, so that no word is scored by rules learned from itself."""
        return self._rewriter

    def lexeme(self, key: str) -> Lexeme:
        """Training overrides this too, to hide some of what the lexicon knows."""
        return self.lexicon.get(key)

    @cached_property
    def usual(self) -> dict[str, str]:
        """The reading of each variant that nearly always has the same one."""
        usual = {}
        for word, counts in self.labels.counts.items():
            label = max(counts, key=counts.__getitem__)
            if label != word and counts[label] > 1:
                usual[word] = label
        for word, rule in self.rules.direct.items():
            if rule.use in ("safe", "usual"):
                usual[word] = fold(rule.readings[0])
        return usual

    def analyse(self, key: str, terms: Mapping[str, str] | None = None) -> Analysis:
        """`terms` holds the user's terms that it may be a typo of, folded and as spelt."""
        rule, shortlist = self.rules.get(key), self.lexicon.get(key).shortlist
        # A word that needs no search is read afresh: its shortlist may hold a confusion that
        # rules/ has dropped since training.
        if shortlist is None or not (self.language.homophones or self.is_open(key)):
            found, least = self.candidates(key, rule), self.least_prior
        else:
            found, least = shortlist.splitlines(), 0
        return self.weigh(key, found, rule, least, terms or {})

    def candidates(self, key: str, rule: Rule | None) -> list[str]:
        """The readings that labelled messages and the sources propose."""
        found = list(self._label_counts(key, rule))
        if key.count(" ") == 1:
            return found + joins.joined(*key.split(" "), self.model)  # type: ignore[call-arg, arg-type]
        if " " in key:
            merged = key.replace(" ", "")
            return found + [merged] if merged in self.lexicon.targets else found
        if not is_word(key):
            return found
        if self.is_open(key):
            return found + (self._unstretched(key) or self.search(key, bool(found or rule)))
        if self.language.homophones and key.replace("'", "").isalpha():
            return found + search.homophones(self.pronounced(key), self.lexicon)
        return found

    def confusions(self, key: str) -> list[str]:
        """The words that rules/ says this one is typed for."""
        others = self.rules.confusions.get(key)
        if not others:
            return []
        least = self.zipf(key) - _MUCH_RARER
        return [other for other in others if self.zipf(other) >= least]

    def zipf(self, text: str) -> int:
        return min(self.lexicon.get(word).zipf for word in text.split(" "))

    def search(self, key: str, is_listed: bool) -> list[str]:
        """`is_listed` says that a rule or a label holds the word."""
        lexeme = self.lexeme(key)
        # Rules leave little but typos and names among the rare words.
        is_rare = self.model.has_rules and not is_listed and not is_common(lexeme)
        if is_rare and (lexeme.zipf or not self.language.thorough):
            found = search.quick_search(lexeme, self.lexicon, self.usual)
        else:
            found = [text for texts in self.sources(key).values() for text in texts]
        if not self.model.has_rules:
            found += unlisted(key, self.lexicon, rewriter := self.rewriter(key))
            found = [text.replace(" ", rewriter.separator) for text in found]
        elif self.lexicon.get(accented := self.lexicon.accented(key)).standard:
            found.append(accented)
        return [text for text in found if text and keeps_characters(key, text, self.language)]

    def sources(self, key: str) -> dict[str, list[str]]:
        """What each source proposes, even for a standard word."""
        return search.full_search(
            self.pronounced(key), self.lexicon, self.rewriter(key), self.usual
        )

    def pronounced(self, key: str) -> Lexeme:
        lexeme = self.lexeme(key)
        return lexeme if lexeme.sound else lexeme._replace(sound=self.lexicon.pronounce(key))

    def _unstretched(self, key: str) -> list[str]:
        """The everyday words that this one stretches. If there are any, it means no other."""
        forms = unstretched(key)
        if forms[0] == key or not self.model.has_rules:
            return []
        # A segmenter leaves compounds whole, and few of those are frequent.
        least = STANDARD if self.language.spaced else RARE
        everyday = [
            form
            for form in forms
            if self.rules.get(form) == Rule("keep") or self.lexicon.get(form).standard >= least
        ]
        return everyday and everyday + [self.usual[form] for form in forms if form in self.usual]

    def is_open(self, key: str) -> bool:
        """False for standard words, numbers, codes and amounts such as 5mg."""
        get, language = self.lexicon.get, self.language
        if get(key).standard == STANDARD or key in self.rules.words:
            # Without rules, a model follows its files, which may respell standard words too.
            return not self.model.has_rules and key.isalpha() and get(key).zipf < _NEVER_RESPELT
        if key.isalpha():
            stems = list(affixes.stems(key, language.prefixes, language.suffixes))
            stems += (substituted(key, (rule,)) for rule in language.inflections)
            return not any(get(stem).standard == STANDARD for stem in stems)
        if counted := splits.after_number(key, self.lexicon.targets):
            return counted[0][1] not in self.rules.units
        if (
            key.isnumeric()
            or _CODE.search(key)
            or (key[0].isdigit() and key[1:] in self.rules.units)
        ):
            return False
        # A compound, a possessive or a contraction is as standard as its parts.
        stem = key.rpartition("'")[0] if key.endswith(language.contractions) else key
        parts = stem.replace("/", "-").split("-")
        return parts == [key] or not all(map(self._is_part, parts))

    def _is_part(self, word: str) -> bool:
        if word and word in self.language.prefixes:
            return True
        # The dictionary lists almost any two letters as some abbreviation.
        return self.lexicon.get(word).standard >= (STANDARD if len(word) == 2 else RARE)

    def _label_counts(self, key: str, rule: Rule | None) -> Mapping[str, int]:
        # A row that names the usual reading speaks for today's messages; the labels are older.
        return {} if rule and rule.use == "usual" else self.labels.counts.get(key, {})

    def describe(
        self, key: str, readings: Sequence[str], evidence: Evidence
    ) -> tuple[list[tuple[int, int]], np.ndarray]:
        return self.describer.describe(self.pronounced(key), readings, evidence, self.rewriter(key))

    def weigh(
        self,
        key: str,
        found: Sequence[str],
        rule: Rule | None,
        least: float,
        terms: Mapping[str, str],
    ) -> Analysis:
        """The analysis that holds those of the readings whose prior is at least `least`."""
        lexeme = self.lexicon.get(key)
        # The word itself, what rules/ lists for it and the user's terms are always weighed.
        spelt = {key: key, **terms}
        if rule:
            spelt |= {fold(text): text for text in rule.readings}
        confusions = self.confusions(key)
        for text in confusions:
            spelt.setdefault(text, self.lexicon.cased(text))
        readings = list(dict.fromkeys([*spelt, *found]))
        if len(readings) == 1:
            return settled(lexeme, self.model)
        evidence = Evidence(self._label_counts(key, rule), rule, terms, confusions)
        ends, features = self.describe(key, readings, evidence)
        scores = prior_layers(self.prior, features)[-1].tolist()
        priors = softmax(scores)
        kept = [i for i, prior in enumerate(priors) if i < len(spelt) or prior >= least]
        is_hopeless = least and len(spelt) == 1 and 1 - priors[0] < self.least_change
        if len(kept) == 1 or is_hopeless:
            return settled(lexeme, self.model)
        # Among those kept, so that a shortlist gives what all the candidates gave.
        features, priors = features[kept], softmax([scores[i] for i in kept])
        features[:, -1] = [log(prior + 1e-4) for prior in priors]
        best = priors.index(max(priors))
        # Neighbours see a standard word as it is, unless it is nearly always a slip.
        seen = kept[best] if lexeme.standard != STANDARD or priors[best] > _SURE else 0
        first, last = ends[seen]
        return Analysis(
            first,
            last,
            *_status(lexeme, self.model),
            change=round(1 - priors[0], 2),
            readings=[spelt.get(readings[i]) or self.lexicon.cased(readings[i]) for i in kept],
            ends=[ends[i] for i in kept],
            features=features,
        )


def settled(lexeme: Lexeme, model: Model) -> Analysis:
    """The analysis of a word that has no other reading."""
    first = last = lexeme.id
    if not (lexeme.zipf and lexeme.word.isalpha()):
        first, last = ends_of(lexeme.word, parts_of(lexeme.word, model))
    return Analysis(first, last, *_status(lexeme, model))


def as_typed(key: str, model: Model) -> Analysis:
    """The analysis of a token that stays, which is there for its neighbours to see."""
    form = bigram_form(key)
    if form in SPECIAL:
        return Analysis(SPECIAL.index(form), SPECIAL.index(form))
    lexeme = model.lexicon.get(key)
    return Analysis(*settled(lexeme, model)[:2], lexeme.standard)


def as_read(reading: str, model: Model, weighed: Analysis | None = None) -> Analysis:
    """The analysis of a token that surely changes: its neighbours see the reading."""
    words = fold(reading).split()
    first, last = (as_typed(word, model).first for word in (words[0], words[-1]))
    return Analysis(first, last, UNKNOWN, False, False, 1.0, *(weighed[6:] if weighed else ()))


def _status(lexeme: Lexeme, model: Model) -> tuple[int, bool, bool]:
    """How standard the word is, whether it is unknown, and whether it is foreign."""
    word = lexeme.word
    unknown = lexeme.standard == UNKNOWN and (word.isalpha() or not word.isascii())
    # Without spaces, a name is cut into syllables, of which some are rare words.
    if not model.language.spaced and lexeme.noisy < 2:
        unknown = True
    foreign = lexeme.standard != STANDARD and lexeme.foreign > lexeme.zipf + 5
    return lexeme.standard, unknown, foreign
