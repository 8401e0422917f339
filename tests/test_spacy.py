import multiprocessing
import shutil

import pytest
from optional import require

require("spacy")

import spacy  # noqa: E402
from spacy.tokens import DocBin  # noqa: E402

import hybridnorm.integrations.spacy  # noqa: E402, F401
from hybridnorm import UserError  # noqa: E402
from hybridnorm.phrasebook.book import Phrasebook  # noqa: E402


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    patterns = [
        {"label": "DATE", "pattern": "tomorrow", "id": "day+1"},
        {"label": "GPE", "pattern": "New York"},
        {"label": "POLITE", "pattern": "pls"},
    ]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    phrases = {"nyk": "New York", "to moro": "tomorrow", "gonna": "going to", "cx": "customer"}
    nlp.add_pipe("hybridnorm", config={"phrases": phrases})
    return nlp


def entities(doc):
    return [(entity.text, entity.label_) for entity in doc.ents]


def test_norms(nlp):
    doc = nlp("The cx is gonna see nyk to moro.")
    assert doc.text == "The cx is gonna see nyk to moro."
    assert doc._.normalized == "The customer is going to see New York tomorrow."
    norms = "the|customer|is|going|to|see|new york|tomorrow|tomorrow|."
    assert [token.norm_ for token in doc] == norms.split("|")
    assert nlp("")._.normalized == ""


def test_entities_are_in_the_words_typed(nlp):
    doc = nlp("😀 pls fly me to nyk tmrw")
    assert entities(doc) == [("pls", "POLITE"), ("nyk", "GPE"), ("tmrw", "DATE")]
    assert doc.ents[2].id_ == "day+1"
    assert entities(nlp("New York tomorrow")) == [("New York", "GPE"), ("tomorrow", "DATE")]


def test_saves_loads_and_forks(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    docs = DocBin(store_user_data=True, docs=loaded.pipe(["nyk", "tmrw"], n_process=2))
    assert [(doc._.normalized, entities(doc)) for doc in docs.get_docs(loaded.vocab)] == [
        ("New York", [("nyk", "GPE")]),
        ("tomorrow", [("tmrw", "DATE")]),
    ]


def pipeline(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("hybridnorm", config=config)
    return nlp


def reloaded(nlp, folder):
    nlp.to_disk(folder / "pipeline")
    return spacy.load(folder / "pipeline")


def add_ruler(nlp, name, label, pattern, **place):
    nlp.add_pipe("entity_ruler", name, **place).add_patterns([{"label": label, "pattern": pattern}])


def test_pipe_agrees_with_one_text_at_a_time(nlp):
    texts = ["nyk tmrw", "", "New York", "the cx", "pls to moro"]
    one_by_one = [nlp(text).to_json(["normalized"]) for text in texts]
    assert [doc.to_json(["normalized"]) for doc in nlp.pipe(texts, batch_size=2)] == one_by_one
    assert one_by_one[0]["_"]["normalized"] == "New York tomorrow"


@pytest.fixture(params=["call", "pipe", "processes"])
def apply(request):
    """Each way to run a pipeline on a text."""

    def apply(nlp, text):
        if request.param == "call":
            return nlp(text)
        (doc,) = nlp.pipe([text], n_process=2 if request.param == "processes" else 1)
        return doc

    return apply


def test_disabled_and_later_components_find_nothing(nlp, apply):
    add_ruler(nlp, "people", "ROLE", "customer", first=True)
    add_ruler(nlp, "later", "THANKS", "thanks")
    assert entities(apply(nlp, "thx cx tmrw")) == [("cx", "ROLE"), ("tmrw", "DATE")]
    with nlp.select_pipes(disable=["entity_ruler"]):
        assert entities(apply(nlp, "thx cx tmrw")) == [("cx", "ROLE")]


def test_a_sourced_component_normalises_and_brings_no_entities_of_its_maker(nlp, apply):
    other = spacy.blank("en")
    add_ruler(other, "people", "ROLE", "customer")
    other.add_pipe("hybridnorm", name="texting", source=nlp)
    doc = apply(other, "customer tmrw")
    assert (doc._.normalized, entities(doc)) == ("customer tomorrow", [("customer", "ROLE")])
    assert entities(apply(nlp, "cx tmrw")) == [("tmrw", "DATE")]


def test_disable_reaches_spawned_workers(nlp, monkeypatch):
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context("spawn"))
    add_ruler(nlp, "people", "ROLE", "customer", first=True)
    with nlp.select_pipes(disable=["people"]):
        (doc,) = nlp.pipe(["cx tmrw"], n_process=2)
    assert entities(doc) == [("tmrw", "DATE")]


def test_the_component_called_by_hand(nlp):
    assert entities(nlp.get_pipe("hybridnorm")(nlp.make_doc("tmrw"))) == [("tmrw", "DATE")]


@pytest.mark.parametrize("name", ["ours.tsv", "ours.db"])
def test_a_saved_pipeline_carries_its_phrases(tmp_path, name):
    source = tmp_path / name
    if name == "ours.db":
        Phrasebook(source).add_all("en", [("cx", "customer", ""), ("tmrw", "", "keep")])
    else:
        source.write_text("cx\tcustomer\ntmrw\t\tkeep\n")
    nlp = pipeline(phrases=str(source))
    source.unlink()
    from_bytes = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    saved_twice = reloaded(reloaded(nlp, tmp_path), tmp_path)
    for loaded in (from_bytes, saved_twice):
        assert loaded("pls cx tmrw")._.normalized == "please customer tmrw"


def test_a_saved_pipeline_carries_its_vocabulary_and_patterns(tmp_path):
    source = tmp_path / "terms.txt"
    source.write_text("# our drugs\nmetformin\ntmrw\n")
    nlp = pipeline(vocabulary=str(source), keep_patterns=[r"\bthx$"])
    source.unlink()
    for each in (nlp, reloaded(nlp, tmp_path)):
        assert each("thx, pls send my metformen tmrw, thx")._.normalized == (
            "thanks, please send my metformin tmrw, thx"
        )


def test_auto_uses_the_entries_of_each_language(tmp_path):
    book = Phrasebook(tmp_path / "ours.db")
    book.add("en", "cx", "customer")
    book.add("fr", "cx", "client")
    nlp = spacy.blank("xx")
    nlp.add_pipe("hybridnorm", config={"lang": "auto", "phrases": str(book.path)})
    book.path.unlink()
    docs = reloaded(nlp, tmp_path).pipe(["where is the cx today", "je cherche le cx depuis hier"])
    assert [doc._.normalized for doc in docs] == [
        "where is the customer today",
        "je cherche le client depuis hier",
    ]


def test_a_pipeline_that_saved_only_its_config_loads(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    shutil.rmtree(tmp_path / "hybridnorm")
    assert spacy.load(tmp_path)("the cx")._.normalized == "the customer"


def test_pairs_hold_what_a_config_cannot(tmp_path):
    phrases = {"@cx": "customer", ":)": "smile", "fiver": "$5", "plz": ""}
    nlp = pipeline(phrases=list(phrases.items()))
    for each in (nlp, reloaded(nlp, tmp_path)):
        assert each("plz ask @cx :) fiver")._.normalized == "plz ask customer smile $5"


def test_a_mapping_is_saved_whole_or_refused(tmp_path):
    nlp = reloaded(pipeline(phrases={"#cx": "customer", "fiver": "$5"}), tmp_path)
    assert nlp("#cx fiver")._.normalized == "customer $5"
    with pytest.raises(UserError, match="give them as pairs"):
        pipeline(phrases={":)": "smile"}).to_disk(tmp_path / "other")


def test_options():
    assert pipeline(keep=["pls"])("pls come tmrw")._.normalized == "pls come tomorrow"
    nlp = spacy.blank("xx")
    nlp.add_pipe("hybridnorm", config={"lang": "en", "style": "prose"})
    doc = nlp("pls come tmrw")
    assert doc._.normalized == "Please come tomorrow."
    assert [token.norm_ for token in doc] == ["please", "come", "tomorrow"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"phrases": "missing.tsv"}, "no file missing.tsv"),
        ({"keep_patterns": ["("]}, "not a regular expression"),
        ({"threshold": 2.0}, "from 0 to 1"),
        ({"lang": "de"}, "unknown language"),
    ],
)
def test_a_wrong_option_is_named(config, message):
    with pytest.raises(UserError, match=message):
        pipeline(**config)("pls")
