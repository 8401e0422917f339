"""`python -m hybridnorm.training`, which rebuilds data/."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from hybridnorm.prose.tagger import TAGGER
from hybridnorm.training import __main__ as rebuild
from hybridnorm.training.output import install


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("fr th", ["words fr", "tagger fr", "words th", "detection"]),
        ("id --only words", ["words id"]),
        ("--only taggers", ["tagger en", "tagger fr", "tagger id"]),
        ("--only detection", ["detection"]),
    ],
)
def test_which_parts_are_rebuilt(tmp_path, monkeypatch, arguments, expected):
    built = []
    monkeypatch.setattr(rebuild, "import_extra", lambda *_: None)
    monkeypatch.setattr(rebuild, "train", lambda run, *_: built.append(f"words {run.lang}"))
    monkeypatch.setattr(rebuild, "train_tagger", lambda lang, *_: built.append(f"tagger {lang}"))
    monkeypatch.setattr(rebuild.detection, "build", lambda _: built.append("detection"))
    assert CliRunner().invoke(rebuild.main, [str(tmp_path), *arguments.split()]).exit_code == 0
    assert built == expected


def test_a_new_word_model_leaves_the_tagger(tmp_path):
    model = Path(__file__).parent / "fixtures" / "model-format-2"
    built, out = (shutil.copytree(model, tmp_path / name) for name in ("built", "out"))
    (out / TAGGER).write_bytes(b"weights")
    install(built, out)
    assert (out / TAGGER).read_bytes() == b"weights"
