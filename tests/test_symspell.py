import random

import pytest
from symspellpy import SymSpell, Verbosity

from hybridnorm.candidates import gather, spelling
from hybridnorm.loading import load_model


@pytest.fixture(scope="module")
def lexicon():
    return load_model("en").lexicon


@pytest.fixture(scope="module")
def reference(lexicon):
    symspell = SymSpell(spelling.DISTANCE, spelling.PREFIX_LENGTH)
    for word, rank in lexicon.targets.items():
        symspell.create_dictionary_entry(word, len(lexicon.targets) - rank)
    return symspell


@pytest.mark.parametrize("distance", [1, 2])
def test_the_index_in_sqlite_answers_as_symspellpy_does(lexicon, reference, distance):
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
        assert gather.symspell(typo, lexicon, distance) == list(dict.fromkeys(expected)), typo
