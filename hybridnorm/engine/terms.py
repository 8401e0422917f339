"""A user's own terms: they stay as typed, and typos are mended toward them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hybridnorm.model.lexicon import STANDARD, Lexicon
from hybridnorm.text import sound
from hybridnorm.text.changes import Change
from hybridnorm.text.phrases import LONGEST_PHRASE
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import Message, fold

# A shorter term is one slip from too many other words. From the second length on, two may be.
_ONE_SLIP, _TWO_SLIPS = 4, 7
# The most slips in a term that was spelt by ear.
_BY_EAR = 4
_PROPOSED, _MOST_PIECES = 3, 3
# How many of a language's commonest words count as everyday ones, and as never meaning a term.
_EVERYDAY, _NEVER_A_TERM = 3000, 1000


class Vocabulary:
    def __init__(self, terms: Iterable[str], lexicon: Lexicon) -> None:
        self._lexicon, self._plurals = lexicon, lexicon.language.plurals
        # Each term by its folded form, with its own capitals.
        self._terms = {fold(term): term for term in terms}
        # What a typo may be mended to: a term, or a word of a longer one that we do not know.
        parts = (word for term in self._terms.values() if " " in term for word in term.split(" "))
        self.spellings = {fold(word): word for word in parts if fold(word) not in lexicon.targets}
        self.spellings |= self._terms
        self._most_words = max(term.count(" ") + 1 for term in self._terms)
        # An everyday word is proposed anyway, and as a term it would beat its like: orfer, offer.
        keys = [key for key, term in self.spellings.items() if self._rank(term) >= _EVERYDAY]
        self._by_letters = {bare(key): key for key in keys if len(key) >= _ONE_SLIP}
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        # One slip leaves either the first two letters of a word or the last two.
        self._filed: dict[tuple[int, str, str], list[str]] = defaultdict(list)
        for letters in self._by_letters:
            self._by_sound[self._consonants(letters)].append(letters)
            self._filed[len(letters), letters[:2], ""].append(letters)
            self._filed[len(letters), "", letters[-2:]].append(letters)

    def _rank(self, word: str) -> int:
        return self._lexicon.targets.get(word, _EVERYDAY)

    def _consonants(self, word: str) -> str:
        return "".join(sound.keys(self._lexicon.pronounce(word))[1:])

    def near(self, word: str) -> dict[str, str]:
        """What this word may have been typed for, nearest first: each folded, and as spelt."""
        if self._rank(word) < _NEVER_A_TERM or len(word) < _ONE_SLIP - 1:
            return {}
        is_standard = self._lexicon.get(word).standard == STANDARD
        distance = 2 if len(word) >= _TWO_SLIPS and not is_standard else 1
        alike: list[str] = []
        for size in range(len(word) - distance, len(word) + distance + 1):
            alike += self._filed.get((size, word[:2], ""), ())
            alike += self._filed.get((size, "", word[-2:]), ())
        near = process.extract(word, alike, scorer=OSA.distance, score_cutoff=distance, limit=None)
        if not near and not is_standard and (consonants := self._consonants(word)):
            alike, most = self._by_sound.get(consonants, []), min(_BY_EAR, len(word) // 2)
            near = process.extract(word, alike, scorer=OSA.distance, score_cutoff=most, limit=None)
        keys = [self._by_letters[letters] for letters, slips, _ in near if slips == near[0][1]]
        # The plural of a term is no typo, and nor is one ordinary word for another.
        stem = word.rpartition("'")[0]
        if any(stem == key or word == key + ending for key in keys for ending in self._plurals):
            return {}
        if is_standard:
            keys = [key for key in keys if self.spellings[key] not in self._lexicon.targets]
        return {key: self.spellings[key] for key in list(dict.fromkeys(keys))[:_PROPOSED]}

    def spelt_alike(self, phrase: str) -> dict[str, str]:
        """The term that has the same letters as this phrase, and other spaces."""
        key = self._by_letters.get(bare(phrase))
        return {key: self.spellings[key]} if key and phrase not in self._terms else {}

    def in_pieces(self, message: Message) -> Iterator[tuple[int, int, str]]:
        """(first, stop, phrase) for each run of words that spells a term with other spaces."""
        keys, gaps = message.keys, message.gaps
        for first, letters in enumerate(keys):
            for last in range(first + 1, min(first + _MOST_PIECES, len(keys))):
                letters += keys[last]
                if letters in self._by_letters and set(gaps[first + 1 : last + 1]) == {" "}:
                    phrase = " ".join(keys[first : last + 1])
                    if self.spelt_alike(phrase):
                        yield first, last + 1, phrase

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
