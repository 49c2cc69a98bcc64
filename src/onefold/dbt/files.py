"""What the models that `onefold init` writes for files call. Projects keep those, so the arguments must last."""

from pathlib import Path
from typing import Any

from onefold.dbt import PlainMistake
from onefold.errors import OnefoldError
from onefold.init.files import File, read


def read_file(
    session: Any,
    path: str,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    separator: str | None = None,
    header_line: int | None = None,
) -> Any:
    session.complete()  # DuckDB makes no relation while a pre-hook's result is unread.
    try:
        return read(session, File(Path(path), encoding, sheet, separator, header_line)).rows
    except OnefoldError as error:
        raise PlainMistake(error) from None
