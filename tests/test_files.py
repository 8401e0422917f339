import csv
import io
import json
import random
import tracemalloc

import pytest

from hybridnorm import Normalizer, UserError
from hybridnorm.files import normalize_file
from hybridnorm.io.streams import LONGEST_ROW
from hybridnorm.normalizer import LONGEST_MESSAGE


@pytest.fixture
def convert(tmp_path):
    def run(content, suffix=".csv", column=None, encoding="utf-8", phrases=None, **options):
        source, target = tmp_path / f"in{suffix}", tmp_path / f"out{suffix}"
        source.write_bytes(content.encode(encoding))
        normalize_file(Normalizer(phrases=phrases), source, target, column, **options)
        return target.read_bytes().decode(encoding)

    return run


TABLES = {
    "other cells as typed": (
        'id,text,n\r\n"007",pls,1.10\r\n=1+1,,\r\n',
        'id,text,n,text_normalized\r\n"007",pls,1.10,please\r\n=1+1,,,\r\n',
    ),
    "quoted line break": (
        'id,text\n1,"pls,\r\n""tmrw"""',
        'id,text,text_normalized\n1,"pls,\r\n""tmrw""","please,\r\n""tomorrow"""',
    ),
    "semicolons": ("n;Text\n1,5;pls\n", "n;Text;Text_normalized\n1,5;pls;please\n"),
    "bars": ("n|text\r1|pls\r", "n|text|text_normalized\r1|pls|please\r"),
    "title and gaps": (
        "sep=;\nChats, May\n\nid;text\n\n1;pls\n;\nTotal\n",
        "sep=;\nChats, May\n\nid;text;text_normalized\n\n1;pls;please\n;;\nTotal;;\n",
    ),
    "title that is the name": (
        "Text,\nid,text\n1,pls\n",
        "Text,\nid,text,text_normalized\n1,pls,please\n",
    ),
    "unnamed index": (",text\n0,pls\n", ",text,text_normalized\n0,pls,please\n"),
    "trailing delimiters": ("id,text\n1,pls,,\n", "id,text,text_normalized\n1,pls,please\n"),
    "space after commas": (
        'id, text\n1, "ok, pls"\n',
        'id, text,text_normalized\n1, "ok, pls","ok, please"\n',
    ),
    "one column with bare commas": (
        "text\nok, pls\n",
        'text;text_normalized\nok, pls;"ok, please"\n',
    ),
    "tabs with bare quotes": (
        'id\ttext\n1\t"pls\n2\t"ok" tmrw\n',
        'id\ttext\ttext_normalized\n1\t"pls\t"please\n2\t"ok" tmrw\t"ok" tomorrow\n',
    ),
    "tabs as Excel quotes them": (
        'id\ttext\n1\t"pls\nok"\n',
        'id\ttext\ttext_normalized\n1\t"pls\nok"\t"please\nok"\n',
    ),
    "tabs with a quote that opens and a later one that closes": (
        'id\ttext\n1\t"pls\n2\tthx\n3\ttmrw 42"\n',
        'id\ttext\ttext_normalized\n1\t"pls\t"please\n2\tthx\tthanks\n3\ttmrw 42"\ttomorrow 42"\n',
    ),
    "the same in the first column": (
        'text\tid\n"pls\t1\n42"\t2\n',
        'text\tid\ttext_normalized\n"pls\t1\t"please\n42"\t2\t42"\n',
    ),
    "title above one column": (
        "Messages\n\ntext\npls\n",
        "Messages\n\ntext,text_normalized\npls,please\n",
    ),
}


@pytest.mark.parametrize("case", TABLES)
def test_tables(convert, case):
    content, expected = TABLES[case]
    assert convert(content) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_output_has_the_encoding_of_the_input(convert, tmp_path, encoding):
    convert("Msg\tcity\r\npls\tOrléans\r\n", ".txt", " msg", encoding)
    expected = "Msg\tcity\tMsg_normalized\r\npls\tOrléans\tplease\r\n"
    assert (tmp_path / "out.txt").read_bytes() == expected.encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("mark", ["\ufeff", ""])
def test_output_has_the_byte_order_of_the_input(convert, encoding, mark):
    assert convert(f"{mark}pls é\n", ".txt", encoding=encoding) == f"{mark}please é\n"


def test_replacement_outside_the_encoding(convert):
    with pytest.raises(UserError, match="save that file as UTF-8"):
        convert("city,text\nOrléans,rs\n", encoding="cp1252", phrases={"rs": "₹"})


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " ="])
def test_formulas_stay_text_unless_raw(convert, start):
    content = f"id,text\n1,{start} pls\n"
    for raw, guard in ((False, "'"), (True, "")):
        row = list(csv.reader(io.StringIO(convert(content, raw=raw))))[1]
        assert row == ["1", f"{start} pls", f"{guard}{start} please"]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_any_cells_come_through(convert, delimiter):
    pick = random.Random(1).choices
    pieces = ["pls", " ", '"', ",", ";", "\t", "\n", "\r\n", "é", "007", "\u2028"]
    rows = [["".join(pick(pieces, k=n % 6)) for _ in range(3)] for n in range(300)]
    rows = [[str(n), *row] for n, row in enumerate(rows)]
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter).writerows([["n", "a", "text", "b"], *rows])
    output = io.StringIO(convert(content.getvalue(), raw=True), newline="")
    normalize = Normalizer().normalize
    expected = [[*row, normalize(row[2])] for row in rows]
    assert list(csv.reader(output, delimiter=delimiter))[1:] == expected


def test_text_keeps_its_lines(convert):
    assert convert("pls\r\n\n= tmrw\u2028ok\rpls", ".TXT") == (
        "please\r\n\n= tomorrow\u2028ok\rplease"
    )


def test_json_lines(convert):
    content = '{"a": 1}\n{"n":1.10,"Text":"= pls é"}\r\n\n{"text": null}\n{"text": "pls \\ud83d"}'
    lines = convert(content, ".jsonl").splitlines(keepends=True)
    assert lines[1] == '{"n":1.10,"Text":"= pls é", "Text_normalized": "= please é"}\r\n'
    assert [json.loads(line)["Text_normalized"] for line in lines if line.strip()] == [
        None,
        "= please é",
        None,
        "please \ud83d",
    ]


REFUSED = [
    (".csv", "May\nid;Note\n1;pls\n", "msg", "no column 'msg'; the header has: 'id', 'Note'"),
    (".csv", "to,kind,note\nAl,sms,pls\n", None, "'to', 'kind', 'note'"),
    (".csv", "id,kind,note\n1,sms,pls\n", "sms", "'id', 'kind', 'note'"),
    (".csv", "id;note\n1;a, b, c, d\n2;e\n", None, "'id', 'note'"),
    (".csv", ",kind,note\n0,sms,pls\n1,mail,thx\n", None, "'kind', 'note'"),
    (".csv", ",kind,note\nAl,mail,thx\nBo,sms,pls\n", None, "'kind', 'note'"),
    (".csv", ",note\n0,pls\n", None, "has: 'note'"),
    (".csv", "pls come\nok\n", None, "say which column"),
    (".csv", "text,message\na,b\n", None, "more than one column"),
    (".csv", "text,text\na,b\n", "text", "rename one"),
    (".csv", "text,Text_normalized\na,b\n", "text", "already a column"),
    (".csv", "id,text\n1,ok\n2,ok, pls\n", None, "line 3 has 3 cells"),
    (".csv", 'id,text\n1,"pls\n2,ok\n', None, "line 2 has a double quote"),
    (".csv", "", None, "no rows"),
    (".csv", "id,text\n", None, "has no messages"),
    (".csv", "id,text\n1,\n", "text", "has no messages"),
    (".txt", "\n", None, "has no messages"),
    (".txt", "name\tstate\nAl\tND\n", None, "'name', 'state'"),
    (".jsonl", '{"id": 1, "note": "a"}\n', "text", "'id', 'note'"),
    (".jsonl", '{"text": "a"}\n{"text": \n', None, "line 2 is not"),
    (".jsonl", '{"text": ["a"]}\n', None, "not text"),
    (".xlsx", "id,text\n", None, "not an .xlsx workbook"),
    (".xls", "id,text\n", None, "save it as one of"),
]


@pytest.mark.parametrize(("suffix", "content", "column", "message"), REFUSED)
def test_refusals_name_the_cause_and_lose_nothing(
    convert, tmp_path, suffix, content, column, message
):
    (old := tmp_path / f"out{suffix}").write_text("old")
    with pytest.raises(UserError, match=message):
        convert(content, suffix, column)
    assert old.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_limits(convert):
    with pytest.raises(UserError, match="row 2 is over 1,000,000"):
        convert("text\n" + "a" * (LONGEST_MESSAGE + 1))
    with pytest.raises(UserError, match="line 1 is over 10,000,000"):
        convert("a" * (LONGEST_ROW + 1), ".txt")
    with pytest.raises(UserError, match="line 2 has a double quote"):
        convert('id,text\n1,"' + ("a" * 999 + "\n") * (LONGEST_ROW // 999))
    with pytest.raises(UserError, match="line 1 is not"):
        convert("[" * 100_000, ".jsonl")


def test_wrong_outputs_are_refused(tmp_path):
    (source := tmp_path / "in.txt").write_text("pls")
    (tmp_path / "link.txt").symlink_to(source)
    for name, message in {
        "in.txt": "replace the input",
        "link.txt": "replace the input",
        "out.xlsx": "end its name in .txt",
        "nowhere/out.txt": "no folder",
        ".": "must be a file",
    }.items():
        with pytest.raises(UserError, match=message):
            normalize_file(Normalizer(), source, tmp_path / name)
    assert source.read_text() == "pls"


def test_a_private_output_stays_private(convert, tmp_path):
    (target := tmp_path / "out.txt").touch(0o600)
    assert convert("pls", ".txt") == "please"
    assert target.stat().st_mode & 0o777 == 0o600


def test_jobs_give_the_same_file_and_progress_rises(convert):
    content, shares = "id,text\n" + "".join(f"{n},pls call\n{n},\n" for n in range(4000)), []
    assert convert(content, jobs=2) == convert(content, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.5 < shares[-1] <= 1


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
@pytest.mark.usefixtures("full_batches")
def test_memory_is_flat(tmp_path, suffix):
    row = {".csv": "{},pls\n", ".jsonl": '{{"a": "{}", "text": "pls"}}\n'}[suffix]
    source, normalizer, peaks = tmp_path / f"in{suffix}", Normalizer(), []
    for count in (10, 1500, 6000):  # the first run fills the caches, the second a whole batch
        source.write_text("a,text\n" * (suffix == ".csv") + row.format("a" * 1000) * count)
        tracemalloc.start()
        normalize_file(normalizer, source, tmp_path / "out")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 500_000
