"""A Spark DataFrame as a Frame."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import pyarrow as pa
from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, types
from pyspark.sql.pandas.types import to_arrow_schema

from onefold.engines import Engine, FitText, Kind, SqlType
from onefold.engines.spark.arrow import storable
from onefold.engines.spark.scratch import Scratch
from onefold.errors import OnefoldError

_KINDS: dict[Kind, tuple[type, ...]] = {
    "text": (types.StringType, types.VarcharType, types.CharType),
    "number": (types.NumericType,),
    "time": (types.DateType, types.TimestampType, types.TimestampNTZType),
    "boolean": (types.BooleanType,),
}


class SparkFrame:
    def __init__(self, engine: Engine, scratch: Scratch, rows: DataFrame) -> None:
        self.engine, self.scratch, self.rows = engine, scratch, rows

    @property
    def columns(self) -> list[str]:
        return list(self.rows.columns)

    @cached_property
    def view(self) -> str:
        return self.scratch.view(self.rows)

    @cached_property
    def schema(self) -> pa.Schema:
        return storable(to_arrow_schema(self.rows.schema, timezone="UTC").empty_table()).schema

    def quote(self, column: str) -> str:
        return "`" + column.replace("`", "``") + "`"

    def literal(self, text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    def as_text(self, column: str) -> str:
        return f"cast({self.quote(column)} as string)"

    def type_of(self, sql: str) -> SqlType:
        try:
            found = self.rows.selectExpr(sql).schema[0].dataType
        except AnalysisException as error:
            raise OnefoldError(str(error).strip().splitlines()[0].partition(" SQLSTATE")[0]) from None
        kind: Kind = next((name for name, classes in _KINDS.items() if isinstance(found, classes)), "other")
        return SqlType(found.simpleString(), kind)

    def count(self) -> int:
        return self.rows.count()

    def read(self, columns: Sequence[str] | Mapping[str, str] | None = None, where: str | None = None) -> pa.Table:
        rows = self.rows.where(where) if where else self.rows
        if isinstance(columns, Mapping):
            rows = rows.selectExpr(*(f"{sql} as {self.quote(name)}" for name, sql in columns.items()))
        elif columns:
            rows = rows.selectExpr(*map(self.quote, columns))
        return storable(rows.toArrow())

    def query(self, sql: str, fit: FitText | None = None) -> pa.Table:
        return self.engine.sql(sql, frame=self).read()
