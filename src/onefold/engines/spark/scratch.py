"""The tables and views that one model or command makes for itself."""

import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from itertools import count

from pyspark.sql import DataFrame, SparkSession

from onefold.engines.spark.tables import create_empty, drop

MARK = "__scratch_"
current: ContextVar[Scratch] = ContextVar("scratch")


class Scratch:
    def __init__(self, spark: SparkSession, owner: str, cleanup: ExitStack) -> None:
        self.spark, self.owner, self.cleanup = spark, owner, cleanup
        self.suffixes = map(f"{MARK}{int(time.time())}_{secrets.token_hex(4)}_{{}}".format, count())

    def view(self, rows: DataFrame) -> str:
        name = f"onefold{next(self.suffixes)}"
        rows.createTempView(name)
        self.cleanup.callback(self.spark.catalog.dropTempView, name)
        return name

    def table(self, rows: DataFrame) -> DataFrame:
        """Created before it is filled, so that the next run can find and drop it if this one is killed."""
        name = self.owner + next(self.suffixes)
        self.cleanup.callback(drop, self.spark, name)
        create_empty(self.spark, name, rows)
        rows.write.insertInto(name)
        return self.spark.table(name)


@contextmanager
def scratch_for(spark: SparkSession, owner: str, spare_seconds: int = 0) -> Iterator[Scratch]:
    """`owner` is `schema.name`. Its earlier tables are dropped, unless younger than `spare_seconds`."""
    schema, name = owner.split(".")
    earlier = f"show tables in `{schema}` like '{name}{MARK}*'"
    for row in spark.sql(earlier).collect() if spark.catalog.databaseExists(schema) else []:
        started = row["tableName"].rpartition(MARK)[2].partition("_")[0]
        if started.isdecimal() and int(started) <= time.time() - spare_seconds:
            drop(spark, f"`{schema}`.`{row['tableName']}`")
    with ExitStack() as cleanup:
        scratch = Scratch(spark, owner, cleanup)
        cleanup.callback(current.reset, current.set(scratch))
        yield scratch
