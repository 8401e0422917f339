"""Which words of a text are terms, and which are texting forms, typos or just common."""

from statistics import mode

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hybridnorm.detection import LATIN, script_of
from hybridnorm.model.lexicon import STANDARD, UNKNOWN
from hybridnorm.text.spelling import unstretched
from hybridnorm.vocabulary.uses import Uses

# A word in this many texts is no accident of typing.
_FREQUENT = 3
# A word is a term if the text uses it this many times as often as general text does.
_OVERUSE = 10
# Taken off a word's count first, since any word may turn up once.
_DISCOUNT = 0.8
# In tenths of the Zipf scale, as in the lexicon: "price" has 52.
_TOO_COMMON = 54
# Where this share of the words is changed, an odd word is more likely a slip than a term.
_CARELESS = 0.01
_LONGEST_ACRONYM = 5


class Chooser:
    """Judges the words of a text in one language, each given in its folded form."""

    def __init__(self, uses: Uses) -> None:
        self._words, self._size, self._model = uses.words, uses.size, uses.model
        self._look_up = uses.model.lexicon.get
        self._repeated = [key for key, word in uses.words.items() if word.count > 1]
        # Brands are in Latin letters in any language. A word in a third script is foreign.
        self._scripts = {"", LATIN, mode([script_of(key[0]) for key in uses.words if key] or [""])}
        changes = sum(word.readings.total() for word in uses.words.values())
        self._is_careless = changes > _CARELESS * uses.size

    def is_term(self, key: str) -> bool:
        word, lexeme = self._words[key], self._look_up(key)
        if not (key[1:] and key[0].isalpha() and self._scripts.issuperset(map(script_of, key))):
            return False
        if key in self._model.rules.direct or word.is_slang:
            # Capitals are usual in an interjection (LOL) and in an acronym for a phrase (IDK).
            is_one_word = any(" " not in reading for reading in word.readings)
            return word.is_name(_FREQUENT) and (is_one_word or not self.spelling(key).isupper())
        if not self._is_overused(key):
            return False
        if len(key) < 3 or any(map(str.isdigit, key)) or unstretched(key)[0] != key:
            return word.is_name(_FREQUENT)  # most of these are texting, sizes or order numbers
        if lexeme.standard == UNKNOWN and self._is_near_commoner_word(key):
            return False
        if word.is_changed:
            # If general text has it too, and without a capital, it is a common misspelling.
            is_misspelling = lexeme.zipf and lexeme.capitals < 50
            return word.is_name(2) or (word.count >= _FREQUENT and not is_misspelling)
        if self.is_ordinary(key) or word.count >= _FREQUENT or word.is_name(2):
            return True
        is_stray = lexeme.standard == UNKNOWN and word.count == 1 and not word.is_name()
        return not word.is_doubted and not (is_stray and self._is_careless)

    def spelling(self, key: str) -> str:
        """With capitals only if it is a name, or an acronym that is also an ordinary word."""
        word = self._words[key]
        typed, _ = (word.chosen or word.spellings).most_common(1)[0]
        if self.is_ordinary(key):
            has_capitals = typed.isupper() and len(key) <= _LONGEST_ACRONYM and word.is_name(2)
        else:
            has_capitals = word.is_name(0) and not typed.islower()
        return typed if has_capitals else self._look_up(key).cased or key

    def is_ordinary(self, key: str) -> bool:
        return all(self._look_up(part).standard == STANDARD for part in key.split("-"))

    def _is_overused(self, key: str) -> bool:
        zipf = min(self._look_up(part).zipf for part in key.split("-"))
        # The Zipf scale is the logarithm of a word's count in a billion words.
        expected = self._size * 10 ** (zipf / 10 - 9)
        return zipf < _TOO_COMMON and self._words[key].count - _DISCOUNT >= _OVERUSE * expected

    def _is_near_commoner_word(self, key: str) -> bool:
        """Whether the text has a word one slip away, and at least twice as often."""
        word = self._words[key]
        near = process.extract(key, self._repeated, scorer=OSA.distance, score_cutoff=1, limit=None)
        # A name may be made from an ordinary word on purpose.
        return any(
            self._words[other].count >= 2 * word.count
            and not (word.is_name(2) and self.is_ordinary(other))
            for other, _, _ in near
        )
