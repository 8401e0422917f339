import openpyxl
import pandas
import pytest
from optional import require

from hybridnorm import Normalizer, UserError
from hybridnorm.files import ColumnCounts, UnclearColumn, normalize_file, read_messages

MESSAGES = ["pls call me tmrw", "thx for the help", "is it open today", "where is my order"]


@pytest.fixture(params=[".csv", ".jsonl", ".json", ".xlsx", ".parquet"])
def save(request, tmp_path):
    """Writes columns as a table, in each format in turn."""
    if request.param == ".parquet":
        require("pyarrow")

    def write(columns):
        frame, path = pandas.DataFrame(columns), tmp_path / f"in{request.param}"
        if "json" in path.suffix:
            frame.to_json(path, orient="records", lines=path.suffix == ".jsonl")
        else:
            writers = {".csv": frame.to_csv, ".xlsx": frame.to_excel, ".parquet": frame.to_parquet}
            writers[path.suffix](path, index=False)
        return path

    return write


@pytest.mark.parametrize(
    "columns",
    [
        {"Comment": [""] * 4, "Description": MESSAGES},
        {"SMS": ["yes", "No", "Y", "no"], "Description": MESSAGES},
        {"SMS": ["opted in", "opted out"] * 2, "Description": MESSAGES},
        {"SMS": ["07700 900123", "07700 900124", "", ""], "utterance": MESSAGES},
        {"description": ["Runs a small bakery"] * 4, "text": MESSAGES},
        {"name": ["Wen Yu", "Al Dat", "Bo Li", "Jo Ng"], "Messages": MESSAGES},
    ],
    ids=lambda columns: "+".join(columns),
)
def test_the_column_is_judged_by_name_and_content(save, columns):
    assert list(read_messages(save(columns))) == MESSAGES


@pytest.mark.parametrize(
    "columns",
    [
        {"Comment": [""] * 4, "Details": MESSAGES},
        {"SMS": ["yes", "no", "yes", "no"], "Details": MESSAGES},
        {"SMS": ["sent", "failed"] * 2, "Details": MESSAGES},
        {"Comment": ["call back", "", "", ""], "Description": MESSAGES},
        {"id": ["a1", "a2", "a3", "a4"], "Details": MESSAGES},
    ],
    ids=lambda columns: "+".join(columns),
)
def test_an_unclear_column_is_asked_for(save, columns):
    source = save(columns)
    with pytest.raises(UnclearColumn) as raised:
        list(read_messages(source))
    assert raised.value.candidates == list(columns)[::-1]
    assert list(read_messages(source, raised.value.candidates[0])) == MESSAGES


def test_several_columns(save):
    source = save({"A": ["pls", "hello", None], "n": [1, 2, 3], "B": ["thx", None, "tmrw"]})
    target = source.with_stem("out")
    counts = normalize_file(Normalizer(), source, target, ["a", "B"])
    assert [(c.name, c.messages, c.changed) for c in counts.columns] == [("A", 2, 1), ("B", 2, 2)]
    assert (counts.messages, counts.changed) == (4, 3)
    assert list(read_messages(target, "A_normalized")) == ["please", "hello"]
    assert list(read_messages(target, "B_normalized")) == ["thanks", "tomorrow"]
    assert list(read_messages(target, "B")) == ["thx", "tmrw"]
    with pytest.raises(UnclearColumn, match="no column 'C'"):
        normalize_file(Normalizer(), source, target, ["A", "C"])
    with pytest.raises(UserError, match="already a column 'A_normalized'"):
        normalize_file(Normalizer(), target, source, "A")


@pytest.mark.parametrize("separator", "\t,;")
def test_a_table_saved_as_txt(tmp_path, separator):
    source, target = tmp_path / "in.txt", tmp_path / "out.txt"
    source.write_text("id,state,message\n2,ND,pls\n".replace(",", separator))
    normalize_file(Normalizer(), source, target)
    expected = "id,state,message,message_normalized\n2,ND,pls,please\n"
    assert target.read_text() == expected.replace(",", separator)


@pytest.mark.parametrize(
    "text",
    [
        "ok, pls\nyes, thx\n",
        "text\npls call\n",
        "\tpls\n\tthx\n",
        "ok, text\nthx\npls\n",
        "a\tb\nc\n",
    ],
)
def test_text_that_is_no_table(tmp_path, text):
    (source := tmp_path / "in.txt").write_text(text)
    assert list(read_messages(source)) == text.splitlines()


def test_a_table_without_a_header(tmp_path):
    source, target = tmp_path / "in.tsv", tmp_path / "out.tsv"
    source.write_text("ham\tpls call\nspam\tthx\n")
    with pytest.raises(UnclearColumn, match="give the column's number"):
        normalize_file(Normalizer(), source, target)
    normalize_file(Normalizer(), source, target, "2")
    assert target.read_text() == "ham\tpls call\tplease call\nspam\tthx\tthanks\n"


@pytest.mark.parametrize("column", [None, "message"])
def test_sheets_are_named_whether_used_or_skipped(tmp_path, column):
    book = openpyxl.Workbook()  # its first sheet stays empty
    for name, header in {"May": "Message", "June": "Messages", "Staff": "Name"}.items():
        book.create_sheet(name).append([header])
        book[name].append(["pls"])
    book.save(tmp_path / "in.xlsx")
    counts = normalize_file(Normalizer(), tmp_path / "in.xlsx", tmp_path / "out.xlsx", column)
    assert counts.columns == [
        ColumnCounts("Message", "May", 1, 1),
        ColumnCounts("Messages", "June", 1, 1),
    ]
    assert counts.skipped == ["Staff"]


def save_rows(path, text):
    """Writes lines of cells with commas between them, as a CSV or a workbook."""
    if path.suffix == ".csv":
        path.write_text(text)
    else:
        book = openpyxl.Workbook()
        for line in text.splitlines():
            book.active.append([int(c) if c.isdecimal() else c or None for c in line.split(",")])
        book.save(path)
    return path


in_both_formats = pytest.mark.parametrize("name", ["in.csv", "in.xlsx"])


@in_both_formats
@pytest.mark.parametrize(
    "row", ["{n},{text}", "{text},{n}", "{text}", "Al{n},{text}", "{n},sms,{text}"]
)
def test_the_column_that_is_offered_keeps_the_first_message(tmp_path, name, row):
    lines = [row.format(n=n, text=text) for n, text in enumerate(MESSAGES)]
    source = save_rows(tmp_path / name, "\n".join(lines))
    with pytest.raises(UnclearColumn) as raised:
        list(read_messages(source))
    target = source.with_stem("out")
    counts = normalize_file(Normalizer(), source, target, raised.value.candidates[0])
    assert (counts.messages, counts.changed) == (4, 2)
    assert next(read_messages(target, str(row.count(",") + 2))) == "please call me tomorrow"


@in_both_formats
@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("pls call,1\nthx,0", "1"),
        ("pls call,0\nthx,1", "1"),
        ("pls call,1\nthx,none", "1"),
        ("2,pls call\n3,thx", "2"),
        ("id,text\n1,pls call\n2,thx", "2"),
        ("0,1\n7,pls call\n8,thx", "1"),  # as pandas names columns
    ],
)
def test_a_column_by_its_number(tmp_path, name, text, number):
    assert list(read_messages(save_rows(tmp_path / name, text), number)) == ["pls call", "thx"]


@in_both_formats
@pytest.mark.parametrize(
    "note", ["Export type,Messages", "Format:,SMS\nRows,2", "Exported,today", "Messages,2"]
)
@pytest.mark.parametrize(
    "table",
    [
        "id,text\n1,pls call\n2,thx",
        "\nfrom,text\nAl,pls call\nBo,thx",
        "from,to,body\nAl,Bo,pls call\nBo,Al,thx",
    ],
)
def test_notes_above_the_header(tmp_path, name, note, table):
    source = save_rows(tmp_path / name, f"{note}\n{table}")
    assert list(read_messages(source)) == ["pls call", "thx"]


@in_both_formats
@pytest.mark.parametrize("notes", ["Rows,2\n" * 30, "Report for,May,2024\nMessages\n\n"])
def test_a_header_with_a_year_under_long_notes(tmp_path, name, notes):
    source = save_rows(tmp_path / name, f"{notes}from,text,2024,to\nAl,pls call,3,Bo\nBo,thx,4,Al")
    assert list(read_messages(source)) == ["pls call", "thx"]


@in_both_formats
@pytest.mark.parametrize("table", ["id,from,Details\n1,Al,pls call", "id,Details\n1,pls call"])
def test_a_note_is_no_header_where_the_real_one_has_no_usual_name(tmp_path, name, table):
    source = save_rows(tmp_path / name, f"Export type,Messages\n{table}")
    with pytest.raises(UnclearColumn, match="'Details'"):
        list(read_messages(source))


@in_both_formats
@pytest.mark.parametrize("rows", ["sms,pls\nemail,thx", "Al,text\nBo,thx", "1,message\n2,thx"])
@pytest.mark.parametrize("column", ["text", "messages"])
def test_a_value_with_a_usual_name_is_no_header(tmp_path, name, rows, column):
    source = save_rows(tmp_path / name, f"channel,{column}\n{rows}")
    assert list(read_messages(source)) == [row.split(",")[1] for row in rows.split()]


@pytest.mark.parametrize("column", [None, "messages"])
def test_a_summary_that_counts_messages_is_skipped(tmp_path, column):
    book = openpyxl.Workbook()
    for row in (["Agent", "Messages"], ["Wen Yu", 12], ["Bo Li", 7]):
        book.active.append(row)
    book.create_sheet("Log").append(["Message"])
    book["Log"].append(["pls"])
    book.save(tmp_path / "in.xlsx")
    counts = normalize_file(Normalizer(), tmp_path / "in.xlsx", tmp_path / "out.xlsx", column)
    assert (counts.place, counts.skipped) == ("column 'Message' of sheet 'Log'", ["Sheet"])
