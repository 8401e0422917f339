import json
import lzma
from pathlib import Path

import pytest

from hybridnorm.languages import Language
from hybridnorm.prose.network import Network
from hybridnorm.prose.style import Prose
from hybridnorm.text.edits import apply
from hybridnorm.text.tokens import Tokenizer
from hybridnorm.training.prose import count_prose, run_ons

TOKENIZER = Tokenizer(Language("xx", "xx", break_threshold=0.85))
LINES = [
    line
    for n in range(30)
    for line in (f"We met in Zorb {n} times.", f"They can zorb {n} times.", f"Kwa we go {n} ?")
]


def learn(tmp_path, lines, tokenizer=TOKENIZER):
    """The statistics as a model folder would hold them."""
    path = tmp_path / "pairs.tsv"
    path.write_text("".join(f"{line.lower()}\t{line}\n" for line in lines), encoding="utf-8")
    return json.dumps(count_prose(tokenizer, None, [path]))


def polish(stored, text):
    prose = Prose(json.loads(stored), {}, {}, TOKENIZER)
    return apply(text, prose.polish(TOKENIZER(text), [], [], [])[0])


def test_capitals_and_marks_are_learned_from_labelled_files_alone(tmp_path):
    stored = learn(tmp_path, LINES)
    assert polish(stored, "we can zorb in zorb\nkwa we go") == "We can zorb in Zorb.\nKwa we go ?"
    assert polish(stored, "we met 2 times they can zorb") == "We met 2 times. They can zorb."


def test_two_titles_in_a_careful_file_make_no_name_of_an_everyday_word(tmp_path):
    news = [f"We met in Zorb {n} times." for n in range(300)]
    news += ["They saw Blip Fair twice.", "They won the Blip Cup."]
    chat = [f"{we} can blip {n} times." for n in range(60) for we in ("We", "they")]
    for name, lines in {"news": news, "chat": chat}.items():
        pairs = "".join(f"{line.lower()}\t{line}\n" for line in lines)
        (tmp_path / f"{name}.tsv").write_text(pairs, encoding="utf-8")
    stored = json.dumps(count_prose(TOKENIZER, None, sorted(tmp_path.glob("*.tsv"))))
    assert polish(stored, "so blip in zorb") == "So blip in Zorb."


def test_enough_text_also_gives_a_network_that_tells_a_stop_from_a_comma(tmp_path, monkeypatch):
    lines = [f"We met {n} times. They can zorb." for n in range(1500)]
    lines += [f"If we met {n} times, they can zorb." for n in range(1500)]
    lines.append("Xanadu is " + "xanadu " * 30 + "too.")
    assert "break_network" not in learn(tmp_path, lines)
    monkeypatch.setattr(run_ons, "FEWEST_STOPS", 1000)
    stored = learn(tmp_path, lines)
    assert "xanadu" not in stored.lower()
    network = Network(json.loads(stored)["break_network"])
    words = ["we", "met", "0", "times", "they", "can", "zorb"]
    assert network.odds_of_stop(words, 0, 4) > 20
    assert network.odds_of_stop(["if", *words], 0, 5) < -20
    assert polish(stored, "we met 2 times they can zorb") == "We met 2 times. They can zorb."


@pytest.mark.parametrize("copies", [1, 20])
def test_nothing_is_stored_that_only_one_message_has(tmp_path, copies):
    words = ["Xanadu", "xanadu", "XANADU", "hunter. b", "in Zorb can"] * 12
    secret = " ".join(f"Hunter we {word} met {n} times?" for n, word in enumerate(words))
    stored = learn(tmp_path, LINES + [secret, secret.upper()] * copies).lower()
    assert "xanadu" not in stored and "hunter" not in stored and "zorb can" not in stored
    (zorb,) = (row for row in json.loads(stored)["cased"] if row[0] == "zorb")
    assert "in" in zorb[2] and "can" not in zorb[3]


@pytest.mark.parametrize("lines", [["no marks"], ["One."], ["One?", "Two."]])
def test_too_little_text_still_gives_a_prose_style(tmp_path, lines):
    assert polish(learn(tmp_path, lines), "we go") == "We go."


def test_a_language_without_capitals_and_marks_has_no_statistics(tmp_path):
    assert learn(tmp_path, LINES, Tokenizer(Language("xx", "xx", punctuated=False))) == "{}"


def test_the_statistics_of_a_released_model_still_serve():
    path = Path(__file__).parent / "fixtures" / "model-1.0" / "usage.json.xz"
    assert polish(lzma.decompress(path.read_bytes()), "we go\nso do they") == "We go.\nSo do they."
