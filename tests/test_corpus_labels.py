"""Labels of corpus lines, which are stored without the lines."""

import re

import pytest

from hybridnorm import UserError
from hybridnorm.engine.loading import load_engine
from hybridnorm.paths import RULES
from hybridnorm.training.corpus import fingerprint, lines_for
from hybridnorm.training.corpus_labels import labelled_lines, with_changes


@pytest.mark.parametrize(
    ("lang", "text", "changes", "labels"),
    [
        ("en", "Teh cat, teh dog", "teh>the", ["the", "cat", ",", "the", "dog"]),
        ("en", "2 seats 2 Leeds", "2#2>to", ["2", "seats", "to", "leeds"]),
        ("en", "gg to morrow", "gg>?; to morrow>tomorrow", [None, "tomorrow", ""]),
        ("en", "ask Wen", "", ["ask", "wen"]),
        ("fr", "j ai dit j'etais", "etais>étais; j ai>j'ai", ["j'ai", "", "dit", "j'", "étais"]),
    ],
)
def test_changes_become_a_label_for_each_token(lang, text, changes, labels):
    tokenizer = load_engine(lang).model.tokenizer
    assert with_changes(tokenizer(text), changes, tokenizer).labels == labels


def test_only_the_lines_that_a_row_names_are_read(tmp_path):
    corpus, table = tmp_path / "noisy" / "chat.txt", tmp_path / "labels" / "noisy-chat.tsv"
    corpus.parent.mkdir()
    table.parent.mkdir()
    corpus.write_text("".join(f"teh {n}\n" for n in range(50)))
    mended, kept, *_ = lines_for(corpus, "examples")
    table.write_text(f"# Note\n{fingerprint(mended):08x}\tteh>the\n{fingerprint(kept):08x}\n")

    found = labelled_lines(tmp_path, tmp_path, load_engine("en").model.tokenizer)
    assert {each.message.text: each.labels[0] for each in found} == {mended: "the", kept: "teh"}


@pytest.mark.parametrize("path", sorted(RULES.glob("*/labels/*-*.tsv")), ids=lambda path: path.stem)
def test_the_shipped_rows_are_well_formed(path):
    change = r"[^>;#]+(#\d+)?>[^>;]+"
    row = re.compile(rf"[0-9a-f]{{8}}(\t{change}(; {change})*)?")
    _, *rows = path.read_text(encoding="utf-8").splitlines()
    assert rows
    assert [line for line in rows if not row.fullmatch(line)] == []


def test_labels_that_match_no_line_are_an_error(tmp_path):
    corpus, table = tmp_path / "noisy" / "chat.txt", tmp_path / "labels" / "noisy-chat.tsv"
    corpus.parent.mkdir()
    table.parent.mkdir()
    corpus.write_text("teh end\n")
    table.write_text(f"{fingerprint('teh end'):08x}\n{fingerprint('another edition'):08x}\n")
    with pytest.raises(UserError, match="1 of the 2 labels for .*chat.txt match none"):
        list(labelled_lines(tmp_path, tmp_path, load_engine("en").model.tokenizer))
