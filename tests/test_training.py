"""Training, on a made-up language whose texters drop vowels and write k for qu."""

import gzip
import random
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from hybridnorm import Normalizer
from hybridnorm.cli import main
from hybridnorm.languages import language_of
from hybridnorm.loading import load_model
from hybridnorm.store.folder import checksums, read_json
from hybridnorm.text.tokens import Tokenizer
from hybridnorm.training.convention import conform
from hybridnorm.training.labelled import read_messages
from hybridnorm.training.phrases import mine_phrases

WORDS = "quelo quima parondo selvita montaro belisco fardina gulpeno trasilo vencura".split()  # noqa: SIM905
SHORT = {"quelo": "kelo", "quima": "kima", "parondo": "prnd", "selvita": "slvt", "montaro": "mtr"}


def messages(count):
    chance = random.Random(0)
    for _ in range(count):
        words = chance.choices(WORDS, k=5)
        yield [(SHORT.get(word, word) if chance.random() < 0.6 else word, word) for word in words]


def write_tokens(path, count=120):
    blocks = ("".join(f"{raw}\t{normal}\n" for raw, normal in rows) for rows in messages(count))
    path.write_text("\n".join(blocks))
    return path


def train(*arguments, out):
    arguments = ["train", *map(str, arguments), "--lang", "zz", "--out", str(out)]
    return CliRunner().invoke(main, arguments, env={"HYBRIDNORM_CORPORA": None})


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    result = train(write_tokens(folder / "a.norm"), out=folder / "model")
    assert result.exit_code == 0, result.output
    return folder / "model", result.output


def test_one_file_is_enough(trained):
    folder, output = trained
    assert Normalizer(model=folder).normalize("Kelo prnd gulpeno!") == "Quelo parondo gulpeno!"
    assert Normalizer(model=folder, style="prose").normalize("mtr kima") == "Montaro quima."
    assert float(output.rpartition(": ")[2]) > 90


def test_a_model_holds_no_rules_and_no_pickle(trained):
    folder, _ = trained
    assert Normalizer(model=folder).normalize("pls") == "pls"
    assert all(name.endswith((".json.xz", ".npz.xz")) for name in checksums(folder))


def test_training_is_repeatable(trained, tmp_path):
    train(write_tokens(tmp_path / "a.norm"), out=tmp_path / "again")
    assert checksums(tmp_path / "again") == checksums(trained[0])


def test_pairs_with_corpora_and_rules(tmp_path):
    pairs = [[" ".join(side) for side in zip(*rows, strict=True)] for rows in messages(3000)]
    (tmp_path / "a.tsv").write_text("".join(f"{raw}\t{normal}\n" for raw, normal in pairs[:120]))
    for kind, side in (("noisy", 0), ("clean", 1)):
        path = tmp_path / "corpora" / "zz" / kind / "a.txt.gz"
        path.parent.mkdir(parents=True)
        path.write_bytes(gzip.compress("\n".join(pair[side] for pair in pairs[120:]).encode()))
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "direct.tsv").write_text("sms\tstandard\tuse\nvv\tvencura\tsafe\n")
    options = "--corpora", tmp_path / "corpora", "--rules", tmp_path / "rules"
    result = train(tmp_path / "a.tsv", *options, out=tmp_path / "model")
    assert result.exit_code == 0, result.output
    shutil.rmtree(tmp_path / "rules")
    normalizer = Normalizer(model=tmp_path / "model")
    assert normalizer.normalize("vv slvt trasilo") == "vencura selvita trasilo"
    assert read_json(tmp_path / "model", "habits")["labels"]["kelo"].keys() == {"quelo"}
    assert list((tmp_path / "model.cache").glob("lexicon-*"))


def test_too_few_messages_leave_the_old_model(trained, tmp_path):
    out = shutil.copytree(trained[0], tmp_path / "model")
    result = train(write_tokens(tmp_path / "a.norm", 5), out=out)
    assert "at least 20 messages" in result.output
    assert checksums(out) == checksums(trained[0])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.norm", "model"]


def test_a_malformed_line_is_named(tmp_path):
    (tmp_path / "a.norm").write_text("kelo\tquelo\n\nprnd\tparondo\nkima\n")
    assert "a.norm, line 4" in train(tmp_path / "a.norm", out=tmp_path / "model").output


def test_other_files_are_not_replaced(tmp_path):
    result = train(write_tokens(tmp_path / "a.norm"), out=tmp_path)
    assert "holds other files" in result.output
    assert (tmp_path / "a.norm").exists()


def test_the_model_of_the_first_release_opens(tmp_path):
    # Never regenerated: it stands for what users trained with that release.
    folder = shutil.copytree(Path(__file__).parent / "fixtures" / "model-1.0", tmp_path / "model")
    assert Normalizer(model=folder).normalize("Kelo prnd gulpeno!") == "Quelo parondo gulpeno!"
    assert Normalizer(model=folder, style="prose").normalize("mtr kima") == "Montaro quima."
    assert Normalizer(model=folder).suggest("fardna")[0].text == "fardina"


def labelled(tmp_path, *lines):
    (tmp_path / "a.tsv").write_text("\n".join(lines))
    return read_messages(tmp_path / "a.tsv", Tokenizer(language_of("en")))


def test_pairs_are_aligned(tmp_path):
    (message,) = labelled(tmp_path, "pls thx r some where\tPlease, thanks, are you somewhere?")
    assert message.labels == ["please", "thanks", "are", "somewhere", ""]


def test_a_phrase_needs_three_different_messages(tmp_path):
    lines = [f"{name} gd nite\t{name} good night" for name in ("ann", "bob", "ann", "eve")]
    assert ("gd nite", "good night") not in mine_phrases(labelled(tmp_path, *lines[:3]))
    assert mine_phrases(labelled(tmp_path, *lines))["gd nite", "good night"] == 3


def test_labels_are_brought_to_our_convention(tmp_path):
    (message,) = labelled(tmp_path, "gonna buy colour paintt\tgonna buy color paint")
    assert conform(message, load_model("en")).labels == ["going to", "buy", "colour", "paint"]
