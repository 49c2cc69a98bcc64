"""Reading a JSON Lines file as columns of text."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from onefold.errors import OnefoldError
from onefold.init.decoding import opened_text
from onefold.init.layout import check_width, column_names

_CURE = "Write one object on each line, with no brackets around them or commas between."


def read_json_lines(path: Path, encoding: str) -> tuple[pa.Table, list[str]]:
    """The rows, and the names of the columns that hold lists. `{"address": {"city": …}}` is `address.city`."""
    columns: dict[str, list[str | None]] = {}
    lists: set[str] = set()
    row_count = 0
    for number, record in _records(path, encoding):
        for key, value in _flattened(record):
            if key not in columns:
                check_width(path, len(columns) + 1)
            cells = columns.setdefault(key, [])
            if len(cells) > row_count:
                raise OnefoldError(f"{path}, line {number}: {key!r} is both a key and a nested key; rename one.")
            if isinstance(value, list):
                lists.add(key)
            cells += [None] * (row_count - len(cells))
            cells.append(_text(value))
        row_count += 1
    if not columns:
        raise OnefoldError(f"{path} has no rows; export it again.")
    # Sorted, so that which of `Email` and `email` is renamed does not depend on the order of the rows.
    names = dict(zip(sorted(columns), column_names(sorted(columns)), strict=True))
    try:
        arrays = [pa.array(cells + [None] * (row_count - len(cells)), pa.string()) for cells in columns.values()]
        return pa.table(arrays, [names[key] for key in columns]), [names[key] for key in lists]
    except UnicodeEncodeError as error:
        raise OnefoldError(f"{path}: {error.object[:60]!r} has half of a character; mend its \\u escape.") from None


def _records(path: Path, encoding: str) -> Iterator[tuple[int, dict[str, Any]]]:
    # Numbers stay as they are written, so a long one keeps its digits. Python writes a missing number as NaN.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    with opened_text(path, encoding) as text:
        for number, line in enumerate(text, start=1):
            if not (line := line.removeprefix("\ufeff").strip()):
                continue
            try:
                record = decoder.decode(line)
            except json.JSONDecodeError as error:
                raise OnefoldError(f"{path}, line {number}: this is not JSON ({error.msg}). {_CURE}") from None
            if not isinstance(record, dict):
                raise OnefoldError(f"{path}, line {number}: this is not a JSON object. {_CURE}")
            yield number, record


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _text(value: str | bool | list[Any] | None) -> str | None:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, bool | list) else value or None
