"""The parts of a workbook's zip file: its sheets, their tables, and the text that cells share."""

import io
import posixpath
import re
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from openpyxl.utils.escape import unescape

from hybridnorm.errors import UserError
from hybridnorm.files.workbook.rows import PREFIX, TOKEN, parsed
from hybridnorm.files.xml import read_xml
from hybridnorm.io.streams import LONGEST_ROW

_SHARED_STRING = re.compile(rf"<{PREFIX}si\b")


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
        self.main = next(iter(self.related("", "officeDocument").values()), usual)
        usual = self._parts.get("xl/sharedstrings.xml", "")
        strings.execute("CREATE TABLE strings (number INTEGER PRIMARY KEY, xml)")
        if part := next(iter(self.related(self.main, "sharedStrings").values()), usual):
            numbered = enumerate(filter(_SHARED_STRING.match, self.tokens(part)))
            strings.executemany("INSERT INTO strings VALUES (?, ?)", numbered)

    def sheets(self) -> list[Sheet]:
        parts, sheets = self.related(self.main, "worksheet"), []
        for position, sheet in enumerate(self._elements(self.main, "sheet")):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
            if link in parts:  # a sheet may also be a chart
                sheets.append(Sheet(sheet.get("name", ""), parts[link], position))
        if not sheets:
            raise ValueError("it has no worksheets")
        return sheets

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part links to, by the id of the link."""
        folder, _, name = _part_key(part).rpartition("/")
        related = {}
        for link in self._elements(f"{folder}/_rels/{name}.rels", "Relationship"):
            target = self._parts.get(_part_key(link.get("Target", ""), folder))
            if target and link.get("Type", "").endswith("/" + kind):
                related[link.get("Id", "")] = target
        return related

    def text(self, cell: Element) -> str:
        value, string = cell.findtext("v", ""), cell.find("is")
        if string is None and cell.get("t") == "s" and value:
            query = "SELECT xml FROM strings WHERE number = ?"
            if not (found := self._strings.execute(query, (value,)).fetchone()):
                raise ValueError("a cell refers to text that is missing")
            string = parsed(found[0])
        if string is not None:
            # Its runs of text, without any guide to their pronunciation.
            value = "".join(run.findtext("t", "") for run in (string, *string.findall("r")))
        return unescape(value)

    def tokens(self, part: str) -> Iterator[str]:
        with io.TextIOWrapper(self.archive.open(part), "utf-8", newline="") as stream:
            yield from (xml for _, xml in read_xml(stream, TOKEN, "a row of the workbook"))

    def read(self, part: str) -> str:
        """A small part, whole."""
        if self.archive.getinfo(part).file_size > LONGEST_ROW:
            raise UserError(f"the workbook's {part} is over {LONGEST_ROW:,} bytes long")
        return "".join(self.tokens(part))

    def _elements(self, part: str, tag: str) -> list[Element]:
        name = self._parts.get(_part_key(part))
        return fromstring(self.read(name)).findall(".//{*}" + tag) if name else []


def _part_key(name: str, folder: str = "") -> str:
    """A part's name without what Excel ignores: letter case, escapes and the kind of slash."""
    path = posixpath.join("/", folder, unquote(name).replace("\\", "/"))
    return posixpath.normpath(path).lstrip("/").lower()
