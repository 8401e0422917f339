"""Two cheap, learned tests, which spare most words the slow work that would leave them as they are.

Each is a weighted sum of named signs, and lets a word through if the sum is above 0. A gate
without weights lets every word through.
"""

from collections.abc import Mapping, Sequence
from math import floor, log1p
from typing import NamedTuple

from hybridnorm.engine.analysis import Analysis
from hybridnorm.engine.candidates import search, splits
from hybridnorm.engine.features import letter_odds
from hybridnorm.engine.words import Word
from hybridnorm.model.bigrams import Bigrams
from hybridnorm.model.lexicon import Lexicon
from hybridnorm.text.spelling import unstretched

Signs = dict[str, float]

# An unknown word with capitals is an acronym up to the first length, and may be a misspelling
# that is more than one edit away from the second on.
_ACRONYM, _LONG = 3, 8
_LOWEST_BAR = -(2**15)


class Gates(NamedTuple):
    search: Mapping[str, float] = {}
    fit: Mapping[str, float] = {}

    def is_worth_a_search(self, token: str, key: str, lexicon: Lexicon) -> bool:
        if not (self.search and is_plain(key)):
            return True
        return weighed(self.search, search_signs(token, key, lexicon)) > 0

    def bars(self, analysis: Analysis, bigrams: Bigrams) -> list[int]:
        """For each reading, how much stronger than the word's own its two pairs must be."""
        if not self.fit:
            return [_LOWEST_BAR] * len(analysis.readings)
        signs = fit_signs(analysis.features[:, -1].tolist(), analysis.ends, bigrams)
        return [floor(-weighed(self.fit, each) / self.fit["gain"]) for each in signs]


def weighed(weights: Mapping[str, float], signs: Signs) -> float:
    return sum([weights.get(name, 0) * value for name, value in signs.items()])


def is_plain(key: str) -> bool:
    """Only letters, and none stretched. Other words are too few for the search gate to learn."""
    return key.isalpha() and unstretched(key)[0] == key


def search_signs(token: str, key: str, lexicon: Lexicon) -> Signs:
    """What tells a typo from a name, for a plain word that training never met."""
    near = search.symspell(key, lexicon, 1)
    rarity = splits.NO_SPLIT if near else splits.rarity(key, lexicon.targets)
    is_name, is_long = not token.islower(), len(key) >= _LONG
    in_words, least_in_words, in_names, _ = letter_odds(key, lexicon)
    return {
        "always": 1,
        "name": is_name,
        "short name": is_name and len(key) <= _ACRONYM,
        "name with no near word": is_name and not (near or is_long or token.isupper()),
        "no near word": not near,
        "long with no near word": is_long and not near,
        "rarity of the near word": log1p(lexicon.targets[near[0]]) if near else 0,
        "two common words": rarity < splits.COMMON,
        "two words": rarity < splits.NO_SPLIT,
        "length": min(len(key), 12),
        "like a word": in_words,
        "oddest letters": least_in_words,
        "like a name": in_names,
    }


def fit_signs(
    log_priors: list[float], ends: Sequence[Sequence[int]], bigrams: Bigrams
) -> list[Signs]:
    """For each reading, all the signs but its "gain", which needs the message."""
    signs = []
    for prior, (first, *_) in zip(log_priors, ends, strict=True):
        commoner = bigrams.log_share(first) - bigrams.log_share(ends[0][0])
        odds = prior - log_priors[0]
        signs.append({"always": 1, "prior": odds, "commoner": commoner})
    return signs


def fits(word: Word, before: int, after: int, bigrams: Bigrams) -> bool:
    """Whether no other reading gains enough strength in its pairs with the words on both sides."""
    strength, own = bigrams.strength, -1
    for first, last, bar in word.rivals:
        together = strength(before, first) + strength(last, after)
        if own < 0:
            own = together
        elif together - own > bar:
            return False
    return True
