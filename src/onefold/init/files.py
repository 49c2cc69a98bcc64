"""The SQL that reads a user's file. The survey and the project's model run the same SQL."""

import glob
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import duckdb

from onefold.errors import OnefoldError

MAX_COLUMNS = 500
_HEAD_ROWS = 20
_SEPARATORS = (",", ";", "\\t", "|")
_LENIENT = "header = false, strict_mode = false, null_padding = true, parallel = false, nullstr = chr(1)"


class FileQuery(NamedTuple):
    select: str
    skipped: int = 0
    """How many lines stand above the header."""


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def load(connection: duckdb.DuckDBPyConnection, path: Path, encoding: str, table: str) -> FileQuery:
    """Store the file's rows in `table`."""
    if not path.is_file():
        raise OnefoldError(f"There is no file {path}; give the path of a CSV or Parquet file.")
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".xml", ".zip"):
        raise OnefoldError(f"{path} is neither CSV nor Parquet; save its table as CSV in UTF-8.")
    if not path.stat().st_size:
        raise OnefoldError(f"{path} is empty; export it again.")
    # DuckDB would read `*` or `[` in a path as a glob.
    location = literal(glob.escape(path.as_posix()))
    try:
        if path.suffix.lower() in (".parquet", ".pq"):
            query = FileQuery(f"select * from read_parquet({location})")
            _check_width(path, len(connection.sql(query.select).columns))
        else:
            query = _read_csv(connection, path, location, encoding)
        connection.execute(f"create table {table} as {query.select}")
    except duckdb.Error as error:
        raise OnefoldError(_error_message(path, encoding, str(error))) from None
    return query


def _read_csv(connection: duckdb.DuckDBPyConnection, path: Path, location: str, encoding: str) -> FileQuery:
    # With auto-detection, one ragged row makes DuckDB skip all rows before it, or see a single column.
    # So we find the separator and the header's line ourselves, and that row becomes an error.
    options = [location, f"encoding = {literal(encoding)}", "quote = '\"'", "escape = '\"'", "comment = ''"]

    def read(width: int, *more: str) -> str:
        columns = ", ".join(f"'c{place}': 'varchar'" for place in range(width))
        return f"from read_csv({', '.join([*options, *more])}, auto_detect = false, columns = {{{columns}}})"

    def head(separator: str, skip: int = 0) -> list[list[str]]:
        rows = read(MAX_COLUMNS + 1, f"delim = '{separator}'", f"skip = {skip}", _LENIENT)
        found = connection.execute(f"{rows} limit {_HEAD_ROWS}").fetchall()
        return [[cell for cell in row if cell is not None] for row in found]

    separator = max(_SEPARATORS, key=lambda candidate: _usual_width(head(candidate)))
    fullest = max(map(_filled, head(separator)), default=0)
    for skip in range(_HEAD_ROWS):
        # A title fills few cells, and a header most. DuckDB skips a blank line, so it reads the same as the next.
        rows = head(separator, skip)
        if rows and _filled(rows[0]) > fullest / 2 and rows[:1] != head(separator, skip + 1)[:1]:
            break
    else:
        raise OnefoldError(f"{path} has no header in its first {_HEAD_ROWS} lines; put the column names on the first.")
    _check_width(path, len(rows[0]))
    options += [f"delim = '{separator}'", f"skip = {skip}", "header = true"]
    # Read the whole file once with explicit columns: only then do errors name the faulty line.
    connection.execute(f"select max(columns(*)) {read(len(rows[0]))}").fetchall()
    arguments = ",\n    ".join([*options, "all_varchar = true"])
    return FileQuery(f"select *\nfrom read_csv(\n    {arguments}\n)\nwhere trim(concat(*columns(*))) <> ''", skip)


def _check_width(path: Path, width: int) -> None:
    if width > MAX_COLUMNS:
        raise OnefoldError(f"{path} has more than {MAX_COLUMNS} columns; export only those that describe a record.")


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The most rows that have the same number of cells, above one, and that number."""
    return max(((count, width) for width, count in Counter(map(len, rows)).items() if width > 1), default=(0, 0))


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _error_message(path: Path, encoding: str, error: str) -> str:
    line = found[1] if (found := re.search(r"Line: (\d+)", error)) else None
    place = f"{path}, line {line}" if line else f"{path}"
    if re.search("Invalid unicode|not [\\w-]+ encoded", error):
        return (
            f'{place}: the text is not {encoding.upper()}. Save the file as UTF-8 (in Excel, "CSV UTF-8"; or '
            "`iconv -f ITS_ENCODING -t UTF-8`). "
            f"If it is UTF-16 or Latin-1, add `--encoding {path} utf-16` or `latin-1`."
        )
    if cells := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", error):
        how = "more" if int(cells[2]) > int(cells[1]) else "fewer"
        return (
            f"{place}: the row has {how} cells than the header's {cells[1]}. "
            "Mend or delete it; a value that holds the separator needs double quotes."
        )
    if "unterminated quote" in error:
        return f'{place}: a quoted value does not end where its cell does. Close it, and write a quote inside it as "".'
    if re.search("invalid state|new ?line", error, re.IGNORECASE):
        return f"{place}: the lines end in more than one way. Save the file again, with one kind of line end."
    return f"{place} cannot be read; export it again as CSV or Parquet. DuckDB says: {error.splitlines()[0]}"
