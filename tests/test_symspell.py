import random

import pytest
from symspellpy import SymSpell, Verbosity

from hybridnorm.engine.candidates import search
from hybridnorm.engine.loading import load_engine
from hybridnorm.text import spelling


@pytest.fixture(scope="module")
def lexicon():
    return load_engine("en").model.lexicon


@pytest.fixture(scope="module")
def reference(lexicon):
    symspell = SymSpell(spelling.DISTANCE, spelling.PREFIX_LENGTH)
    for word, rank in lexicon.targets.items():
        symspell.create_dictionary_entry(word, len(lexicon.targets) - rank)
    return symspell


@pytest.mark.parametrize("distance", [1, 2])
def test_our_index_answers_as_symspellpy_does(lexicon, reference, distance):
    chance = random.Random(distance)
    typos = ["u", "teh", "the", "gr8", "dont", "caf\xe9", "internationalisatoin", "qqqqqqq"]
    for word in chance.sample(list(lexicon.targets), 300):
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(word))
            word = word[:at] + chance.choice(["", *"aeinst"]) + word[at + chance.randint(0, 1) :]
            word = word or "a"
        typos.append(word)
    for typo in typos:
        expected = [found.term for found in reference.lookup(typo, Verbosity.ALL, distance)]
        # symspellpy lists some one-letter words twice, the second time at too great a distance.
        assert search.symspell(typo, lexicon, distance) == list(dict.fromkeys(expected)), typo
