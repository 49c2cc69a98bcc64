"""The only Python that knows one engine from another."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import pyarrow as pa

from onefold.errors import OnefoldError

Kind = Literal["text", "number", "time", "boolean", "other"]
Step = Callable[..., pa.Table]
"""A pure function of Arrow tables. It must take empty ones too, which is how an engine learns its columns."""
FitText = Callable[[str, pa.ChunkedArray], pa.ChunkedArray]
"""From a column's name and its values as `large_string` to values that fit one `string` array."""
# Two record keys are packed into one signed 64-bit number.
MAX_RECORDS = 2_000_000_000
PART_RECORDS = "ONEFOLD_PART_RECORDS"


class SqlType(NamedTuple):
    name: str
    kind: Kind


class TableName(NamedTuple):
    schema: str
    identifier: str
    sql: str


class Frame(Protocol):
    """A table or view that has not been read yet."""

    @property
    def engine(self) -> Engine: ...

    @property
    def columns(self) -> list[str]: ...

    def quote(self, column: str) -> str: ...

    def literal(self, text: str) -> str: ...

    def as_text(self, column: str) -> str:
        """SQL for the column's values as text."""

    def type_of(self, sql: str) -> SqlType:
        """The type of a SQL expression over the columns. Raises OnefoldError with the engine's complaint."""

    def count(self) -> int: ...

    def read(self, columns: Sequence[str] | Mapping[str, str] | None = None, where: str | None = None) -> pa.Table:
        """All columns, the named ones, or SQL expressions by name."""

    def query(self, sql: str, fit: FitText | None = None) -> pa.Table:
        """The result of a select from `frame`. An engine that holds whole entities passes its texts through `fit`."""


class Engine(Protocol):
    """`stored`, `mapped`, `per_partition` and `numbered` run at once, into tables that last until the model ends."""

    @property
    def partition_records(self) -> int:
        """The most records that one process takes at a time. A larger entity has several partitions."""

    def frame(self, relation: Any) -> Frame:
        """Wrap what `dbt.ref` gave."""

    def table(self, name: str) -> Frame:
        """Open a relation by its quoted name."""

    def tables_with(self, column: str, database: str, may_have: Callable[[TableName], bool]) -> list[TableName]:
        """The tables that have a column. Where each must be opened to tell, only those that `may_have` are tried."""

    def result(self, rows: pa.Table | Frame) -> Any:
        """What a Python model returns to store these rows."""

    def hash(self, *sql: str) -> str:
        """SQL for a bigint from 0 to 2^63 that is equal for equal values. It differs between engines."""

    def unnest(self, sql: str) -> str:
        """SQL that, in a select list, gives a row for each element of a list."""

    def sql(self, query: str, **tables: Frame | pa.Table) -> Frame:
        """A select from the named tables, which may start with `with`. It runs each time it is read."""

    def stored(self, frame: Frame) -> Frame: ...

    def mapped(self, step: Step, frame: Frame) -> Frame:
        """`step(rows)` for any division of the rows into pieces of about `partition_records` at most."""

    def per_partition(self, step: Step, **frames: Frame) -> Frame:
        """`step(**tables)` for each value of the column `_partition`, which is left out. Rows come unordered."""

    def numbered(self, frame: Frame, order: str, name: str) -> Frame:
        """With a bigint column that counts from 0 in the order of an `order by` clause."""


def partition_records_or(default: int) -> int:
    setting = os.environ.get(PART_RECORDS, str(default))
    if not setting.isdecimal() or not int(setting):
        raise OnefoldError(f"{PART_RECORDS} is {setting!r}; give a number of records, such as {default}, or unset it.")
    return int(setting)


def plain(table: pa.Table) -> pa.Table:
    """With dictionary columns decoded, which is how a step's result is stored."""
    fields = (f.with_type(f.type.value_type) if pa.types.is_dictionary(f.type) else f for f in table.schema)
    return table.cast(pa.schema(fields))
