"""Model folders of each release, those that are damaged, and an extra that is not installed."""

import json
import shutil
from pathlib import Path

import pytest

from hybridnorm import Normalizer, UserError

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES / "model-format-2", tmp_path / "m")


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
    with pytest.raises(UserError, match="a model of 'zz', not of 'fr'"):
        Normalizer("fr", model=folder)


@pytest.mark.parametrize(
    "name", ["lexemes.bytes.npy", "rules.sqlite", "bigrams.pairs.npy", "words.bytes.npy"]
)
def test_a_compiled_file_that_was_cut_short_is_rebuilt(folder, run, name):
    assert run("normalize", "--model", folder, "kelo").stdout == b"quelo\n"
    (path,) = folder.rglob(name)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    assert run("normalize", "--model", folder, "kelo").stdout == b"quelo\n"
    assert path.stat().st_size == len(whole)


def test_compiling_is_announced_and_happens_once(folder, run):
    first, second = (run("normalize", "--model", folder, "kelo").stderr for _ in range(2))
    assert b"Compiling the zz model" in first and second == b""


@pytest.mark.parametrize("release", ["model-1.0", "model-format-2"])
def test_the_model_of_each_release_opens_and_stays_as_it_was(tmp_path, release):
    # The fixtures are never regenerated: they stand for what users trained.
    folder = shutil.copytree(FIXTURES / release, tmp_path / "model")
    assert Normalizer(model=folder).normalize("Kelo prnd gulpeno!") == "Quelo parondo gulpeno!"
    assert Normalizer(model=folder, style="prose").normalize("mtr kima") == "Montaro quima."
    assert Normalizer(model=folder).suggest("fardna")[0].text == "fardina"
    for path in (FIXTURES / release).iterdir():
        assert (folder / path.name).read_bytes() == path.read_bytes()


def test_a_format_1_model_weighs_as_its_release_did(tmp_path):
    normalizer = Normalizer(
        model=shutil.copytree(FIXTURES / "model-1.0", tmp_path / "m"), threshold=0
    )
    edits = normalizer.explain("Kelo. Fardna. Gulpe. Trsl. Vnc. Quimo. Mtro. Sel.").edits
    released = [0.999, 0.996, 0.994, 0.995, 0.546, 0.998]
    assert [edit.confidence for edit in edits] == pytest.approx(released, abs=0.002)


def test_a_format_2_model_weighs_as_its_release_did(tmp_path):
    folder = shutil.copytree(FIXTURES / "model-2.0", tmp_path / "m")
    released = {
        "Kelo prnd gulpeno!": [("Quelo", 0.999), ("parondo", 0.989)],
        "belisco b gulpeno slvt": [("fardina", 0.88), ("selvita", 0.997)],
        "quelo b quima kima": [("belisco", 0.611), ("quima", 0.989)],
        "montaro b fardina vv": [("belisco", 0.999), ("vencura", 0.98)],
    }
    for text, expected in released.items():
        edits = Normalizer(model=folder).explain(text).edits
        assert [edit.replacement for edit in edits] == [text for text, _ in expected]
        assert [e.confidence for e in edits] == pytest.approx([p for _, p in expected], abs=0.002)


@pytest.mark.parametrize("release", ["model-1.0", "model-2.0"])
def test_the_model_of_an_earlier_release_mends_toward_a_users_term(tmp_path, release):
    folder = shutil.copytree(FIXTURES / release, tmp_path / "model")
    normalizer = Normalizer(model=folder, vocabulary=["Zentrio"])
    assert normalizer.normalize("gulpeno zentiro") == "gulpeno Zentrio"


def test_a_missing_extra_names_its_install_command(run, tmp_path):
    code = "import sys; sys.modules['scipy'] = None; from hybridnorm.cli import main; main()"
    result = run("train", __file__, "--lang", "en", "--out", "model", code=code, cwd=tmp_path)
    (message,) = result.stderr.decode().splitlines()
    assert "pip install" in message and "[train]" in message


def test_thai_needs_no_extra(run):
    code = "import sys; sys.modules['pythainlp'] = None; from hybridnorm.cli import main; main()"
    assert run("normalize", "--lang", "th", "ขอโทด", code=code).stdout.decode() == "ขอโทษ\n"
