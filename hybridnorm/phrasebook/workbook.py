"""The rows of a list that is kept in an Excel workbook."""

import warnings
from contextlib import closing
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from hybridnorm.errors import UserError

LARGEST_UNPACKED = 200_000_000  # bytes
_WIDEST = 100  # columns

# Each row's number and cells.
Sheet = list[tuple[int, list[str]]]


class NotText(str):
    """A cell that no longer holds what was typed: Excel makes 24/7 a date, and =) an error."""


def read_sheets(path: Path) -> dict[str, Sheet]:
    """The visible sheets by name, each without the empty rows and columns around its cells."""
    import openpyxl

    try:
        with ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                raise UserError(f"{path} unpacks to over {LARGEST_UNPACKED // 10**6} MB")
        # openpyxl warns of each feature that it would lose on saving, and we save nothing.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book,
        ):
            return {s.title: _rows(s) for s in book.worksheets if s.sheet_state == "visible"}
    except (UserError, PermissionError):
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise UserError(
            f"{path} is damaged, has a password or is not an .xlsx workbook ({error})"
        ) from error


def _rows(sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # some programs state too few rows
    rows = []
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_text(cell) for cell in row[:_WIDEST]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append((number, cells))
    margin = 0
    while rows and not any(cells[margin] for _, cells in rows):
        margin += 1
    return [(number, cells[margin:]) for number, cells in rows]


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if cell.data_type == "s":
        return cell.value.replace("_x000D_", "").strip()  # Excel's escape for a carriage return
    # With another format, such as 0% or 000, a number is shown otherwise than it is stored.
    is_plain_number = cell.data_type == "n" and cell.number_format in ("General", "0", "@")
    if is_plain_number or cell.data_type == "b":
        return str(cell.value)
    return NotText(cell.value)
