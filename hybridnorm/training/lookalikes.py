"""Correct words that look like slips, to put into practice lines as words to keep."""

from random import Random

import numpy as np
from rapidfuzz.distance import Indel

from hybridnorm.candidates.neighbours import CLUSTER, unpack
from hybridnorm.candidates.spelling import keys, unstretched
from hybridnorm.model import Model
from hybridnorm.ranking.ngrams import NUMBER
from hybridnorm.store.lexicon import STANDARD, Lexeme
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.ngrams import OWN_CLASS

# How often a word gives way to a term, and ten times the least Zipf frequency of one.
_JARGON, _JARGON_ZIPF = 0.04, 25
_COUNTED = 0.2


class LookAlikes:
    def __init__(self, model: Model, changed: set[str], random: Random) -> None:
        """`changed` holds the words that labellers changed."""
        self._model, self._random = model, random
        self._digits = [key for key in model.rules.context if key.isdigit()]
        words = np.arange(len(model.ngrams.classes))
        after_number = model.ngrams.associate(np.full_like(words, NUMBER), words)
        self._countable = ((after_number[:, 4:].mean(1) > 0.4) & (words > OWN_CLASS)).tolist()
        frequent = model.lexicon.frequent(_JARGON_ZIPF)
        self._jargon = [x.word for x in frequent if x.word not in changed and _is_jargon(x, model)]
        self.is_jargon = frozenset(self._jargon).__contains__
        self._letters = [key for key in model.rules.context if len(key) == 1 and key.islower()]

    def number_before(self, clean: Labelled, i: int) -> str:
        """Now and then, a number to put before a word that can be counted."""
        if not (self._digits and i and clean.keys[i - 1].isalpha() and clean.message.gaps[i]):
            return ""
        before, word = map(self._model.lexicon.get, clean.keys[i - 1 : i + 1])
        if before.id != NUMBER and self._countable[word.id] and self._random.random() < _COUNTED:
            return self._random.choice(self._digits)
        return ""

    def instead_of(self, clean: Labelled, i: int) -> str:
        """Now and then, a number, a letter or a term that is correct and looks like a slip."""
        key, token, random = clean.keys[i], clean.message.tokens[i], self._random
        if key in self._model.language.numerals or (key.isdigit() and len(key) < 3):
            return random.choice(self._digits) if self._digits and random.random() < 0.6 else ""
        is_content = i > 0 and self._model.lexicon.get(key).id > OWN_CLASS and key.isalpha()
        if is_content and self._jargon and random.random() < _JARGON:
            return random.choice(self._jargon)
        is_name = i > 0 and token.istitle() and clean.message.tokens[i - 1].islower()
        if is_name and len(key) > 1 and "'" not in key and self._letters and random.random() < 0.01:
            return random.choice(self._letters).upper()
        return ""


def _is_jargon(lexeme: Lexeme, model: Model) -> bool:
    """A word in wide use that the dictionary lacks, and that nothing marks as a variant: crm."""
    word, rules = lexeme.word, model.rules
    if lexeme.standard == STANDARD or word in rules.fixed or word in rules.context:
        return False
    if model.language.loose_dictionary or len(word) < 2 or unstretched(word) != [word]:
        return False
    for text, (similarity, sources) in unpack(lexeme.neighbours).items():
        vouched = sources > CLUSTER or (sources and similarity) or similarity > 65
        if vouched and Indel.normalized_similarity(word, text) > 0.7:
            return False
    twins = model.lexicon.indexed(keys(word, model.language.vowels)[:1])
    return word.isalpha() and not set(twins) - {word}
