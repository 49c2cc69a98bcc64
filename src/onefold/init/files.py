"""Reading a user's file. The survey and the project's model both read it here."""

import glob
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import duckdb

from onefold.errors import OnefoldError
from onefold.init.delimited import load_csv
from onefold.init.json_lines import read_json_lines
from onefold.init.layout import check_width
from onefold.init.sql import literal
from onefold.init.workbook import read_workbook

_TABLE = "onefold_file_rows"


@dataclass(frozen=True)
class File:
    """A file and how to read it. What is None is found by looking."""

    path: Path
    encoding: str = "utf-8"
    sheet: str | None = None
    separator: str | None = None
    header_line: int | None = None


class Contents(NamedTuple):
    rows: duckdb.DuckDBPyRelation
    file: File
    """With the separator and the header's line that were found."""
    lists: list[str]
    """The text columns that hold JSON lists."""


def read(connection: duckdb.DuckDBPyConnection, file: File) -> Contents:
    kind, path = _format_of(file), file.path
    lists: list[str] = []
    try:
        if kind == "parquet":
            # DuckDB would read `*` or `[` in a path as a glob.
            rows = connection.sql(f"from read_parquet({literal(glob.escape(path.absolute().as_posix()))})")
            check_width(path, len(rows.columns))
            return Contents(rows, file, lists)
        if kind == "xlsx":
            table, header_line = read_workbook(path, file.sheet, file.header_line)
            rows, file = connection.from_arrow(table), replace(file, header_line=header_line)
        elif kind == "jsonl":
            table, lists = read_json_lines(path, file.encoding)
            rows = connection.from_arrow(table)
        else:
            separator, header_line = load_csv(connection, _TABLE, path, file.encoding, file.separator, file.header_line)
            rows, file = connection.table(_TABLE), replace(file, separator=separator, header_line=header_line)
        return Contents(rows.filter(r"regexp_matches(concat(*columns(*)), '[^\s\pZ]')"), file, lists)
    except duckdb.Error as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: duckdb.Error) -> OnefoldError:
    return OnefoldError(f"{path} cannot be read; export it again. DuckDB says: {str(error).splitlines()[0]}")


def _format_of(file: File) -> str:
    path = file.path
    if not path.is_file():
        raise OnefoldError(f"There is no file {path}; give the path of a CSV, Excel, JSON Lines or Parquet file.")
    suffix = Path(re.sub(r"\.(gz|zst)$", "", path.name.lower())).suffix
    if suffix in (".xls", ".xlsb", ".ods", ".json", ".xml", ".zip"):
        raise OnefoldError(
            f"{path} is in a format that is not read; save its table as .csv, .xlsx or .parquet, "
            "or as .jsonl with one JSON object on each line."
        )
    if not path.stat().st_size:
        raise OnefoldError(f"{path} is empty; export it again.")
    kinds = {".parquet": "parquet", ".pq": "parquet", ".xlsx": "xlsx", ".xlsm": "xlsx"}
    kind = (kinds | {".jsonl": "jsonl", ".ndjson": "jsonl"}).get(suffix, "csv")
    if file.sheet is not None and kind != "xlsx":
        raise OnefoldError(f"{path} is no workbook, so it has no sheets; name none for it.")
    if file.encoding != File.encoding and kind in ("parquet", "xlsx"):
        raise OnefoldError(f"{path} is not a text file, so it needs no encoding; name none for it.")
    return kind
