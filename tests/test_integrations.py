import sys
from pathlib import Path

import pandas as pd
import pytest
from optional import require

import hybridnorm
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


@pytest.mark.parametrize(("extra", "library"), [("spacy", "spacy"), ("spark", "pyspark")])
def test_a_missing_extra_names_its_install_command(run, extra, library):
    code = f"import sys; sys.modules['{library}'] = None; import hybridnorm.integrations.{extra}"
    assert f'pip install "hybridnorm[{extra}]"' in run(code=code).stderr.decode()


@pytest.fixture
def spark(monkeypatch):
    require("pyspark", program="java")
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
        normalize_column(frame, "body")
