"""Training, on a made-up language whose texters drop vowels and write k for qu."""

import gzip
import lzma
import random
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from optional import require

from hybridnorm import Normalizer
from hybridnorm.cli import main
from hybridnorm.engine.loading import load_engine
from hybridnorm.evaluation import Outcome
from hybridnorm.languages import language_of
from hybridnorm.model.folder import checksums, read_json, read_manifest
from hybridnorm.model.lexicon import Lexeme
from hybridnorm.text.tokens import Tokenizer
from hybridnorm.training.convention import conform
from hybridnorm.training.estimate import error_reduction_of_stretches
from hybridnorm.training.labelled import read_messages
from hybridnorm.training.lexicon import _targets
from hybridnorm.training.phrases import mine_phrases

FIXTURES = Path(__file__).parent / "fixtures"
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


def train(*arguments, out, lang="zz"):
    arguments = ["train", *map(str, arguments), "--lang", lang, "--out", str(out)]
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
    score, low, high = map(float, re.search(r": (\S+) \(95%: (\S+) to (\S+)\)", output).groups())
    assert 85 < low <= score <= high


def test_the_estimate_does_not_reward_knowing_the_neighbouring_messages(tmp_path):
    """Each third of the file has a form of its own, which nothing but the table can mend."""
    forms = ["xyz"] * 36 + ["wwq"] * 48 + ["jjh"] * 36
    blocks = (
        f"{form}\tgulpeno\n" + "".join(f"{word}\t{word}\n" for _, word in rows)
        for form, rows in zip(forms, messages(120), strict=True)
    )
    (tmp_path / "a.norm").write_text("\n".join(blocks))
    output = train(tmp_path / "a.norm", out=tmp_path / "model").output
    assert float(re.search(r"120 held-out messages: (\S+)", output)[1]) < 25


def test_the_interval_is_wider_when_the_stretches_of_a_file_differ():
    mended, missed = Outcome(1, 0), Outcome(1, 1)
    alike = error_reduction_of_stretches([[mended, missed] * 50] * 10)
    unlike = error_reduction_of_stretches([[mended] * 100, [missed] * 100] * 5)
    assert alike == (50, pytest.approx((47, 53), abs=1))
    assert unlike == (50, pytest.approx((12.3, 87.7), abs=0.1))


def test_a_mark_that_goes_with_its_word_is_learned_from_few_messages(tmp_path):
    path = write_tokens(tmp_path / "a.norm")
    with path.open("a") as file:
        file.write("\nqu.\tquelo\ntrasilo\ttrasilo\n")
    assert train(path, out=tmp_path / "model").exit_code == 0
    assert read_json(tmp_path / "model", "labels")["counts"]["qu."] == {"quelo": 1}


def test_a_model_holds_no_rules_and_no_pickle(trained):
    folder, _ = trained
    assert Normalizer(model=folder).normalize("pls") == "pls"
    assert all(name.endswith((".json.xz", ".npz.xz")) for name in checksums(folder))


def test_training_is_repeatable(trained, tmp_path):
    train(write_tokens(tmp_path / "a.norm"), out=tmp_path / "again")
    assert checksums(tmp_path / "again") == checksums(trained[0])


def test_pairs_with_corpora_and_rules(tmp_path):
    require("gensim")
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
    assert read_json(tmp_path / "model", "labels")["counts"]["kelo"].keys() == {"quelo"}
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


def test_another_programs_model_json_is_no_model_of_ours(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 1, "files": {"main.py": {"size": 1}}}')
    (tmp_path / "main.py").write_text("x")
    assert "holds other files" in train(write_tokens(tmp_path / "a.norm"), out=tmp_path).output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.norm", "main.py", "model.json"]


def test_only_the_files_of_the_old_model_are_replaced(trained, tmp_path):
    out = shutil.copytree(FIXTURES / "model-1.0", tmp_path / "project")
    theirs = ["notes.txt", "phrasebook.db", "backup.json.xz", "rules/mine.tsv"]
    for name in theirs:
        (out / name).parent.mkdir(exist_ok=True)
        (out / name).write_text(name)
    assert train(write_tokens(out / "a.norm"), out=out).exit_code == 0
    assert [(out / name).read_text() for name in theirs] == theirs
    assert (out / "a.norm").exists() and not (out / "habits.json.xz").exists()
    assert read_manifest(out) == read_manifest(trained[0])


def test_a_word_that_one_message_holds_is_not_stored(tmp_path):
    require("gensim")
    secrets = ["hunterzq", "vrbanekova", "qwixtrel"]
    message = [
        ("kelo", "quelo"),
        *[(secrets[0],) * 2] * 4,
        ("vrbnkv", secrets[1]),
        ("slvtaa", "selvita"),
    ]
    path = write_tokens(tmp_path / "a.norm")
    with path.open("a") as file:  # the same message twice is still one message
        file.write(2 * ("\n" + "".join(f"{raw}\t{normal}\n" for raw, normal in message)))
    corpus = tmp_path / "corpora" / "noisy" / "a.txt"
    corpus.parent.mkdir(parents=True)
    corpus.write_text(
        "".join(f"Kelo {secrets[2]} {secrets[2]}.\nkelo prnd {n}.\n" for n in range(50))
    )
    assert train(path, "--corpora", corpus.parents[1], out=tmp_path / "model").exit_code == 0
    stored = b"".join(lzma.decompress(p.read_bytes()) for p in (tmp_path / "model").glob("*.xz"))
    assert [word for word in secrets if word.encode() in stored] == []
    assert b"slvtaa" in stored


def test_a_language_that_wordfreq_lacks_gets_no_other_languages_words():
    from hybridnorm.training.dictionary import frequencies

    assert frequencies(language_of("sw"), None) == {}
    assert "nije" in frequencies(language_of("hr"), None)


def test_a_word_is_not_proposed_without_its_usual_accents():
    zipf = {"todavía": 52, "todavia": 41, "sabía": 50, "sabia": 47, "video": 55, "vídeo": 49}
    lexemes = {word: Lexeme(word, zipf=each) for word, each in zipf.items()}
    assert zipf.keys() - _targets(lexemes, language_of("es"), {}) == {"todavia"}


def test_english_needs_no_system_dictionary(tmp_path, monkeypatch):
    from hybridnorm.training import dictionary

    monkeypatch.setattr(dictionary, "_SCOWL", tmp_path / "missing")
    monkeypatch.setattr(dictionary, "_FREQUENT", 3000)
    result = train(write_tokens(tmp_path / "a.norm"), out=tmp_path / "model", lang="en")
    assert result.exit_code == 0, result.output
    assert Normalizer(model=tmp_path / "model").normalize("kelo prnd") == "quelo parondo"


def labelled(tmp_path, *lines):
    (tmp_path / "a.tsv").write_text("\n".join(lines))
    return read_messages(tmp_path / "a.tsv", Tokenizer(language_of("en")))


def test_pairs_are_aligned(tmp_path):
    (message,) = labelled(tmp_path, "pls thx r some where\tPlease, thanks, are you somewhere?")
    assert message.labels == ["please", "thanks", "are", "somewhere", ""]


def test_an_apostrophe_typed_for_an_accent_goes_with_its_word(tmp_path):
    (tmp_path / "a.norm").write_text("puo'\tpuò\nsn'\tson'\n", encoding="utf-8")
    (message,) = read_messages(tmp_path / "a.norm", Tokenizer(language_of("zz")))
    assert message.labels == ["può", "", "son", "'"]
    assert message.label(0, 1) == message.label(0, 2) == "può"


def test_a_phrase_needs_three_different_messages(tmp_path):
    lines = [f"{name} gd nite\t{name} good night" for name in ("ann", "bob", "ann", "eve")]
    assert ("gd nite", "good night") not in mine_phrases(labelled(tmp_path, *lines[:3]))
    assert mine_phrases(labelled(tmp_path, *lines))["gd nite", "good night"] == 3


def test_labels_are_brought_to_our_convention(tmp_path):
    (message,) = labelled(tmp_path, "gonna buy colour paintt\tgonna buy color paint")
    assert conform([[message]], load_engine("en").model)[0][0].labels == [
        "going to",
        "buy",
        "colour",
        "paint",
    ]
