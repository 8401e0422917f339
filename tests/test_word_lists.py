"""Our labels for single words, and the published lists that they overrule."""

import pytest

from hybridnorm.engine.candidates.neighbours import listed, unpack
from hybridnorm.languages import language_of
from hybridnorm.model.lexicon import RARE, UNKNOWN, Lexeme
from hybridnorm.paths import RULES
from hybridnorm.training.word_lists import WordLabel, listed_pairs, read_word_labels, with_label

# A published list gives it as a misspelling of "tough", and it is used like "thought".
WORD = Lexeme("tought", neighbours="tough:0:4|thought:80:0")


@pytest.mark.parametrize(
    ("label", "level", "misspelling_of", "proposed"),
    [
        (WordLabel("real", []), RARE, [], {"thought"}),
        (WordLabel("either", ["taught"]), UNKNOWN, [], {"thought", "taught"}),
        (WordLabel("slip", ["thought", "taught"]), UNKNOWN, ["thought"], {"thought", "taught"}),
    ],
)
def test_a_label_overrules_a_published_list(label, level, misspelling_of, proposed):
    lexeme = with_label(WORD, label)
    assert lexeme.standard == level
    assert listed(lexeme.neighbours) == misspelling_of
    assert set(unpack(lexeme.neighbours)) == proposed


def test_a_listed_pair_that_changes_the_number_is_left_out(tmp_path):
    (tmp_path / "words").mkdir()
    rows = ["familys\tfamilies", "succes\tsuccess", "citties\tcity", "countery\tcountries"]
    (tmp_path / "words" / "misspellings.tsv").write_text("\n".join(rows))
    found = [variant for variant, _, _ in listed_pairs(tmp_path, language_of("en"))]
    assert found == ["familys", "succes"]


def test_the_shipped_labels_are_well_formed():
    labels = read_word_labels(RULES / "en")
    assert {label.kind for label in labels.values()} == {"real", "slip", "either"}
    wrong = [w for w, (kind, readings) in labels.items() if (kind == "real") == bool(readings)]
    assert wrong == []
