"""Seeds travel as Arrow, since dbt-spark pastes their values into SQL unescaped."""

import csv
from pathlib import Path
from typing import Any

import pyarrow as pa
from agate import Text
from pyspark.sql import DataFrame, SparkSession


def seed_rows(spark: SparkSession, name: str, table: Any, config: dict[str, Any]) -> DataFrame:
    """The rows of dbt's agate table, in the types of the empty table that dbt has made for them."""
    with Path(table.original_abspath).open(encoding="utf-8-sig", newline="") as file:
        _, *lines = csv.reader(file, delimiter=config.get("delimiter") or ",")

    def texts(place: int) -> list[str | None]:
        column = table.columns[place]
        if isinstance(column.data_type, Text):
            # From the file, because agate reads the surname Null as no value.
            return [(line[place] or None) if place < len(line) else None for line in lines]
        return [None if value is None else str(value) for value in column]

    columns = {f"c{place}": pa.array(texts(place), pa.string()) for place in range(len(table.columns))}
    rows = spark.createDataFrame(pa.table(columns)).coalesce(1)
    fields = spark.table(name).schema
    return rows.select(*(rows[place].cast(field.dataType) for place, field in enumerate(fields)))
