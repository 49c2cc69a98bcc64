"""DuckDB, in the process that runs dbt."""

from collections.abc import Mapping, Sequence

import duckdb
import pyarrow as pa

from onefold.engines import Kind, SqlType
from onefold.errors import OnefoldError

ROW_GROUP = 122_880


def _kind(type_id: str) -> Kind:
    if type_id == "varchar":
        return "text"
    if type_id == "boolean":
        return "boolean"
    if type_id == "date" or type_id.startswith("timestamp"):
        return "time"
    return "number" if type_id.endswith("int") or type_id in ("integer", "float", "double", "decimal") else "other"


class DuckDBFrame:
    def __init__(self, relation: duckdb.DuckDBPyRelation) -> None:
        self.relation = relation

    @property
    def columns(self) -> list[str]:
        return self.relation.columns

    def quote(self, column: str) -> str:
        return '"' + column.replace('"', '""') + '"'

    def literal(self, text: str) -> str:
        return "'" + text.replace("'", "''") + "'"

    def as_text(self, column: str) -> str:
        return f"cast({self.quote(column)} as varchar)"

    def type_of(self, sql: str) -> SqlType:
        try:
            found = self.relation.project(sql).types[0]
        except duckdb.Error as error:
            raise OnefoldError(str(error).splitlines()[0]) from None
        return SqlType(str(found), _kind(found.id))

    def read(self, columns: Sequence[str] | Mapping[str, str] | None = None, where: str | None = None) -> pa.Table:
        if not isinstance(columns, Mapping):
            columns = {name: self.quote(name) for name in columns or self.columns}
        rows = self.relation.filter(where) if where else self.relation
        return rows.project(", ".join(f"{sql} as {self.quote(name)}" for name, sql in columns.items())).to_arrow_table()

    def query(self, sql: str) -> pa.Table:
        result = self.relation.query("frame", sql)
        assert result is not None, "a select gives rows"
        return result.to_arrow_table()


class DuckDB:
    def __init__(self, session: duckdb.DuckDBPyConnection) -> None:
        self.session = session

    def frame(self, relation: duckdb.DuckDBPyRelation) -> DuckDBFrame:
        return DuckDBFrame(relation)

    def table(self, name: str) -> DuckDBFrame:
        try:
            return DuckDBFrame(self.session.sql(f"select * from {name}"))
        except (duckdb.CatalogException, duckdb.BinderException):
            raise OnefoldError(f"{name} has not been built; run `dbt build` first.") from None

    def result(self, table: pa.Table) -> pa.RecordBatchReader:
        """In whole row groups: DuckDB would write ragged ones again, on one core, at its next checkpoint."""
        groups = (table[start : start + ROW_GROUP].combine_chunks() for start in range(0, len(table), ROW_GROUP))
        return pa.RecordBatchReader.from_batches(table.schema, (batch for g in groups for batch in g.to_batches()))
