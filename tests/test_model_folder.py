"""A model folder that is not what it should be, and an extra that is not installed."""

import json
import shutil

import pytest

from hybridnorm import Normalizer, UserError, normalize
from hybridnorm.paths import DATA


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DATA / "en", tmp_path / "m", ignore=shutil.ignore_patterns("compiled"))


def manifest_with(**fields):
    return lambda content: json.dumps(json.loads(content) | fields).encode()


@pytest.mark.parametrize(
    "name, damage, cause",
    [
        ("ranker.npz.xz", lambda content: content[:-1], "ranker.npz.xz is missing or cut short"),
        ("lexicon.json.xz", lambda content: bytes(len(content)), "lexicon.json.xz is damaged"),
        ("model.json", lambda content: content[:50], "not a model"),
        ("model.json", lambda content: b'{"format": "layers-model"}', "not a model"),
        ("model.json", lambda content: b"[]", "not a model"),
        ("model.json", manifest_with(format=99), "newer hybridnorm; upgrade"),
    ],
)
def test_a_damaged_folder_is_refused_with_its_cause(folder, name, damage, cause):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(UserError, match=cause):
        Normalizer(model=folder)


def test_a_model_of_another_language(folder):
    with pytest.raises(UserError, match="a model of 'en', not of 'fr'"):
        Normalizer("fr", model=folder)


@pytest.mark.parametrize("name", ["rules.sqlite", "ngrams.*.npy"])
def test_a_compiled_file_that_was_cut_short_is_rebuilt_or_refused(folder, name):
    expected = normalize("wt did u sy")
    for path in shutil.copytree(DATA / "en" / "compiled", folder / "compiled").glob(name):
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    try:
        assert Normalizer(model=folder).normalize("wt did u sy") == expected
    except UserError as error:
        assert str(folder / "compiled") in str(error)


@pytest.mark.parametrize(
    "module, line, extra",
    [
        ("pythainlp", "normalize --lang th ขอโทด", "th"),
        ("scipy", f"train {__file__} --lang en --out model", "train"),
    ],
    ids=["th", "train"],
)
def test_a_missing_extra_names_its_install_command(run, tmp_path, module, line, extra):
    code = f"import sys; sys.modules[{module!r}] = None; from hybridnorm.cli import main; main()"
    (message,) = run(*line.split(), code=code, cwd=tmp_path).stderr.decode().splitlines()
    assert "pip install" in message and f"[{extra}]" in message
