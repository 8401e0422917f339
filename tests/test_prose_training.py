"""Training a tagger, on a small made-up language."""

import numpy as np
import pytest
from optional import require

from hybridnorm.errors import UserError
from hybridnorm.prose.tagger import ALWAYS, COMMA, NO_MARK, QUESTION, STOP, UNCOUNTED, Tagger
from hybridnorm.training.prose import RECIPE, train_tagger

require("torch")

SMALL = """
[zz]
rows = 50
state_width = 16
batch_words = 200

[[zz.stages]]
rate = 0.02
passes = { talk = 12, labelled = 12 }

[[zz.stages]]
rate = 0.01
passes = { talk = 4, written = 600 }
"""


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zz")
    talk = [f"We met in Zorb {n} times. Kwa we go?" for n in range(60)]
    talk += [f"If we met {n} times, they can blip." for n in range(60)]
    files = {
        "clean/talk.txt": "\n".join([*talk, "We met Xanadu in Zorb."]),
        "labelled/a.train.tsv": "".join(f"we cn {n}\tWe can {n}.\n" for n in range(20)),
        "labelled/a.dev.tsv": "".join(f"we cn {n}\tWe, can {n}?\n" for n in range(200)),
        "prose.toml": RECIPE.read_text("utf-8") + SMALL,
        "prose.zz.txt": "They blip, we can.\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def trained(corpora):
    train_tagger("zz", corpora, corpora / "tagger.npz", corpora / "prose.toml")
    return corpora / "tagger.npz"


def tag(path, text):
    tagger, keys = Tagger(path), text.split()
    return tagger.tag(keys, list(map(tagger.entry, keys)))


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("we met in zorb 0 times kwa we go", {"times": STOP, "go": QUESTION}),
        ("if we met 0 times they can blip", {"times": COMMA, "blip": STOP}),
        ("they blip we can", {"blip": COMMA, "can": STOP}),
    ],
)
def test_numpy_finds_the_marks_that_torch_learned(trained, text, marks):
    found = {each.key: np.argmax(each.marks) for each in tag(trained, text)}
    assert {key: mark for key, mark in found.items() if mark != NO_MARK} == marks


def test_a_name_is_learned_with_its_spelling(trained):
    _, met, _, zorb, *_ = tag(trained, "we met in zorb 0 times")
    assert zorb.entry[:2] == ("Zorb", ALWAYS)
    assert met.capital < 0.5 < zorb.capital


def test_a_word_of_one_message_is_not_stored(trained):
    assert Tagger(trained).entry("xanadu").grade == UNCOUNTED


def test_the_bytes_repeat_and_do_not_depend_on_a_dev_file(corpora, trained):
    (corpora / "labelled/a.dev.tsv").unlink()
    train_tagger("zz", corpora, corpora / "again.npz", corpora / "prose.toml")
    assert (corpora / "again.npz").read_bytes() == trained.read_bytes()


@pytest.mark.parametrize(("lang", "error"), [("xx", "no settings"), ("fr", "found no")])
def test_what_is_missing_is_named(tmp_path, lang, error):
    with pytest.raises(UserError, match=error):
        train_tagger(lang, tmp_path, tmp_path / "tagger.npz")
