"""Reading a CSV file with DuckDB."""

import glob
import re
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from onefold.errors import OnefoldError
from onefold.init.decoding import opened_text
from onefold.init.layout import HEAD_ROWS, MAX_COLUMNS, check_width, column_names, could_be_header, no_header
from onefold.init.sql import literal

_SEPARATORS = (",", ";", "\t", "|")
_LENIENT = "header = false, strict_mode = false, null_padding = true, parallel = false, nullstr = chr(1)"


def load_csv(
    connection: duckdb.DuckDBPyConnection,
    table: str,
    path: Path,
    encoding: str,
    separator: str | None,
    header_line: int | None,
) -> tuple[str, int]:
    """Store the rows in a temporary table. Returns the separator and the header's line, found if not given."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "utf8.csv")
        with opened_text(path, encoding) as text, copy.open("w", encoding="utf-8", newline="") as target:
            shutil.copyfileobj(text, target)
        csv = _Csv(connection, copy, path)
        try:
            separator = separator or max(_SEPARATORS, key=lambda candidate: _usual_width(csv.head(candidate)))
            header_line = header_line or csv.find_header(separator)
            csv.store(table, separator, header_line)
        except duckdb.Error as error:
            if re.search("invalid state|new ?line", str(error), re.IGNORECASE):
                raise OnefoldError(
                    f"{path}: the lines end in more than one way. Save the file again, with one kind of line end."
                ) from None
            raise
    return separator, header_line


class _Csv:
    """DuckDB's own detection stays off: one ragged row makes it skip all rows before that, or see a single column."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, copy: Path, original: Path) -> None:
        self.connection, self.copy, self.original = connection, copy, original

    def head(self, separator: str, line: int = 1) -> list[list[str]]:
        names = [f"c{place}" for place in range(MAX_COLUMNS + 1)]
        rows = self.connection.execute(f"from {self._read(names, separator, line, _LENIENT)} limit {HEAD_ROWS}")
        return [[cell for cell in row if cell is not None] for row in rows.fetchall()]

    def find_header(self, separator: str) -> int:
        head = self.head(separator)
        for line in range(1, HEAD_ROWS + 1):
            rows = self.head(separator, line)
            # DuckDB skips a blank line, so it reads the same as the next.
            if rows and could_be_header(rows[0], head) and rows[:1] != self.head(separator, line + 1)[:1]:
                return line
        raise no_header(self.original)

    def store(self, table: str, separator: str, header_line: int) -> None:
        if not (head := self.head(separator, header_line)):
            raise OnefoldError(f"{self.original} has no header on line {header_line}; export it again.")
        if "\0" in "".join(head[0]):
            raise OnefoldError(
                f"{self.original} has null bytes in its header, as UTF-16 does. Name its encoding, likely utf-16-le: "
                f"`--encoding {self.original} NAME` for init, or `encoding` in the file's model."
            )
        check_width(self.original, len(head[0]))
        # A line of spaces has too few cells for DuckDB, so faulty rows are set aside and judged afterwards.
        rows = self._read(column_names(head[0]), separator, header_line, "header = true, store_rejects = true")
        self.connection.execute("drop table if exists temp.reject_errors; drop table if exists temp.reject_scans")
        self.connection.execute(f"create or replace temp table {table} as from {rows}")
        faults = self.connection.execute(r"""
            select line, error_type, error_message from temp.reject_errors
            where not regexp_full_match(csv_line, '[\s\pZ]*') order by line asc limit 1
        """).fetchall()
        for line, kind, message in faults:
            raise OnefoldError(f"{self.original}, line {line}: {_fault(kind, message, len(head[0]))}")

    def _read(self, names: list[str], separator: str, line: int, options: str) -> str:
        columns = ", ".join(f"{literal(name)}: 'varchar'" for name in names)
        return (
            f"read_csv({literal(glob.escape(self.copy.as_posix()))}, auto_detect = false, columns = {{{columns}}}, "
            f"delim = {literal(separator)}, quote = '\"', escape = '\"', comment = '', skip = {line - 1}, {options})"
        )


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The most rows that have the same number of cells, above one, and that number."""
    return max(((count, width) for width, count in Counter(map(len, rows)).items() if width > 1), default=(0, 0))


def _fault(kind: str, message: str, width: int) -> str:
    if how := {"TOO MANY COLUMNS": "more", "MISSING COLUMNS": "fewer"}.get(kind):
        return (
            f"the row has {how} cells than the header's {width}. "
            "Mend or delete it; a value that holds the separator needs double quotes."
        )
    if kind == "UNQUOTED VALUE":
        return 'a quoted value does not end where its cell does. Close it, and write a quote inside it as "".'
    return f"the row cannot be read; mend or delete it. DuckDB says: {message.splitlines()[0]}"
