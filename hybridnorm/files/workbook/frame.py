"""Making room for new columns in the XML around a sheet's rows: widths, filter and Table."""

import re
from collections.abc import Sequence
from xml.sax.saxutils import quoteattr

from openpyxl.utils import get_column_letter, range_boundaries

from hybridnorm.files.workbook.rows import LAST_COLUMN, PREFIX
from hybridnorm.files.xml import ATTRIBUTE

_COL = re.compile(rf"<{PREFIX}col\s[^>]*>(?:</{PREFIX}col>)?")
_COLS_OR_DATA = re.compile(rf"(?:<{PREFIX}cols\b.*?)?<({PREFIX})sheetData\b", re.DOTALL)
_WIDTH = '"40"'  # in characters, where the column of messages has no width of its own


class Area:
    """A range of cells, such as B2:D9. Columns and rows count from 1."""

    def __init__(self, reference: str) -> None:
        left, top, right, bottom = range_boundaries(reference)
        self.left, self.right = left or 1, right or LAST_COLUMN
        self.top, self.bottom = top or 1, bottom or 1_048_576

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right


def _reference(tags: str) -> re.Pattern[str]:
    return re.compile(rf"""(<{PREFIX}(?:{tags})\s(?:[^>]*?\s)?ref=["'])([^"']*)""")


def areas(xml: str, tag: str) -> list[Area]:
    """The ranges of the elements with this tag."""
    return [Area(found[2]) for found in _reference(tag).finditer(xml)]


def widen(xml: str, tags: str, right: int) -> str:
    """Stretch the ranges of these elements to the column `right`."""

    def widened(found: re.Match[str]) -> str:
        area = Area(found[2])
        left, last = get_column_letter(area.left), get_column_letter(max(right, area.right))
        return f"{found[1]}{left}{area.top}:{last}{area.bottom}"

    return _reference(tags).sub(widened, xml)


def set_extent(head: str, right: int, bottom: int) -> str:
    """Some programs read no further than the extent that a sheet declares."""
    extent = f"A1:{get_column_letter(right)}{bottom}"
    return _reference("dimension").sub(lambda found: found[1] + extent, head)


def show_columns(head: str, sources: Sequence[int], first: int) -> str:
    """Make the new columns, from `first` on, visible and as wide as those they come from."""
    last = first + len(sources) - 1
    ranges = []
    for col in _COL.findall(head):
        attributes = dict(ATTRIBUTE.findall(col))
        low, high = (int(attributes.pop(key, '""')[1:-1]) for key in ("min", "max"))
        ranges.append((low, high, attributes))
    new = []
    for column, source in enumerate(sources, first):
        widths = (a.get("width", _WIDTH) for low, high, a in ranges if low <= source <= high)
        width = max(next(widths, _WIDTH), _WIDTH, key=lambda quoted: float(quoted[1:-1]))
        new.append((column, column, {"width": width, "customWidth": '"1"'}))
    before = [(low, min(high, first - 1), a) for low, high, a in ranges if low < first]
    after = [(max(low, last + 1), high, a) for low, high, a in ranges if high > last]

    def cols(found: re.Match[str]) -> str:
        x, xml = found[1], ""
        for low, high, attributes in before + new + after:
            rest = "".join(f" {name}={value}" for name, value in attributes.items())
            xml += f'<{x}col min="{low}" max="{high}"{rest}/>'
        return f"<{x}cols>{xml}</{x}cols><{x}sheetData"

    return _COLS_OR_DATA.sub(cols, head, count=1)


def extend_table(xml: str, names: Sequence[str], right: int) -> str:
    """A Table with more columns, the last of which is `right`."""
    ids = re.findall(rf"""<{PREFIX}tableColumn\s(?:[^>]*?\s)?id=["'](\d+)""", xml)

    def added(found: re.Match[str]) -> str:
        numbered = enumerate(names, max(map(int, ids), default=0) + 1)
        new = (f'<{found[1]}tableColumn id="{n}" name={quoteattr(name)}/>' for n, name in numbered)
        return "".join(new) + found[0]

    xml = re.sub(rf"</({PREFIX})tableColumns>", added, xml)
    xml = re.sub(r"""(tableColumns\s+count=["'])\d+""", rf"\g<1>{len(ids) + len(names)}", xml)
    return widen(xml, "table|autoFilter|sortState", right)


def widen_filter_name(workbook: str, position: int, right: int) -> str:
    """A sheet's filter is also a named range of the workbook, and LibreOffice goes by that."""
    name = rf"""<{PREFIX}definedName(?=[^>]*_FilterDatabase)[^>]*localSheetId=["']{position}["']"""
    last_column = re.compile(rf"({name}[^>]*>[^<]*![^<:]*)(?::\$?[A-Z]+(\$?\d*))(?=<)")
    return last_column.sub(rf"\1:${get_column_letter(right)}\2", workbook)
