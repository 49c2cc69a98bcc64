"""The only Python that knows one engine from another."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

import pyarrow as pa

from onefold.errors import OnefoldError

Kind = Literal["text", "number", "time", "boolean", "other"]


class SqlType(NamedTuple):
    name: str
    kind: Kind


class Frame(Protocol):
    """A table or view that has not been read yet."""

    @property
    def columns(self) -> list[str]: ...

    def quote(self, column: str) -> str: ...

    def literal(self, text: str) -> str: ...

    def as_text(self, column: str) -> str:
        """SQL for the column's values as text."""

    def type_of(self, sql: str) -> SqlType:
        """The type of a SQL expression over the columns. Raises OnefoldError with the engine's complaint."""

    def read(self, columns: Sequence[str] | Mapping[str, str] | None = None, where: str | None = None) -> pa.Table:
        """All columns, the named ones, or SQL expressions by name."""

    def query(self, sql: str) -> pa.Table:
        """The result of a select from `frame`, such as an aggregate."""


class Engine(Protocol):
    def frame(self, relation: Any) -> Frame:
        """Wrap what `dbt.ref` gave."""

    def table(self, name: str) -> Frame:
        """Open a relation by its quoted name."""

    def result(self, table: pa.Table) -> Any:
        """What a Python model returns to store this table."""


def engine_for(session: Any) -> Engine:
    if "duckdb" not in type(session).__module__:
        raise OnefoldError("onefold runs on DuckDB; build with a target whose type is duckdb.")
    from onefold.engines.duckdb import DuckDB

    return DuckDB(session)


def engine_of_adapter(adapter: Any) -> Engine:
    """The engine behind a dbt adapter's connection."""
    try:
        return engine_for(adapter.connections.get_thread_connection().handle.cursor()._cursor)
    except Exception as error:
        raise OnefoldError(
            f"The warehouse cannot be opened; is a build or another program using it?\n{error}"
        ) from None
