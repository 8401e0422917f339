"""Scores, on files small enough to work out on paper, and the reader of labelled files."""

import pytest
from click.testing import CliRunner

from hybridnorm import Normalizer, UserError
from hybridnorm.cli import main
from hybridnorm.evaluation import evaluate
from hybridnorm.io.pairs import read_pairs

# At threshold 1 only these entries apply, so the scores do not depend on the model.
OWN = {"u": "you", "r": "are", "2": "to", "idk": "I don't know"}

# Four tokens need a change. We mend u and idk, get r wrong, miss gr8, and damage one of the
# four correct tokens. The masked handle is left out.
TOKENS = "U\tyou\nr\tour\ngr8\tgreat\nnow\tnow\n\n"
TOKENS += "idk\ti don't know\n2\t2\ncats\tCats\n!\t!\n@al\t[mention]\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def score(path):
    return evaluate(Normalizer(phrases=OWN, threshold=1), path)


def test_token_file(write):
    report = score(write("a.norm", TOKENS))
    assert report.scores == {"ERR": 25, "precision": 50, "recall": 50, "F1": 50, "damage": 2500}
    assert set(report.errors) == {("r", "are", "our"), ("gr8", "gr8", "great"), ("2", "to", "2")}
    # Twice the first message scores 1 in 3; twice the second, 0.
    assert (report.messages, report.interval) == (2, (0, pytest.approx(100 / 3)))


def test_message_pairs(write):
    # Ten words. The input has 4 errors and the output 2, one in the 4 words that were right.
    text = "u r gr8 at it, u\tYou are great at it. You!\nI have 2 cats\tI have 2 cats.\n"
    report = score(write("a.tsv", text))
    assert {name: value for name, value in report.scores.items() if "BLEU" not in name} == {
        "word error reduction": 50,
        "word error rate of the input": 40,
        "word error rate": 20,
        "damage": 2500,
    }
    assert set(report.errors) == {("gr8", "gr8", "great"), ("2", "to", "2")}


def test_bleu(write):
    scores = score(write("a.tsv", "u can come here now\tyou can come here now\n")).scores
    assert scores["BLEU"] == 100
    assert scores["BLEU of the input"] == pytest.approx(100 * (4 / 5 * 3 / 4 * 2 / 3 / 2) ** 0.25)


def test_text_that_needs_no_change(write):
    report = score(write("a.txt", "I have 2 cats.\n\nAll is well here, thank you!\n"))
    assert (report.scores, report.messages) == ({"damage": 1000}, 2)


def test_the_command_signs_its_scores(write):
    own = write("own.tsv", "".join(f"{sms}\t{standard}\n" for sms, standard in OWN.items()))
    line = f"evaluate {write('a.norm', TOKENS)} --phrases {own} --threshold 1 --errors 1"
    header, headline, *_, error = CliRunner().invoke(main, line.split()).output.splitlines()
    assert Normalizer().signature in header and header.endswith("a.norm, 2 messages")
    assert headline == "ERR: 25.0  (95%: 0.0 to 33.3)"
    assert error == "    1  'r' gave 'are', expected 'our'"


@pytest.mark.parametrize(
    "name, text, encoding",
    [
        ("a.tsv", 'c u, "Zoé"\tsee you, "Zoé"\nthx\tthanks', "utf-8"),
        ("a.tsv", 'SMS\tStandard\r\nc u, "Zoé"\tsee you, "Zoé"\t\r\n\r\nthx\tthanks\r\n', "cp1252"),
        ("a.txt", 'c u, "Zoé" \t see you, "Zoé"\nthx\tthanks\n', "utf-16"),
        ("a.csv", 'raw,normal\n"c u, ""Zoé""","see you, ""Zoé"""\nthx,thanks\n', "utf-8-sig"),
        ("a.csv", 'Pairs\nraw;normal\n"c u, ""Zoé""";"see you, ""Zoé"""\nthx;thanks\n', "utf-8"),
        ("a.tsv", '"c u, ""Zoé"""\t"see you, ""Zoé"""\nthx\tthanks\n', "utf-8"),
        ("a.tsv", 'id\tnormal\traw\n1\tsee you, "Zoé"\tc u, "Zoé"\n2\tthanks\tthx', "utf-8"),
    ],
)
def test_pairs_as_people_save_them(write, name, text, encoding):
    pairs = [[('c u, "Zoé"', 'see you, "Zoé"')], [("thx", "thanks")]]
    assert read_pairs(write(name, text, encoding)) == (pairs, False)


def test_a_line_break_in_a_cell_still_parts_words(write):
    assert read_pairs(write("a.csv", '"c u\nl8r",see you later\n')).messages == [
        [("c u\nl8r", "see you later")]
    ]


def test_tokens_that_merge_and_quotation_marks(write):
    pairs = read_pairs(write("a.tsv", '"\t"\nto\ttoday\nday\t\n\t\nu\tyou\n'))
    assert pairs == ([[('"', '"'), ("to", "today"), ("day", "")], [("u", "you")]], True)


def test_thai_from_a_windows_editor(write):
    path = write("a.tsv", "ขอโทด\tขอโทษ\n", "cp874")
    assert read_pairs(path, "th").messages == [[("ขอโทด", "ขอโทษ")]]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("\n\n", "holds no messages"),
        ("c u\tsee you\nthx\n", "line 2: expected two columns"),
        ("Tokens\nu\tyou\n\nr\tare\n", "line 1: expected two columns"),
        ("c u\tsee you\tlater\n", "line 1: expected two columns"),
        ("c u\tsee you\n" + "a" * 10_001 + "\tb\n", "line 2: longer than 10,000"),
    ],
    ids=["empty", "one column", "title", "three columns", "long line"],
)
def test_bad_pairs(write, text, cause):
    with pytest.raises(UserError, match=cause):
        read_pairs(write("a.tsv", text))
