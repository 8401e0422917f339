"""A user's own terms: they stay as typed, and typos are mended toward them."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hybridnorm.model.lexicon import Lexicon
from hybridnorm.text.changes import Change
from hybridnorm.text.phrases import LONGEST_PHRASE
from hybridnorm.text.tokens import Message, fold

# A shorter term is one slip from too many other words. From the second length on, two may be.
_ONE_SLIP, _TWO_SLIPS = 4, 9
_PROPOSED = 3
# How many of a language's commonest words count as everyday ones.
_EVERYDAY = 3000


class Vocabulary:
    def __init__(self, terms: Iterable[str], lexicon: Lexicon) -> None:
        self._plurals = lexicon.language.plurals
        # Each term by its folded form, with its own capitals.
        self._terms = {fold(term): term for term in terms}
        # What a typo may be mended to: a term, or a word of a longer one that we do not know.
        parts = (word for term in self._terms.values() if " " in term for word in term.split(" "))
        self.spellings = {fold(word): word for word in parts if fold(word) not in lexicon.targets}
        self.spellings |= self._terms
        self._most_words = max(term.count(" ") + 1 for term in self._terms)
        # One slip leaves either the first two letters of a word or the last two.
        self._filed: dict[tuple[int, str, str], list[str]] = defaultdict(list)
        for key in self.spellings:
            if len(key) >= _ONE_SLIP and not _is_everyday(self.spellings[key], lexicon):
                self._filed[len(key), key[:2], ""].append(key)
                self._filed[len(key), "", key[-2:]].append(key)

    def near(self, word: str) -> dict[str, str]:
        """What this word may be a typo of, nearest first: each folded, and as it is spelt."""
        distance = 2 if len(word) >= _TWO_SLIPS else 1
        alike: list[str] = []
        for size in range(len(word) - distance, len(word) + distance + 1):
            alike += self._filed.get((size, word[:2], ""), ())
            alike += self._filed.get((size, "", word[-2:]), ())
        near = process.extract(word, alike, scorer=OSA.distance, score_cutoff=distance, limit=None)
        # The plural of a term is no typo.
        if any(word == key + ending for key, _, _ in near for ending in self._plurals):
            return {}
        nearest = list(dict.fromkeys(key for key, _, _ in near))[:_PROPOSED]
        return {key: self.spellings[key] for key in nearest}

    def with_capitals(self, message: Message, changes: list[Change]) -> list[Change]:
        """Give a mended word the capitals of the longer term that it completes: aple Pay."""
        words = list(message.keys)
        for change in changes:
            if change.text and change.stop - change.first == 1:
                words[change.first] = fold(change.text)
        return [self._in_term(change, words) for change in changes]

    def _in_term(self, change: Change, words: list[str]) -> Change:
        if (
            change.stage == "user"
            or change.stop - change.first > 1
            or len(change.text.split()) != 1
        ):
            return change
        for size in range(min(self._most_words, LONGEST_PHRASE), 1, -1):
            for first in range(max(change.first - size + 1, 0), change.first + 1):
                term = self._terms.get(" ".join(words[first : first + size]), "").split(" ")
                if len(term) == size:
                    return change._replace(text=term[change.first - first])
        return change


def _is_everyday(term: str, lexicon: Lexicon) -> bool:
    """Such a word is proposed anyway, and as a term it would beat its like: orfer, offer, order."""
    return lexicon.targets.get(term, _EVERYDAY) < _EVERYDAY
