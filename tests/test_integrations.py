import os
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest
import spacy
from spacy.tokens import DocBin

import hybridnorm
import hybridnorm.integrations.spacy
from hybridnorm import Normalizer, UserError


@pytest.mark.parametrize("dtype", [object, "string", "category", None])
def test_pandas_column_with_missing_values(dtype):
    texts = pd.Series(["pls", None, "tmrw", float("nan")], index=[9, 3, 3, 1], dtype=dtype)
    frame, normalizer = pd.DataFrame({"text": texts}), Normalizer()
    frame["mapped"] = frame["text"].map(normalizer.normalize, na_action="ignore")
    frame["piped"] = list(normalizer.pipe(frame["text"], jobs=2))
    for column in ("mapped", "piped"):
        assert frame[column].isna().tolist() == [False, True, False, True]
        assert frame[column].dropna().tolist() == ["please", "tomorrow"]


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


def test_spacy_norms(nlp):
    doc = nlp("The cx is gonna see nyk to moro.")
    assert doc.text == "The cx is gonna see nyk to moro."
    assert doc._.normalized == "The customer is going to see New York tomorrow."
    norms = "the|customer|is|going|to|see|new york|tomorrow|tomorrow|."
    assert [token.norm_ for token in doc] == norms.split("|")
    assert nlp("")._.normalized == ""


def test_spacy_entities_are_in_the_words_typed(nlp):
    doc = nlp("😀 pls fly me to nyk tmrw")
    assert entities(doc) == [("pls", "POLITE"), ("nyk", "GPE"), ("tmrw", "DATE")]
    assert doc.ents[2].id_ == "day+1"
    assert entities(nlp("New York tomorrow")) == [("New York", "GPE"), ("tomorrow", "DATE")]


def test_spacy_saves_loads_and_forks(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    docs = DocBin(store_user_data=True, docs=loaded.pipe(["nyk", "tmrw"], n_process=2))
    assert [(doc._.normalized, entities(doc)) for doc in docs.get_docs(loaded.vocab)] == [
        ("New York", [("nyk", "GPE")]),
        ("tomorrow", [("tmrw", "DATE")]),
    ]


@pytest.fixture
def spark(monkeypatch):
    if not shutil.which("java") and os.environ.get("CI") != "true":
        pytest.skip("Spark needs Java")
    from pyspark.sql import SparkSession

    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("PYTHONPATH", str(Path(hybridnorm.__file__).parents[1]))
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    with builder.getOrCreate() as session:
        yield session


def test_spark_agrees_with_one_process(spark, tmp_path):
    from hybridnorm.integrations.spark import normalize_column

    (phrases := tmp_path / "own.tsv").write_text("sms\tstandard\ncx\tcustomer\n")
    normalizer = Normalizer(phrases=phrases, keep=["tmrw"])
    phrases.unlink()  # workers have no such file
    texts = ["pls call the cx tmrw", None, "", "wt did u sy 😀", "Seat B4, 20 mg"] * 40
    frame = spark.createDataFrame(list(enumerate(texts)), ["id", "Chat.Text"]).repartition(4)

    rows = sorted(normalize_column(frame, "chat.text", normalizer).collect())
    assert [row["Chat.Text_normalized"] for row in rows] == list(normalizer.pipe(texts))
    assert rows[0] == (0, texts[0], "please call the customer tmrw")
    with pytest.raises(UserError, match="'id', 'Chat.Text'"):
        normalize_column(frame, "text")
