"""Reading one sheet of an Excel workbook as columns of text."""

import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl
import pyarrow as pa
from openpyxl.cell.read_only import EMPTY_CELL

from onefold.errors import OnefoldError
from onefold.init.cells import EXCEL_DIGITS, cell_text
from onefold.init.layout import HEAD_ROWS, Row, check_width, column_names, could_be_header, no_header


def read_workbook(path: Path, sheet_name: str | None, header_line: int | None) -> tuple[pa.Table, int]:
    """The rows, and the header's line, found if not given."""
    rows = _rows(path, sheet_name)
    head = rows[:HEAD_ROWS]
    found = (line for line, row in enumerate(head, start=1) if could_be_header(row, head))
    if not (header_line := header_line or next(found, None)):
        raise no_header(path)
    if not any(map(any, rows[header_line - 1 : header_line])):
        raise OnefoldError(f"{path} has no header on line {header_line}; correct `header_line` in the file's model.")
    columns = list(zip_longest(*rows[header_line - 1 :]))
    names = column_names([cells[0] for cells in columns])
    # A cell that is only formatted makes no column.
    used = {name: cells[1:] for name, cells in zip(names, columns, strict=True) if any(cells)}
    check_width(path, len(used))
    return pa.table({name: pa.array(cells, pa.string()) for name, cells in used.items()}), header_line


def _rows(path: Path, sheet_name: str | None) -> list[Row]:
    rows: list[Row] = []
    blanks = set()
    with _opened(path, formulas=False) as book:
        sheet = _choose_sheet(path, book, sheet_name)
        for cells in sheet.rows:
            rows.append([_text(path, cell) for cell in cells])
            blanks |= {(cell.row, cell.column) for cell in cells if _may_lack_result(cell)}
    if blanks:
        _refuse_formulas(path, sheet.title, blanks)
    return rows


@contextmanager
def _opened(path: Path, formulas: bool) -> Iterator[Any]:
    # It warns of the styles and extensions that it would lose in saving.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        with closing(openpyxl.load_workbook(path, read_only=True, data_only=not formulas)) as book:
            for sheet in book.worksheets:
                # Some programs understate a sheet's size, which would cut off its rows.
                sheet.reset_dimensions()
            yield book
    except (BadZipFile, LookupError, OSError, SyntaxError, TypeError, ValueError, zlib.error) as error:
        raise OnefoldError(
            f"{path} cannot be read as a workbook ({error}). Save it again as .xlsx with no password, or as CSV."
        ) from None


def _choose_sheet(path: Path, book: Any, name: str | None) -> Any:
    if name is None:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible" and any(map(any, sheet.values))]
        if not sheets:
            raise OnefoldError(f"{path} is empty; export it again.")
    else:
        sheets = [sheet for sheet in book.worksheets if sheet.title == name]
    if len(sheets) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in sheets or book.worksheets)
        raise OnefoldError(
            f"{path} has {'several sheets' if sheets else f'no sheet {name!r}'}. Name one of {titles}: "
            f"`--sheet {path} NAME` for init, or `sheet` in the file's model."
        )
    return sheets[0]


def _text(path: Path, cell: Any) -> str | None:
    if cell.value is None or cell.data_type == "e":  # An error, such as #N/A.
        return None
    if cell.data_type == "n" and abs(cell.value) >= 10**EXCEL_DIGITS:
        raise OnefoldError(
            f"{path}, cell {cell.coordinate}: Excel keeps only {EXCEL_DIGITS} digits of a number, so the end of "
            f"{cell.value} may be lost. Export that column as text, or delete it."
        )
    return cell_text(cell.value, cell.number_format)


def _may_lack_result(cell: Any) -> bool:
    """A formula that was never calculated reads the same as an empty cell that has a style."""
    return cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n"


def _refuse_formulas(path: Path, sheet_name: str, blanks: set[tuple[int, int]]) -> None:
    with _opened(path, formulas=True) as book:
        for cell in (cell for cells in book[sheet_name].rows for cell in cells):
            if cell.data_type == "f" and (cell.row, cell.column) in blanks:
                raise OnefoldError(
                    f"{path}, cell {cell.coordinate}: the formula has no stored result. "
                    "Open the workbook in Excel or LibreOffice, and save it."
                )
