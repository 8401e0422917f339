"""A locale tag names its language wherever a language is asked for."""

import pytest

from hybridnorm import Normalizer, UserError
from hybridnorm.languages import code_of
from hybridnorm.server import create_app

TAGS = {"en-US": "en", "fr_FR": "fr", "ID": "id", "in_ID": "id", "en_GB.UTF-8": "en"}


@pytest.mark.parametrize("tag", TAGS)
def test_library(tag):
    normalizer = Normalizer(tag, phrases={"cx": "customer"})
    assert (normalizer.lang, normalizer.normalize("cx")) == (TAGS[tag], "customer")


@pytest.mark.parametrize("tag", ["de-DE", "english", "-en", ""])
def test_an_unknown_tag_is_named_as_it_was_typed(tag):
    with pytest.raises(UserError, match=f"unknown language {tag!r}"):
        Normalizer(tag)


def test_a_trained_model(trained):
    assert Normalizer("ZZ_zz", model=trained).lang == "zz"
    assert code_of("en_gb", ["en", "en-GB"]) == "en-GB"


def test_command_line(run):
    assert run("normalize", "--lang", "fr_FR", "bcp").stdout.strip() == b"beaucoup"


def test_api(tmp_path):
    client = create_app(db=tmp_path / "book.db", lang="fr-CA").test_client()
    for body in {"text": "bcp"}, {"text": "bcp", "lang": "fr_FR"}:
        answer = client.post("/api/normalize", json=body).json
        assert (answer["text"], answer["lang"]) == ("beaucoup", "fr")
