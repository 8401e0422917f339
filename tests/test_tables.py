import csv
import io
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hybridnorm import UserError
from hybridnorm.paths import RULES
from hybridnorm.phrasebook import tables
from hybridnorm.phrasebook.entries import USES, Entry, make_entry
from hybridnorm.phrasebook.load import load_phrases
from hybridnorm.phrasebook.tables import format_table, read_table, scan_table

ENTRIES = [Entry("cx", "customer"), Entry("c u", "à bientôt, merci"), Entry("plz", "", "keep")]
TSV = "cx\tcustomer\nc u\tà bientôt, merci\nplz\t\tkeep\n"
CSV = 'cx,customer\nc u,"à bientôt, merci"\nplz,,keep\n'
quick = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.fixture
def load(tmp_path):
    def run(text, name="t.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_phrases(tmp_path / name, "en")

    return run


@pytest.mark.parametrize("name", ["t.tsv", "T.CSV"])
@pytest.mark.parametrize(
    "text",
    [
        TSV,
        CSV,
        TSV + TSV,
        TSV.replace("\n", "\r\n"),
        TSV.replace("\t", " \t ").replace("cx", "\u200bCX").replace("c u", "c\xa0 u"),
        TSV.replace("à", "a\u0300").replace("keep", "Keep"),
        TSV.replace("à bientôt, merci", '"à bientôt, merci"'),
        "# ours, for now\n\n\t\t\n" + TSV,
        "sms\tstandard\tuse\n" + TSV + "sms\tstandard\tuse\n",
        "Our words\nExported:,3 May\n\nSMS,Standard,Use,,\n" + CSV,
        "Abbreviation,Full form,Type\n" + CSV,
        "sep=;\nsms;standard;use\n" + TSV.replace("\t", ";"),
        TSV.replace("\t", ";"),
        TSV.replace("\t", "="),
        '# ours\r\nKEY=VALUE=Use\r\nCX = customer\r\n\r\nc u="à bientôt, merci"\r\nplz==keep',
        '"cx"\t"customer"\n"c u"\t"à bientôt, merci"\n"plz"\t""\t"keep"\n',
        'cx, customer\nc u, "à bientôt, merci" \nplz, plz, keep',
        ',use,source,standard,sms\n,,a,customer,cx\n,,b,"à bientôt, merci",c u\n,keep,,,plz\n',
    ],
)
def test_tables_as_people_save_them(load, text, name):
    assert load(text, name) == ENTRIES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(load, encoding):
    assert load(CSV, encoding=encoding) == ENTRIES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n\nlonely\n", "t.csv, line 3: 'lonely' is alone"),
        ("a,b\nc,,safe\n", "line 2: 'c' has no standard form"),
        ("a,b\n,c\n", "line 2: the word or phrase is empty"),
        ("a,b,keep\n", "line 1: 'a' is to be kept"),
        ("brb,back soon, promise\n", "line 1: use must be one of"),
        ("sms,standard\nbrb,back soon, promise\n", "line 2: there are 3 cells for 2 columns"),
        ("a,b\nc,d\nA,e\n", "line 3: 'a' has another reading in .*line 1"),
        ("ill,I'll,context\n", "line 1: .* not context"),
        ("aa bb cc dd ee ff gg hh!,x\n", "line 1: .* has 9 words and marks"),
        ("a," + "b" * 501, "line 1: the standard form may have 500 characters"),
        ("a,b\nc," + "d" * 200_000, "line 2: .*(too long|may have 500)"),
        ('a,b\nc,"d\ne,f\n', "line 2: .* does not close"),
        ('a,b\nc,"d\ne,f"\n', "line 2: the standard form holds a line break"),
        (
            "apple,banana\ncherry,da\x00te\n",
            r"line 2: the standard form holds the character U\+0000",
        ),
        ("a,b\u202ec\n", r"line 1: the standard form holds the character U\+202E"),
        ("brb;back soon, promise\n", "separator could be ',' or ';'"),
        ("brb=back soon, promise\n", "separator could be '=' or ','"),
        ("a=b\nc=\n", "line 2: 'c' is alone"),
        ("slang,what it means\na,b\n", "line 1: is this a header"),
        ("source,term,meaning\na,b,c\n", "line 1: two columns could be sms"),
        ("c u,see you\nsms,standard\na,b\n", "line 1: this looks like an entry"),
        ("lang,sms,standard\nen,a,b\nfr,c,d\n", "line 3: the language is 'fr'"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_row_is_named(load, text, message):
    with pytest.raises(UserError, match=message):
        load(text)


def test_every_fault_is_named_up_to_a_limit(load):
    with pytest.raises(UserError, match="(?s)line 2: 'x' is alone.*line 21: .*\nand 5 more$"):
        load("a,b\n" + "x\n" * 25)


def test_equals_signs_in_entries(load):
    entries = [Entry("=)", "smile"), Entry("emc", "E=mc2"), Entry("cx", "customer")]
    assert load("=)=smile\nemc = E=mc2\ncx=customer\n", "t.txt") == entries
    assert load("=),smile\nemc,E=mc2\ncx,customer\n") == entries
    assert load("emc\tE=mc2\n") == entries[1:2]
    assert load("=),smile\n") == entries[:1]


@pytest.mark.parametrize("text", ["# key=value\ncx,customer\n", "# a, b\n# c, d\ncx=customer\n"])
def test_comments_do_not_decide_whether_equals_signs_divide(load, text):
    assert load(text) == ENTRIES[:1]


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "t.XLSX")
        return tmp_path / "t.XLSX"

    return write


ROWS = [["cx", "customer"], ["c u", " à bientôt, merci"], ["plz", None, "keep"]]
HEADER = ["Slang", "Meaning", "Use"]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Ours": ROWS},
        {"Ours": [[], *([None, *row] for row in ROWS)]},
        {"Ours": [["Our words"], [], [*HEADER, "Added"], [*ROWS[0], None, date.max], *ROWS[1:]]},
        {"Notes": [["Read this first"]], "Ours": ROWS, "Hidden": [["old", "former"]]},
        {"First": [HEADER, ROWS[0]], "Second": [HEADER, *ROWS[1:]]},
    ],
)
def test_workbooks_as_people_keep_them(workbook, sheets):
    assert load_phrases(workbook(**sheets), "en") == ENTRIES


def test_a_number_in_a_workbook_is_read_as_typed(workbook):
    assert load_phrases(workbook(Ours=[[143, "I love you"]]), "en") == [Entry("143", "I love you")]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"A": [[date(2027, 7, 24), "always"]]}, "sheet 'A', row 1: Excel stores a cell as 2027"),
        ({"A": [ROWS[0], ["#NAME?", "smile"]]}, "row 2: Excel stores a cell as #NAME"),
        ({"A": [HEADER, *ROWS], "Totals": [["rows", 3]]}, "sheet 'Totals': .* needs the header"),
    ],
)
def test_a_bad_workbook_is_named(workbook, sheets, message):
    with pytest.raises(UserError, match=message):
        load_phrases(workbook(**sheets), "en")


def test_a_damaged_or_huge_workbook_is_refused(workbook, monkeypatch):
    path = workbook(Ours=ROWS)
    monkeypatch.setattr("hybridnorm.phrasebook.workbook.LARGEST_UNPACKED", 100)
    with pytest.raises(UserError, match="unpacks to over"):
        load_phrases(path, "en")
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(UserError, match="is damaged"):
        load_phrases(path, "en")


def test_another_kind_of_list_is_told_what_to_be(load):
    with pytest.raises(UserError, match="t.ods is not a .tsv, .csv, .txt or .xlsx"):
        load("", "t.ods")


def test_examples_need_a_header(load, tmp_path):
    rows = "cx\tcustomer\tsafe\tcall the cx, pls\n# 1\tnumber one\tsafe\tthe # 1 fan\nplz\t\tkeep\n"
    assert len(load("sms\tstandard\tuse\texample\n" + rows, "t.tsv")) == 3
    examples = [row.example for row in scan_table(tmp_path / "t.tsv", "en")]
    assert examples == ["call the cx, pls", "the # 1 fan", ""]
    with pytest.raises(UserError, match="4 cells for 3 columns"):
        load(rows, "t.tsv")


def test_limit_on_size(load, monkeypatch):
    monkeypatch.setattr(tables, "LARGEST_TABLE", 10)
    with pytest.raises(UserError, match="is over the"):
        load(CSV)


def test_quotes_and_emoticons_are_plain_text_between_tabs(load):
    keys = ['"_"', '"a', "'-'", ":')", "=)", "-_-", ";,;", "'bout"]
    entries = load("".join(f'{key}\t5" disk\n' for key in keys), "t.tsv")
    assert entries == [Entry(key, '5" disk') for key in keys]


PHRASE_TABLES = sorted(path for path in RULES.glob("*/*.tsv") if path.name != "glosses.tsv")


@pytest.mark.parametrize("path", PHRASE_TABLES, ids=lambda path: path.parts[-2:][0])
def test_rules_are_read_as_written(path):
    rows = [tuple(line.split("\t")) for line in path.read_text("utf-8").splitlines()[1:]]
    assert [entry[1:] for entry in read_table(path, path.parent.name)] == [r[1:3] for r in rows]


@pytest.mark.parametrize("separator", ",\t")
def test_export_holds_no_formula(separator):
    texts = ["=1+1", "+1", "-2", "@SUM(A1)", '"=1+1"', "'=1"]
    text = format_table([Entry(t, t) for t in texts], separator)
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert len(cells) == 21 and not any(cell[0] in "=+-@" for cell in cells)


awkward = st.lists(
    st.sampled_from([*"'\"=+-@,;|# \t\nİß\u0301\ufeff", "sms", "standard", "keep"])
    | st.characters(),
    max_size=6,
).map("".join)


@quick
@given(st.lists(st.tuples(awkward, awkward, st.sampled_from(USES))), st.sampled_from(",\t"))
def test_export_reads_back_the_same(tmp_path_factory, rows, separator):
    entries = []
    for row in rows:
        try:
            entries.append(make_entry(*row, "en"))
        except UserError:
            continue
    path = tmp_path_factory.getbasetemp() / "export.csv"
    path.write_text(format_table(entries, separator), "utf-8-sig")
    assert read_table(path) == sorted(entries)


def test_mappings():
    assert load_phrases({" C  U ": "see you", "Plz": ""}, "en") == [
        Entry("c u", "see you"),
        Entry("plz", "", "keep"),
    ]
    for wrong in ({"a": None}, {1: "a"}, ["a"], 7, b"t.csv"):
        with pytest.raises(TypeError, match="strings to strings"):
            load_phrases(wrong, "en")
    with pytest.raises(UserError, match=r"U\+D83D"):
        load_phrases({"a\ud83d": "b"}, "en")
    with pytest.raises(UserError, match="another reading"):
        load_phrases({"CX": "client", "cx": "customer"}, "en")


@pytest.mark.parametrize("name", ["missing.tsv", "missing.db"])
def test_a_missing_file_is_an_error_and_is_not_created(tmp_path, name):
    with pytest.raises(UserError, match=name):
        load_phrases(tmp_path / name, "en")
    assert not list(tmp_path.iterdir())
