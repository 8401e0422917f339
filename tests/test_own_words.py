"""What a user teaches a Normalizer: a vocabulary, patterns to keep, and entries."""

import pickle
import re

import pytest

from hybridnorm import Normalizer, UserError

TERMS = ["Klarna", "Zentrio", "vortexamine", "Nite Saver", "Apple Pay", "gr8deal"]


@pytest.fixture(scope="module")
def taught():
    return Normalizer(vocabulary=TERMS)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("can i pay with klarma", "can i pay with Klarna"),
        ("is zentiro down", "is Zentrio down"),
        ("i ran out of vortexamin", "i ran out of vortexamine"),
        ("DO YOU TAKE ZENTRO", "DO YOU TAKE ZENTRIO"),
        ("do u take aple pay", "do you take Apple pay"),
        ("one aple pie pls", "one apple pie please"),
        ("add nite saver tmrw", "add nite saver tomorrow"),
    ],
)
def test_typos_are_mended_toward_terms(taught, text, expected):
    assert taught.normalize(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "that is bad karma",
        "my name is Klara",
        "klarna and ZENTRIO",
        "gr8deal's price",
        "two zentrios",
    ],
)
def test_a_vocabulary_is_no_override(taught, text):
    assert taught.normalize(text) == text


def test_an_everyday_word_gains_nothing_from_being_a_term():
    text = "i cannot find my oder number and it offen happens"
    assert Normalizer(vocabulary=["offer", "over"]).explain(text) == Normalizer().explain(text)


def test_a_vocabulary_stays_with_its_normalizer(taught):
    assert taught.normalize("is zentiro down") != Normalizer().normalize("is zentiro down")
    assert pickle.loads(pickle.dumps(taught)).normalize("is zentiro down") == "is Zentrio down"
    assert taught.suggest("zentiro")[0].text == "Zentrio"


def test_a_vocabulary_from_a_file(tmp_path, run):
    path = tmp_path / "terms.txt"
    path.write_text("# Our products\r\n\r\n  Zentrio \r\n", encoding="utf-16")
    assert run("normalize", "--vocabulary", path, "is zentiro down").stdout == b"is Zentrio down\n"
    path.write_text("Zentrio\t12\n")
    with pytest.raises(UserError, match="line 1: expected one word or phrase"):
        Normalizer(vocabulary=path)
    with pytest.raises(UserError, match="no file"):
        Normalizer(vocabulary="missing.txt")


@pytest.mark.parametrize("style", ["minimal", "prose"])
def test_a_pattern_protects_whatever_it_matches(style):
    normalizer = Normalizer(style=style, keep=[re.compile(r"\bref \w+ \w+"), re.compile("(?i)MRW")])
    assert "ref pls thx tmrw" in normalizer.normalize("pls see ref pls thx tmrw")
    assert "lease see" in normalizer.normalize("pls see ref pls thx tmrw")


def test_patterns_and_a_file_of_entries_on_the_command_line(tmp_path, run):
    (tmp_path / "keep.txt").write_text("thx\n")
    options = "--keep-file", tmp_path / "keep.txt", "--keep-pattern", "tm.w"
    assert run("normalize", *options, "pls thx tmrw").stdout == b"please thx tmrw\n"
    assert b"no regular expression" in run("normalize", "--keep-pattern", "(", "x").stderr


def test_entries_cover_possessives():
    normalizer = Normalizer(keep=["ordr"], phrases={"cx": "customer"})
    assert normalizer.normalize("the ordr's page") == "the ordr's page"
    assert normalizer.normalize("the cx's page") == "the customer's page"
