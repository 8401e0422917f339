import csv
from pathlib import Path

import pytest
from click.testing import CliRunner

from hybridnorm import Edit, Normalizer, Result, Suggestion
from hybridnorm.cli import main
from hybridnorm.files import TalliedWord, Tally, normalize_file
from hybridnorm.files.reading import Passage
from hybridnorm.phrasebook.book import Phrasebook


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("log.csv").write_text("id,text\n1,Pls call tmrw\n2,\n3,=zzxqkv Pls\n4,hello\n")

    def run(line, status=0):
        result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def rows(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("options", ["", "--style prose", "--jobs 2"])
def test_report(cli, options):
    Path("log.csv").write_text("text\nPls call tmrw\n= see zzxqkv Pls\nhello there\n")
    assert "2 changed, 0 doubted and 1 unknown" in cli(f"report log.csv -o words.csv {options}")
    assert rows("words.csv") == [
        ["word", "count", "status", "reading", "example", "meaning", "topic"],
        ["pls", "2", "changed", "please", "Pls call tmrw", "", ""],
        ["tmrw", "1", "changed", "tomorrow", "Pls call tmrw", "", ""],
        ["zzxqkv", "1", "unknown", "", "'= see zzxqkv Pls", "", ""],
    ]
    assert not Path("phrasebook.db").exists()


@pytest.mark.parametrize("options", ["", "--style prose", "--jobs 2"])
def test_slang_is_listed_with_its_topic_and_never_queued(cli, options):
    chat = "i ran 5 kms\nno cap i wanna kms\nKMS 💀\n"
    Path("chat.txt").write_text(chat, encoding="utf-8")
    assert "with a topic: self-harm 1\n" in cli(f"report chat.txt -o words.csv --queue {options}")
    slang = [(row[0], row[1], row[4], row[6]) for row in rows("words.csv") if row[2] == "slang"]
    assert slang == [
        ("kms", "2", "no cap i wanna kms", "self-harm"),
        ("no cap", "1", "no cap i wanna kms", ""),
        ("💀", "1", "KMS 💀", ""),
    ]
    assert [record["sms"] for record in Phrasebook().suggestions()] == ["wanna"]


def test_a_doubted_word_has_its_best_guess_and_a_short_example():
    text, tally = "a " * 100 + "wen" + " b" * 100, Tally()
    doubt = Edit(200, 203, "wen", "wen", "direct", 0.6, (Suggestion("when", 0.4),))
    tally.listen(Passage("", text), Result(text, [], [doubt], "en"))
    example = "…" + "a " * 30 + "wen" + " b" * 30 + "…"
    assert tally.words("doubted") == [TalliedWord("wen", 1, "doubted", "when", example, "en")]
    assert tally.words("changed") == []


def test_the_tally_comes_from_the_same_run(cli):
    tally = Tally()
    counts = normalize_file(Normalizer(), "log.csv", "out.csv", tally=tally)
    assert (counts.messages, counts.changed) == (3, 2)
    assert [word[:2] for word in tally.words("changed")] == [("pls", 2), ("tmrw", 1)]


def test_queue_suggests_what_has_no_entry_yet(cli):
    book = Phrasebook("book.db")
    book.add("en", "tmrw", "tomorrow")
    assert "queued: 1." in cli("report log.csv -o words.csv --queue --db book.db --phrases book.db")
    pending = [(s["sms"], s["standard"], s["count"]) for s in book.suggestions()]
    assert pending == [("pls", "please", 2)]
    assert len(book.entries("en")) == 1


def test_edits_and_the_closing_line(cli):
    closing = cli("file log.csv -o out.csv --edits edits.csv")
    assert closing.startswith("Changed 2 of 3 messages in column 'text': out.csv")
    assert "apostrophe" in closing and "--raw" in closing
    header, *edits = rows("edits.csv")
    assert " ".join(header) == "sheet row column start end original replacement stage confidence"
    assert [edit[:7] for edit in edits] == [
        ["", "2", "text", "0", "3", "Pls", "Please"],
        ["", "2", "text", "9", "13", "tmrw", "tomorrow"],
        ["", "4", "text", "8", "11", "Pls", "Please"],
    ]
    assert all(0.5 <= float(edit[8]) <= 1 for edit in edits)
    assert "apostrophe" not in cli("file log.csv -o raw.csv --raw")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("report log.csv -o log.csv", "would replace the input"),
        ("report log.csv -o ours.csv --phrases ours.csv", "would replace the input"),
        ("report log.csv -o new.csv --queue --db new.csv", "would replace the input"),
        ("report log.csv -o words.xlsx", "must be a .tsv or .csv"),
        ("report log.csv -o ours.csv --column note", "Choose with --column"),
        ("file log.csv -o out.csv --edits log.csv", "would replace the input"),
        ("file log.csv -o out.csv --edits ours.csv --phrases ours.csv", "would replace the input"),
        ("file log.csv -o out.csv --edits out.csv", "two outputs"),
        ("file log.csv -o out.csv --edits ours.csv --column note", "no column 'note'"),
    ],
)
def test_a_refusal_writes_nothing(cli, line, message):
    Path("ours.csv").write_text("cx,customer\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert message in cli(line, status=1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_word_is_counted_once_whether_or_not_it_had_a_guess():
    tally, doubt = Tally(), Edit(0, 3, "wen", "wen", "direct", 0.6, (Suggestion("when", 0.4),))
    for doubts, unknown in (([], ["wen"]), ([], ["wen"]), ([doubt], [])):
        tally.listen(Passage("", "wen"), Result("wen", [], doubts, "en", [], unknown))
    assert [word[:4] for word in tally.words()] == [("wen", 3, "doubted", "when")]


TELEGRAM = '{"messages": [{"type": "message", "date": "1", "from": "Zorvath Qil", "text": %s}]}'
CHATS = {
    "chat.txt": "1/2/24, 10:00 - Al: is zqxjv with Zorvath\n1/2/24, 10:01 - Zorvath Qil: no\n",
    "log.txt": "Al: is zqxjv with zorvath\nZorvath: no\n",
    "sms.xml": '<smses><sms body="is zqxjv with Zorvath" contact_name="Zorvath Qil"/></smses>',
    "result.json": TELEGRAM % '["is zqxjv with Zorvath ", {"type": "code", "text": "blorft"}]',
}


@pytest.mark.parametrize("name", CHATS)
def test_senders_and_code_are_no_unknown_words(tmp_path, name):
    (tmp_path / name).write_text(CHATS[name])
    tally = Tally()
    normalize_file(Normalizer(), tmp_path / name, tmp_path / "out", tally=tally)
    assert [word[:3] for word in tally.words()] == [("zqxjv", 1, "unknown")]


@pytest.mark.parametrize("options", ["", "--edits edits.csv"])
def test_messages_in_other_languages_are_counted(cli, options):
    Path("log.csv").write_text("text\npls call me\nпривет как дела\n\n12\n", "utf-8")
    assert "Left 1 in a language that" in cli(f"file log.csv -o out.csv --lang auto {options}")
