import datetime
import subprocess
import tracemalloc
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS
from optional import require

from hybridnorm import Normalizer, UserError
from hybridnorm.files import archives, normalize_file, read_messages

SHEET = "xl/worksheets/sheet1.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "xl/_rels/workbook.xml.rels"
TYPES = "[Content_Types].xml"
STRINGS_TYPE = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/>'
DAY = datetime.datetime(2024, 2, 1)


@pytest.fixture
def source(tmp_path):
    return tmp_path / "in.xlsx"


def convert(source, column=None):
    target = source.with_name("out.xlsx")
    normalize_file(Normalizer(), source, target, column)
    return target


def save(path, *sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def save_xml(path, rows, strings=""):
    """A workbook in XML as other programs write it, which openpyxl would not."""
    save(path, [["placeholder"]])
    with ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts[SHEET] = f'<x:worksheet xmlns:x="{MAIN}"><x:sheetData>{rows}</x:sheetData></x:worksheet>'
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}">{strings}</sst>'
    parts[TYPES] = parts[TYPES].replace(b"</Types>", STRINGS_TYPE.encode() + b"</Types>")
    with ZipFile(path, "w", ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content)


def shared(*numbers):
    return "".join(f'<x:row><x:c t="s"><x:v>{n}</x:v></x:c></x:row>' for n in numbers)


def values(path, sheet=0):
    with path.open("rb") as stream:  # read-only mode trusts the extent that the sheet declares
        rows = openpyxl.load_workbook(stream, read_only=True).worksheets[sheet].values
        return [list(row) for row in rows]


def test_only_the_new_column_differs(source):
    rows = [["May"], [], ["id", "Message", None], ["007", "pls\n<b> & é ", "=1+1"], [2], [3, DAY]]
    book = save(source, rows, [["notes"]])
    sheet = book.active
    sheet["B3"].font = sheet["D4"].font = sheet["F4"].font = Font(bold=True)
    sheet.column_dimensions["B"].width = 60
    sheet.add_chart(chart := BarChart())
    chart.add_data(Reference(sheet, 1, 5, 1, 6))
    book.save(source)

    target = convert(source, "message")
    assert [row[:3] for row in values(target)] == [row[:3] for row in values(source)]
    added = [row[3] for row in values(target)]
    assert added == [None, None, "Message_normalized", "please\n<b> & é ", None, DAY]
    sheet = openpyxl.load_workbook(target).active
    assert sheet["D3"].font.bold and sheet["F4"].font.bold
    assert sheet.column_dimensions["B"].width == 60
    with ZipFile(source) as old, ZipFile(target) as new:
        assert [name for name in old.namelist() if old.read(name) != new.read(name)] == [SHEET]


def test_every_sheet_with_the_column(source):
    save(source, [["notes"]], [["text"], ["pls"]], [["id", "TEXT"], [1, "tmrw"]])
    target = convert(source)
    assert values(target, 1)[1] == ["pls", "please"]
    assert values(target, 2)[1] == [1, "tmrw", "tomorrow"]


def awkward_workbook(path):
    """Sheets on which a new column could be covered, hidden or left behind by sorting."""
    rows = [["id", "text"], [1, "pls"], [2, "thx"]]
    book = save(path, rows, rows, rows, rows)
    merged, hidden, filtered, table = book.worksheets
    for row in (1, 2, 3):
        merged.merge_cells(f"B{row}:D{row}")
    hidden.column_dimensions.group("C", "XFD", hidden=True)
    filtered.auto_filter.ref = "A1:B3"
    table.add_table(Table(displayName="Chats", ref="A1:B3"))
    table["F1"] = "a note beside the Table"
    book.save(path)


def test_the_new_column_is_visible_and_sorts_with_its_rows(source):
    awkward_workbook(source)
    merged, hidden, filtered, table = openpyxl.load_workbook(convert(source)).worksheets
    assert merged["E2"].value == "please"
    assert not hidden.column_dimensions["C"].hidden
    assert hidden.column_dimensions["D"].hidden and hidden.column_dimensions["D"].max == 16_384
    assert filtered.auto_filter.ref == "A1:C3"
    chats = table.tables["Chats"]
    assert chats.ref == chats.autoFilter.ref == "A1:C3"
    assert chats.column_names == ["id", "text", "text_normalized"]


def test_a_table_that_cannot_grow(source):
    book = save(source, [["id", "text", "beside"], [1, "pls", "x"]])
    book.active.add_table(Table(displayName="Chats", ref="A1:B2"))
    book.save(source)
    with pytest.raises(UserError, match="insert an empty column at C"):
        convert(source)


def test_libreoffice_shows_and_sorts_the_new_column(source, tmp_path):
    require(program="soffice")
    awkward_workbook(source)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fods", convert(source)]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    document = ElementTree.parse(tmp_path / "out.fods")
    ns = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

    def spread(elements):
        return [e for e in elements for _ in range(int(e.get(f"{ns}number-columns-repeated", 1)))]

    for sheet, place in zip(document.iter(f"{ns}table"), (4, 2, 2, 2), strict=True):
        cell = spread(list(sheet.iter(f"{ns}table-row"))[1])[place]
        assert cell.tag == f"{ns}table-cell"  # and not a covered one
        assert "".join(cell.itertext()).strip() == "please"
        assert spread(sheet.iter(f"{ns}table-column"))[place].get(f"{ns}visibility") is None
    ranges = {r.get(f"{ns}target-range-address") for r in document.iter(f"{ns}database-range")}
    assert ranges == {"Sheet2.A1:Sheet2.C3", "Sheet3.A1:Sheet3.C3"}


def test_rich_text_escapes_and_formula_lookalikes(source):
    strings = (
        "<si><t>text</t></si><si><r><t>=1 p</t></r><r><t>ls</t></r>"
        '<rPh sb="0" eb="1"><t>no</t></rPh></si>'
        "<si><t>pls_x000D_\nok</t></si>"
    )
    save_xml(source, shared(0, 1, 2), strings)
    cells = openpyxl.load_workbook(convert(source)).active["B"]
    assert [cell.value for cell in cells] == ["text_normalized", "=1 please", "please_x000D_\nok"]
    assert cells[1].data_type == "s"


@pytest.mark.parametrize(
    "cell",
    [
        '<x:c t="inlineStr"><x:v>pls</x:v><x:is><x:t>pls</x:t></x:is></x:c>',
        '<x:c t="inlineStr"><x:is><x:t>pls</x:t></x:is><x:v>pls</x:v></x:c>',
        '<x:c t="inlineStr"><x:v>pls</x:v></x:c>',
        '<x:c t="inlineStr" s="" r=""><x:is><x:t>pls</x:t></x:is></x:c>',
        '<x:c t="inlineStr"><x:is><x:t><![CDATA[pls]]></x:t></x:is></x:c>',
        "\n <x:c t='inlineStr' r='A2'>\n  <x:is>\n <x:t>p&#108;s</x:t>\n </x:is>\n </x:c >\n",
        f'<c xmlns="{MAIN}" t="str"><f>A9</f><v>pls</v></c><x:c s="0"/><x:c></x:c>',
    ],
)
def test_cells_as_other_programs_write_them(source, cell):
    save_xml(source, f"{shared(0)}<x:row>{cell}</x:row>", "<si><t>text</t></si>")
    target = convert(source)
    assert list(read_messages(target, "text_normalized")) == ["please"]


@pytest.mark.parametrize(
    ("old", "new", "in_links"),
    [
        ("xl/", "", True),
        ("xl/", "my%20book/", True),
        ("workbook.xml", "Main.xml", True),
        ("sharedStrings.xml", "texts.xml", True),
        ("/", "\\", False),
    ],
)
def test_parts_under_other_names(source, old, new, in_links):
    save_xml(source, shared(0, 1), "<si><t>text</t></si><si><t>pls</t></si>")
    with ZipFile(source) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    link = f'<Relationship Id="s" Type="{REL_NS}/sharedStrings" Target="sharedStrings.xml"/></R'
    parts[LINKS] = parts[LINKS].replace("</R", link)
    with ZipFile(source, "w") as book:
        for name, xml in parts.items():
            book.writestr(name.replace(old, new), xml.replace(old, new) if in_links else xml)
    assert list(read_messages(convert(source), "text_normalized")) == ["please"]


def test_parts_with_a_byte_order_mark_and_empty_rows(source):
    rows = f"<x:row/>\r\n{shared(1)}\r\n<x:row></x:row>{shared(2)}"
    save_xml(source, rows, "<si/>\n<si><t>text</t></si>\n<si><t>pls</t></si>")
    with ZipFile(source) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with ZipFile(source, "w") as book:
        for name, xml in parts.items():
            book.writestr(name, "\ufeff".encode() + xml)
    assert openpyxl.load_workbook(convert(source)).active["B4"].value == "please"


def test_missing_column_lists_the_others(source):
    save(source, [["May"], ["id", "note"], [1, "pls"]])
    with pytest.raises(UserError, match="the header has: 'id', 'note'"):
        convert(source, "text")


@pytest.mark.parametrize("rows", [shared(0, 7), shared(0) + "<x:row>", '<x:row r="one"/>'])
def test_damaged_sheet(source, rows):
    save_xml(source, rows, "<si><t>text</t></si>")
    with pytest.raises(UserError, match="damaged"):
        convert(source)


@pytest.mark.parametrize("kept", [slice(-100), slice(100, None)])
def test_workbook_that_lost_an_end(source, kept):
    save(source, [["text"], ["pls"]])
    source.write_bytes(source.read_bytes()[kept])
    with pytest.raises(UserError, match="damaged"):
        convert(source)


def test_limits(source, monkeypatch):
    save(source, [["text"], ["pls " * 8000]])
    with pytest.raises(UserError, match="row 2 grows past"):
        convert(source)
    save_xml(source, shared(0), f"<si><t>{'a' * 11_000_000}</t></si>")
    with pytest.raises(UserError, match="a row of the workbook is over"):
        convert(source)
    monkeypatch.setattr(archives, "LARGEST_UNPACKED", 1_000_000)
    with pytest.raises(UserError, match="unpacks to over 1,000,000 bytes"):
        convert(source)
    with ZipFile(source, "w") as book:
        book.writestr("xl/workbook.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')
    with pytest.raises(UserError, match="entities"):
        convert(source)
    assert not source.with_name("out.xlsx").exists()


@pytest.mark.usefixtures("full_batches")
def test_memory_is_flat(source):
    peaks = []
    for count in (10, 600, 3000):  # the first run fills the caches
        strings = "<si><t>text</t></si>" + f"<si><t>pls{' ' * 1500}</t></si>" * count
        save_xml(source, shared(*range(count + 1)), strings)
        tracemalloc.start()
        convert(source)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 1_500_000
