"""Where a table's header is, and what its columns are called."""

from collections.abc import Sequence
from pathlib import Path

from onefold.errors import OnefoldError

MAX_COLUMNS = 500
HEAD_ROWS = 20
Row = Sequence[str | None]


def could_be_header(row: Row, head: Sequence[Row]) -> bool:
    """A title fills few cells, and a header most. pandas leaves the first cell of its header empty."""
    lacks_only_first = len(row) > 1 and not row[0] and all(row[1:])
    return _filled(row) + lacks_only_first > max(map(_filled, head)) / 2


def no_header(path: Path) -> OnefoldError:
    return OnefoldError(f"{path} has no header in its first {HEAD_ROWS} lines; put the column names on the first.")


def check_width(path: Path, width: int) -> None:
    if width > MAX_COLUMNS:
        raise OnefoldError(f"{path} has more than {MAX_COLUMNS} columns; export only those that describe a record.")


def column_names(header: Row) -> list[str]:
    """Names that differ in SQL: a second `email` is `email_1`, and an unnamed first column is `column0`."""
    names: dict[str, str] = {}
    for place, cell in enumerate(header):
        name = stem = (cell or "").strip() or f"column{place}"
        repeats = 0
        while name.lower() in names:
            repeats += 1
            name = f"{stem}_{repeats}"
        names[name.lower()] = name
    return list(names.values())


def _filled(row: Row) -> int:
    return sum(bool(cell and cell.strip()) for cell in row)
