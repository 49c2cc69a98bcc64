"""Seeds travel as Arrow, since dbt-spark pastes their values into SQL unescaped."""

from typing import Any

import pyarrow as pa
from pyspark.sql import SparkSession


def load_seed(spark: SparkSession, name: str, seed: Any) -> None:
    """From dbt's agate table into the empty table that dbt has made for it."""
    texts = [pa.array([None if value is None else str(value) for value in c], pa.string()) for c in seed.columns]
    rows = spark.createDataFrame(pa.table(texts, [f"c{place}" for place in range(len(texts))])).coalesce(1)
    typed = (rows[place].cast(field.dataType) for place, field in enumerate(spark.table(name).schema))
    rows.select(*typed).write.insertInto(name)
