"""Which words of a text are terms, and which are texting forms, typos or just common."""

from collections import Counter
from collections.abc import Callable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hybridnorm.detection import script_of
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD, UNKNOWN
from hybridnorm.text.edits import Suggestion
from hybridnorm.text.spelling import unstretched
from hybridnorm.text.tokens import fold
from hybridnorm.vocabulary.uses import Uses

NEARLY_ALWAYS = 0.75
# A word in this many texts is no accident of typing.
_FREQUENT = 3
# A dictionary word is a term if the text uses it this many times as often as general text does.
_OVERUSE = 10
# Taken off a word's count first, since any word may turn up once.
_DISCOUNT = 0.8
# In tenths of the Zipf scale, as in the lexicon: "price" has 52, and "about" 64.
_TOO_COMMON, _FUNCTION_WORD = 54, 60
# Where this share of the words is changed, an odd word is more likely a slip than a term,
# and so no word counts as rarer than the second figure.
_CARELESS, _RAREST_IF_CARELESS = 0.01, 30
# A common misspelling is at least this much rarer than its word.
_MISSPELLING_GAP = 10
_LONGEST_ACRONYM = 5
# A word of this length may hold two slips.
_LONG_WORD = 9


class Chooser:
    """Judges the words of a text in one language, each given in its folded form."""

    def __init__(
        self, uses: Uses, model: Model, suggest: Callable[[str], list[Suggestion]]
    ) -> None:
        self._words, self._size = uses.words, uses.size
        self._look_up, self._suggest = model.lexicon.get, suggest
        self._plurals = model.language.plurals
        self._texting = model.rules.direct
        self._repeated = [key for key, word in uses.words.items() if word.count > 1]
        # Brands are in Latin letters in any language. A word in a third script is foreign.
        main_script = Counter(script_of(key[0]) for key in uses.words if key).most_common(1)
        self._scripts = {"", "LATIN", *dict(main_script)}
        changes = sum(word.readings.total() for word in uses.words.values())
        self._is_careless = changes > _CARELESS * uses.size

    def is_term(self, key: str) -> bool:
        word = self._words[key]
        is_stretched = unstretched(key)[0] != key and not self._is_name(key, 2)
        if is_stretched or not key[:1].isalpha():
            return False
        if not self._scripts.issuperset(map(script_of, key)):
            return False
        if key in self._texting or word.glosses:
            return self._is_texting_form_a_name(key)
        if len(key) < 3 or any(map(str.isdigit, key)):
            # Most of these are texting, sizes or order numbers.
            return len(key) > 1 and self._is_name(key, _FREQUENT) and self._is_overused(key)
        if word.is_changed:
            return self._is_meant(key)
        if self.is_ordinary(key):
            return self._is_overused(key)
        return self._is_overused(key) and not self._is_unmended_typo(key)

    def spelling(self, key: str) -> str:
        """With capitals only if it nearly always has them."""
        word, cased = self._words[key], self._look_up(key).cased
        typed, count = (word.chosen or word.spellings).most_common(1)[0]
        usual = count >= NEARLY_ALWAYS * (word.chosen or word.spellings).total()
        if self.is_ordinary(key):
            acronym = typed.isupper() and len(key) <= _LONGEST_ACRONYM and self._is_name(key, 2)
            return typed if acronym else cased or key
        return typed if usual and typed != typed.lower() else cased or key

    def is_ordinary(self, key: str) -> bool:
        return all(self._look_up(part).standard == STANDARD for part in key.split("-"))

    def is_function_word(self, key: str) -> bool:
        return self._look_up(key).zipf >= _FUNCTION_WORD

    def _is_name(self, key: str, times: int = 1) -> bool:
        word = self._words[key]
        return word.capitals >= max(times, NEARLY_ALWAYS * word.chosen.total())

    def _is_overused(self, key: str) -> bool:
        zipf = min(self._look_up(part).zipf for part in key.split("-"))
        if self._is_careless:
            zipf = max(zipf, _RAREST_IF_CARELESS)
        # The Zipf scale is the logarithm of a word's count in a billion words.
        expected = self._size * 10 ** (zipf / 10 - 9)
        return zipf < _TOO_COMMON and self._words[key].count - _DISCOUNT >= _OVERUSE * expected

    def _is_texting_form_a_name(self, key: str) -> bool:
        if not self._is_name(key, _FREQUENT):
            return False
        if self.is_ordinary(key) or not self.spelling(key).isupper():
            return True
        # Capitals are usual in an interjection (LOL) and in an acronym for a phrase (IDK).
        return any(" " not in reading for reading in self._words[key].readings)

    def _is_meant(self, key: str) -> bool:
        """Whether a word that the normalizer changes is a name that it does not know."""
        word, lexeme = self._words[key], self._look_up(key)
        reading = word.readings.most_common(1)[0][0]
        if lexeme.standard == STANDARD:
            return self._is_name(key, _FREQUENT)
        if self._is_near_commoner_word(key):
            return False
        if self._is_name(key, 2):
            return True
        # General text has it too, without a capital, and far less often than its reading.
        known_misspelling = (
            0 < lexeme.zipf <= self._look_up(reading).zipf - _MISSPELLING_GAP
            and lexeme.capitals < 50
        )
        also_spelt_out = reading in self._words and self._words[reading].count >= word.count
        return word.count >= _FREQUENT and not known_misspelling and not also_spelt_out

    def _is_unmended_typo(self, key: str) -> bool:
        word = self._words[key]
        is_suspect = bool(word.doubts or word.readings)
        if self._look_up(key).standard != UNKNOWN and not is_suspect:
            return False
        if self._is_near_commoner_word(key):
            return True
        if word.count >= _FREQUENT or self._is_name(key, 2):
            return False
        if self._is_careless:
            is_stray = word.count == 1 and not self._is_name(key)
            return is_suspect or is_stray or self._is_near_dictionary_word(key)
        if self._is_name(key):
            return False
        # In a catalogue, a name may stand only where any word would have a capital.
        return is_suspect or (key in word.spellings and self._is_near_dictionary_word(key))

    def _is_near_dictionary_word(self, key: str) -> bool:
        guesses = (fold(guess.text) for guess in self._suggest(key))
        return any(self.is_ordinary(g) and OSA.distance(key, g) <= _slips(key) for g in guesses)

    def _is_near_commoner_word(self, key: str) -> bool:
        """Whether the text has a word one slip away, and at least twice as often."""
        # A short name is one letter from too many others.
        if len(key) <= 4 and self._is_name(key):
            return False
        near = process.extract(
            key, self._repeated, scorer=OSA.distance, score_cutoff=_slips(key), limit=None
        )
        return any(
            self._words[other].count >= 2 * self._words[key].count
            and not any(key == other + end or other == key + end for end in self._plurals)
            and not (self._is_name(key, 2) and self.is_ordinary(other))
            for other, _, _ in near
        )


def _slips(word: str) -> int:
    return 2 if len(word) >= _LONG_WORD else 1
