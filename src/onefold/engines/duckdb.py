"""DuckDB, in the process that runs dbt."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, cast

import duckdb
import pyarrow as pa

from onefold.engines import MAX_RECORDS, FitText, Frame, Kind, SqlType, Step, TableName, partition_records_or, plain
from onefold.errors import OnefoldError

ROW_GROUP = 122_880
# A profile may change how rows reach Arrow. Its other settings stay, as the user's own views may depend on them.
ARROW_SETTINGS = """
    set session arrow_large_buffer_size = false; set session arrow_output_list_view = false;
    set session arrow_output_version = '1.0'; set session arrow_lossless_conversion = false;
    set session produce_arrow_string_view = false"""
_scratch_names = map("onefold_scratch_{}".format, count())


def _kind(type_id: str) -> Kind:
    if type_id == "varchar":
        return "text"
    if type_id == "boolean":
        return "boolean"
    if type_id == "date" or type_id.startswith("timestamp"):
        return "time"
    return "number" if type_id.endswith("int") or type_id in ("integer", "float", "double", "decimal") else "other"


def _small(kind: pa.DataType) -> pa.DataType:
    """With 32-bit offsets."""
    if pa.types.is_large_list(kind):
        return pa.list_(_small(kind.value_type))
    return {pa.large_string(): pa.string(), pa.large_binary(): pa.binary()}.get(kind, kind)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@contextmanager
def read_only_session(
    path: str, config: dict[str, Any], settings: dict[str, Any], attached: list[tuple[str, str | None]]
) -> Iterator[duckdb.DuckDBPyConnection]:
    """Set up as dbt-duckdb would, which takes an alias and a setting's name as SQL."""
    with duckdb.connect(path, read_only=True, config=config) as session:
        for other, alias in attached:
            session.execute(f"attach if not exists {_literal(other)} {f'as {alias}' if alias else ''} (read_only)")
        for name, value in settings.items():
            session.execute(f"set {name} = {_literal(str(value))}")
        yield session


class DuckDBFrame:
    def __init__(self, engine: DuckDB, relation: duckdb.DuckDBPyRelation) -> None:
        self.engine, self.relation = engine, relation

    @property
    def columns(self) -> list[str]:
        return self.relation.columns

    def quote(self, column: str) -> str:
        return _quoted(column)

    def literal(self, text: str) -> str:
        return _literal(text)

    def as_text(self, column: str) -> str:
        return f"cast({self.quote(column)} as varchar)"

    def type_of(self, sql: str) -> SqlType:
        try:
            found = self.relation.project(sql).types[0]
        except duckdb.Error as error:
            raise OnefoldError(str(error).splitlines()[0]) from None
        return SqlType(str(found), _kind(found.id))

    def count(self) -> int:
        return self.relation.aggregate("count(*)").fetchall()[0][0]

    def read(self, columns: Sequence[str] | Mapping[str, str] | None = None, where: str | None = None) -> pa.Table:
        if not isinstance(columns, Mapping):
            columns = {name: self.quote(name) for name in columns or self.columns}
        rows = self.relation.filter(where) if where else self.relation
        return rows.project(", ".join(f"{sql} as {self.quote(name)}" for name, sql in columns.items())).to_arrow_table()

    def query(self, sql: str, fit: FitText | None = None) -> pa.Table:
        if not fit:
            return self._query(sql)
        self.engine.session.execute("set session arrow_large_buffer_size = true")
        try:
            rows = self._query(sql)
        finally:
            self.engine.session.execute(ARROW_SETTINGS)
        fitted = {
            name: fit(name, column) if pa.types.is_large_string(column.type) else column.cast(_small(column.type))
            for name, column in zip(rows.column_names, rows.columns, strict=True)
        }
        return pa.table(fitted)

    def _query(self, sql: str) -> pa.Table:
        result = self.relation.query("frame", sql)
        assert result is not None, "a select gives rows"
        # To preserve the order of rows, DuckDB would run the branches of a union one after another.
        self.engine.session.execute("set session preserve_insertion_order = false")
        try:
            return result.to_arrow_table()
        except (duckdb.DataError, duckdb.InvalidInputException) as error:
            raise OnefoldError(
                f"A SQL expression in the declaration, or in a view that it names, fails on a value "
                f"({str(error).splitlines()[0]}). Correct the expression, for example with try_cast."
            ) from None
        finally:
            self.engine.session.execute("reset session preserve_insertion_order")


class DuckDB:
    """Scratch tables are temporary, so they go with the model's connection."""

    def __init__(self, session: duckdb.DuckDBPyConnection) -> None:
        # Partitions would save no memory here: their scratch tables take more than the whole entity does.
        self.session, self.partition_records = session, partition_records_or(MAX_RECORDS)
        session.execute(ARROW_SETTINGS)
        self._has_collation = bool(session.sql("select current_setting('default_collation')").fetchall()[0][0])

    def frame(self, relation: duckdb.DuckDBPyRelation) -> DuckDBFrame:
        return DuckDBFrame(self, self._exact(relation))

    def table(self, name: str) -> DuckDBFrame:
        try:
            return self.frame(self.session.sql(f"select * from {name}"))
        except duckdb.CatalogException, duckdb.BinderException:
            raise OnefoldError(f"{name} has not been built; run `dbt build` first.") from None

    def tables_with(self, column: str, database: str, may_have: Callable[[TableName], bool]) -> list[TableName]:
        sql = """
            select database_name, schema_name, table_name
            from duckdb_columns() semi join duckdb_tables() using (table_oid)
            where column_name = ? and database_name = ? order by all"""
        found = self.session.execute(sql, [column, database]).fetchall()
        return [TableName(path[1], path[2], ".".join(map(_quoted, path))) for path in found]

    def result(self, rows: pa.Table | Frame) -> duckdb.DuckDBPyRelation:
        """Always a relation: dbt-duckdb would write anything else outside the transaction that a pre-hook opens.

        The rows come in full row groups. DuckDB would rewrite partly filled ones, on one core, at its next checkpoint.
        """
        if not isinstance(rows, pa.Table):
            return cast(DuckDBFrame, rows).relation
        groups = (rows[start : start + ROW_GROUP].combine_chunks() for start in range(0, len(rows), ROW_GROUP))
        batches = (batch for group in groups for batch in group.to_batches())
        return self.session.from_arrow(pa.RecordBatchReader.from_batches(rows.schema, batches))

    def hash(self, *sql: str) -> str:
        return f"cast(hash({', '.join(sql)}) >> 1 as bigint)"

    def unnest(self, sql: str) -> str:
        return f"unnest({sql})"

    def sql(self, query: str, **tables: Frame | pa.Table) -> DuckDBFrame:
        named = ", ".join(f"{name} as not materialized (from {self._view(rows)})" for name, rows in tables.items())
        return self.frame(self.session.sql(f"with {named} from ({query})"))

    def stored(self, frame: Frame) -> DuckDBFrame:
        return self.table(self._store(frame))

    def mapped(self, step: Step, frame: Frame) -> DuckDBFrame:
        sql = f"select *, (row_number() over () - 1) // {self.partition_records} as _partition from rows"
        return self.per_partition(lambda rows: step(rows), rows=self.sql(sql, rows=frame))

    def per_partition(self, step: Step, **frames: Frame) -> DuckDBFrame:
        ordered = {
            name: self.stored(self.sql("from rows order by _partition asc", rows=frame))
            for name, frame in frames.items()
        }
        partitions = {
            number for rows in ordered.values() for (number,) in rows.relation["_partition"].distinct().fetchall()
        }

        def outcome(where: str) -> pa.Table:
            return plain(
                step(**{name: rows.read(where=where).drop_columns("_partition") for name, rows in ordered.items()})
            )

        return self._gathered(outcome("false"), (outcome(f"_partition = {number}") for number in sorted(partitions)))

    def numbered(self, frame: Frame, order: str, name: str) -> DuckDBFrame:
        return self.stored(self.sql(f"select *, row_number() over (order by {order}) - 1 as {name} from t", t=frame))

    def _exact(self, relation: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
        """Under a profile's `default_collation`, the ids aB and Ab would be equal. The macro `_exact` does the same."""
        if not self._has_collation:
            return relation
        typed = zip(map(_quoted, relation.columns), relation.types, strict=True)
        columns = (f'{name} collate "binary" as {name}' if kind.id == "varchar" else name for name, kind in typed)
        return relation.project(", ".join(columns))

    def _view(self, rows: Frame | pa.Table) -> str:
        name = next(_scratch_names)
        if self._has_collation and isinstance(rows, pa.Table):
            rows = self.frame(self.session.from_arrow(rows))
        self.session.register(name, rows if isinstance(rows, pa.Table) else cast(DuckDBFrame, rows).relation)
        return name

    def _store(self, rows: Frame | pa.Table) -> str:
        name = next(_scratch_names)
        self.session.execute(f"create temporary table {name} as from {self._view(rows)}")
        return name

    def _gathered(self, template: pa.Table, pieces: Iterable[pa.Table]) -> DuckDBFrame:
        name = self._store(template.schema.empty_table())
        for piece in pieces:
            self.session.from_arrow(piece).insert_into(name)
        return self.table(name)
