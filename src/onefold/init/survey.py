"""What a file holds: counts over all its rows, and samples of each column."""

import re
from dataclasses import dataclass
from typing import Any

import duckdb
import pyarrow as pa

from onefold.errors import OnefoldError
from onefold.init.files import File, read, unreadable
from onefold.init.sql import text_of

SAMPLE_SIZE = 2000


@dataclass(frozen=True, eq=False)
class Column:
    source: str
    name: str
    filled: int
    distinct: int
    sample: pa.Array
    """Trimmed, non-null text from rows chosen by hash."""
    sketch: frozenset[int]
    """A bottom-k MinHash of the distinct values, which estimates the overlap of two columns."""


@dataclass(frozen=True)
class Survey:
    source: str
    file: File
    row_count: int
    columns: list[Column]
    """Those with a value, and of a plain type."""
    empty: list[str]
    nested: list[str]
    connection: duckdb.DuckDBPyConnection

    @property
    def headers(self) -> list[str]:
        return [*(column.name for column in self.columns), *self.empty, *self.nested]

    def aggregate(self, sql: str) -> tuple[Any, ...]:
        """The one row of an aggregate over `file`."""
        return self.connection.execute(sql).fetchall()[0]


def survey_file(file: File, source: str) -> Survey:
    connection, path = duckdb.connect(), file.path
    contents = read(connection, file)
    try:
        contents.rows.create("file")
    except duckdb.Error as error:
        raise unreadable(path, error) from None
    table = connection.table("file")
    ((row_count,),) = table.count("*").fetchall()
    for name in table.columns:
        if re.search(r"\w@\w+\.\w|^\d{4}-\d\d-\d\d$", name):
            raise OnefoldError(
                f"{path} starts with {name!r}, which is no column name; put the names on its first line."
            )
    kinds = zip(table.columns, table.types, strict=True)
    plain = [name for name, kind in kinds if _is_plain(kind.id) and name not in contents.lists]
    columns = [column for name in plain if (column := _survey_column(connection, source, name)).filled]
    if not columns:
        raise OnefoldError(f"{path} has no rows to guess from; export it again, or leave it out and add it later.")
    empty = [name for name in plain if name not in {column.name for column in columns}]
    nested = [name for name in table.columns if name not in plain]
    return Survey(source, contents.file, row_count, columns, empty, nested, connection)


def _is_plain(type_id: str) -> bool:
    return type_id not in ("list", "array", "struct", "map", "union", "blob", "variant", "geometry")


def _survey_column(connection: duckdb.DuckDBPyConnection, source: str, name: str) -> Column:
    # Hashing each value with its occurrence number samples rows uniformly, whatever their order.
    ((filled, distinct, sample, sketch),) = connection.execute(f"""
        with counted as (
            select value, count(*) as times from (select {text_of(name)} as value from file) where value is not null
            group by value
        )
        select
            coalesce(sum(times), 0),
            count(*),
            (select min_by(value, hash(value, occurrence), {SAMPLE_SIZE})
             from (select value, unnest(range(times)) as occurrence from counted)),
            min(hash(lower(value)), {SAMPLE_SIZE})
        from counted
    """).fetchall()
    return Column(source, name, filled, distinct, pa.array(sample or [], pa.string()), frozenset(sketch or []))


def overlap(one: Column, other: Column) -> float:
    """The share of the smaller column's distinct values that the other has too."""
    if one.sketch.isdisjoint(other.sketch):
        return 0
    limit = min((max(column.sketch) for column in (one, other) if column.distinct > SAMPLE_SIZE), default=2**64)
    first, second = ({value for value in column.sketch if value <= limit} for column in (one, other))
    return len(first & second) / max(min(len(first), len(second)), 1)
