"""The parts of a workbook's zip file: its sheets, their tables, and the text that cells share."""

import posixpath
import sqlite3
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from openpyxl.utils.escape import unescape

from hybridnorm.errors import UserError
from hybridnorm.files.workbook.rows import Cell, SheetRow, new_parser, read_rows
from hybridnorm.io.streams import LONGEST_ROW


class Sheet(NamedTuple):
    name: str
    part: str
    # Its place among all the sheets, from 0.
    position: int


class Book:
    def __init__(self, archive: ZipFile, strings: sqlite3.Connection) -> None:
        self.archive, self._strings = archive, strings
        self._parts = {_part_key(part): part for part in archive.namelist()}
        usual = self._parts.get("xl/workbook.xml", "")
        self.main = next(iter(self._related("", "officeDocument").values()), usual)
        usual = self._parts.get("xl/sharedstrings.xml", "")
        strings.execute("CREATE TABLE strings (number INTEGER PRIMARY KEY, text)")
        if part := next(iter(self._related(self.main, "sharedStrings").values()), usual):
            rows = ((row.number - 1, row.cells[0].value) for row in read_rows(archive, part))
            strings.executemany("INSERT INTO strings VALUES (?, ?)", rows)

    def sheets(self) -> list[Sheet]:
        parts, sheets = self._related(self.main, "worksheet"), []
        for position, sheet in enumerate(self._elements(self.main, "sheet")):
            if part := parts.get(sheet.get("id", "")):  # a sheet may also be a chart
                sheets.append(Sheet(sheet.get("name", ""), part, position))
        if not sheets:
            raise ValueError("it has no worksheets")
        return sheets

    def tables(self, sheet: Sheet) -> list[str]:
        """The parts that define what Excel calls Tables."""
        return list(self._related(sheet.part, "table").values())

    def text(self, cell: Cell) -> str:
        if cell.kind != "s" or not cell.value:
            return unescape(cell.value)
        found = self._strings.execute("SELECT text FROM strings WHERE number = ?", (cell.value,))
        for (text,) in found:
            return unescape(text)
        raise ValueError("a cell refers to text that is missing")

    def texts(self, row: SheetRow) -> list[str]:
        """The start of each cell's text, by column."""
        cells = [cell for cell in row.cells if cell.value]
        texts = [""] * (cells[-1].column if cells else 0)
        for cell in cells:
            texts[cell.column - 1] = self.text(cell)[:1000]
        return texts

    def read(self, part: str) -> str:
        """A small part, whole."""
        if self.archive.getinfo(part).file_size > LONGEST_ROW:
            raise UserError(f"the workbook's {part} is over {LONGEST_ROW:,} bytes long")
        return self.archive.read(part).decode()

    def _elements(self, part: str, tag: str) -> list[dict[str, str]]:
        """The attributes of each such element of a small part, if the part exists."""
        found = []

        def start(name: str, attributes: dict[str, str]) -> None:
            if name.rpartition(":")[2] == tag:
                found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})

        if name := self._parts.get(_part_key(part)):
            parser = new_parser()
            parser.StartElementHandler = start
            parser.Parse(self.read(name), True)
        return found

    def _related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part links to, by the id of the link."""
        folder, _, name = _part_key(part).rpartition("/")
        related = {}
        for link in self._elements(f"{folder}/_rels/{name}.rels", "Relationship"):
            target = self._parts.get(_part_key(link.get("Target", ""), folder))
            if target and link.get("Type", "").endswith("/" + kind):
                related[link.get("Id", "")] = target
        return related


def _part_key(name: str, folder: str = "") -> str:
    """A part's name without what Excel ignores: letter case, escapes and the kind of slash."""
    path = posixpath.join("/", folder, unquote(name).replace("\\", "/"))
    return posixpath.normpath(path).lstrip("/").lower()
