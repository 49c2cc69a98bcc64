"""A Spark session as an Engine."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from itertools import accumulate
from typing import cast

import pyarrow as pa
from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, functions, types
from pyspark.sql.pandas.types import from_arrow_schema

from onefold.engines import Frame, Step, TableName, partition_records_or
from onefold.engines.spark import tasks
from onefold.engines.spark.arrow import storable
from onefold.engines.spark.frame import SparkFrame
from onefold.engines.spark.scratch import Scratch
from onefold.errors import OnefoldError

PART_RECORDS = 100_000
# monotonically_increasing_id holds the partition above these bits, and the row's place in it below.
PLACE_BITS = 33


class Spark:
    def __init__(self, scratch: Scratch) -> None:
        self.scratch, self.session, self.partition_records = scratch, scratch.spark, partition_records_or(PART_RECORDS)

    def frame(self, relation: DataFrame) -> SparkFrame:
        return SparkFrame(self, self.scratch, relation)

    def table(self, name: str) -> SparkFrame:
        if not self.session.catalog.tableExists(name):
            raise OnefoldError(f"{name} has not been built; run `dbt build` first.")
        try:
            rows = self.session.table(name)
            return self.frame(rows.toDF(*rows.columns))
        except AnalysisException:
            raise OnefoldError(f"{name} no longer fits the tables that it reads; run `dbt build` first.") from None

    def tables_with(self, column: str, database: str, may_have: Callable[[TableName], bool]) -> list[TableName]:
        found = []
        for (schema,) in self.session.sql("show schemas").collect():
            quoted = f"`{schema.strip('`')}`"
            for row in self.session.sql(f"show tables in {quoted}").collect():
                table = TableName(schema, row["tableName"], f"{quoted}.`{row['tableName']}`")
                # Another thread may drop it meanwhile.
                with suppress(AnalysisException):
                    has_column = (
                        not row["isTemporary"] and may_have(table) and column in self.session.table(table.sql).columns
                    )
                    if has_column and self.session.catalog.getTable(table.sql).tableType != "VIEW":
                        found.append(table)
        return found

    def result(self, rows: pa.Table | Frame) -> DataFrame:
        return self._frame(rows).rows

    def hash(self, *sql: str) -> str:
        """Of the values as text, since Spark hashes an int and an equal bigint differently, and skips nulls."""
        texts = ", ".join(f"coalesce(cast({each} as string), '')" for each in sql)
        return f"shiftrightunsigned(xxhash64({texts}), 1)"

    def unnest(self, sql: str) -> str:
        return f"explode({sql})"

    def sql(self, query: str, **tables: Frame | pa.Table) -> SparkFrame:
        named = ", ".join(f"`{name}` as (select * from {self._frame(rows).view})" for name, rows in tables.items())
        return self.frame(self.session.sql(f"with {named} select * from ({query}\n)" if tables else query))

    def stored(self, frame: Frame) -> SparkFrame:
        with tasks.plain_faults():
            return self.frame(self.scratch.table(self._frame(frame).rows))

    def mapped(self, step: Step, frame: Frame) -> SparkFrame:
        given = self._frame(frame)
        template = storable(step(given.schema.empty_table()))
        task = tasks.piece_task(step, given.schema, template.schema, self.partition_records)
        task_count = min(max(1, -(-given.count() // self.partition_records)), self._task_count())
        rows = self._by_position(given).repartition(task_count).mapInArrow(task, _struct_of(template))
        return self.stored(self.frame(rows.toDF(*template.column_names)))

    def per_partition(self, step: Step, **frames: Frame) -> SparkFrame:
        given = {name: self._frame(frame) for name, frame in frames.items()}
        schemas = {name: frame.schema for name, frame in given.items()}
        template = storable(step(**{name: s.empty_table().drop_columns("_partition") for name, s in schemas.items()}))
        packed = (
            self._by_position(frame).selectExpr(
                f"cast(c{frame.columns.index('_partition')} as bigint) as part", f"struct(*) as frame_{place}"
            )
            for place, frame in enumerate(given.values())
        )
        stacked = reduce(lambda one, other: one.unionByName(other, allowMissingColumns=True), packed)
        # Round robin: a hash would load the tasks unevenly, and Spark would coalesce the small ones.
        task_count = self._task_count()
        # Spreads both kinds of `_partition`: numbers from 0, and the partitions' lowest record keys.
        turn = f"part div {self.partition_records} + part % {self.partition_records}"
        dealt = stacked.selectExpr("*", f"cast(pmod({turn}, {task_count}) as int) as task")
        grouped = dealt.repartitionById(task_count, "task").groupBy("task", "part")
        rows = grouped.applyInArrow(tasks.partition_task(step, schemas, template.schema), _struct_of(template))
        return self.stored(self.frame(rows.toDF(*template.column_names)))

    def numbered(self, frame: Frame, order: str, name: str) -> SparkFrame:
        """Each sorted range numbers its own rows, and then adds the size of the ranges before it."""
        ranges = self.sql(f"select * from t order by {order}", t=frame).rows
        placed = self.stored(self.frame(ranges.selectExpr("*", f"monotonically_increasing_id() as {name}"))).rows
        partition = f"cast(shiftright({name}, {PLACE_BITS}) as int)"
        sizes = dict(placed.groupBy(functions.expr(partition)).count().collect())
        starts = accumulate((sizes.get(number, 0) for number in range(max(sizes, default=0))), initial=0)
        start = f"array({', '.join(f'{number}L' for number in starts)})[{partition}]"
        columns = map(frame.quote, frame.columns)
        return self.frame(placed.selectExpr(*columns, f"{start} + ({name} & {(1 << PLACE_BITS) - 1}) as {name}"))

    def _task_count(self) -> int:
        return int(self.session.conf.get("spark.sql.shuffle.partitions"))

    def _by_position(self, frame: SparkFrame) -> DataFrame:
        return frame.rows.toDF(*(f"c{place}" for place in range(len(frame.columns))))

    def _frame(self, rows: Frame | pa.Table) -> SparkFrame:
        if not isinstance(rows, pa.Table):
            return cast(SparkFrame, rows)
        # Spark stops reading at an empty chunk, and would lose the rows after it.
        table = storable(rows).combine_chunks()
        sent = self.session.createDataFrame(tasks.by_position(table), _struct_of(table)).toDF(*table.column_names)
        return self.frame(sent.coalesce(len(table) // PART_RECORDS + 1))


def _struct_of(table: pa.Table) -> types.StructType:
    return from_arrow_schema(tasks.by_position(table).schema, prefer_timestamp_ntz=True)
