"""A stage's result is in memory if there was one partition, and with the engine otherwise. These take either."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from onefold.engines import Frame

type Rows = pa.Table | Frame


def as_table(rows: Rows) -> pa.Table:
    return rows if isinstance(rows, pa.Table) else rows.read()


def column_names(rows: Rows) -> list[str]:
    return rows.column_names if isinstance(rows, pa.Table) else rows.columns


def selected(frame: Frame, columns: Sequence[str], where: str = "true") -> Frame:
    return frame.engine.sql(f"select {', '.join(map(frame.quote, columns))} from t where {where}", t=frame)


def filled(rows: Rows, column: str, *others: str) -> Rows:
    """These columns of the rows that have a value in the first."""
    if isinstance(rows, pa.Table):
        return rows.select([column, *others]).filter(pc.field(column).is_valid())
    return selected(rows, [column, *others], f"{rows.quote(column)} is not null")


def without_columns(rows: Rows, *unwanted: str) -> Rows:
    kept = [name for name in column_names(rows) if name not in unwanted]
    return rows.select(kept) if isinstance(rows, pa.Table) else selected(rows, kept)


def read_where(rows: Rows, column: str, text: str) -> pa.Table:
    if isinstance(rows, pa.Table):
        return rows.filter(pc.field(column) == text)
    return rows.read(where=f"{rows.quote(column)} = {rows.literal(text)}")
