"""One project on both engines."""

import io
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, redirect_stderr, redirect_stdout
from datetime import datetime
from decimal import Decimal
from subprocess import CompletedProcess
from unittest.mock import patch

import duckdb
from dbt.cli.main import dbtRunner
from project import Project
from pyspark.sql import SparkSession
from spark_project import SparkProject

from onefold import cli

# When a build ran, its random stamp, and its target.
INCIDENTAL = {"built_at", "build", "owner"}


class WarmProject(SparkProject):
    """Runs its commands in this process, on the Spark that is running there."""

    def environment(self):
        return super().environment() | {"DBT_TARGET": "spark" if (self.folder / "profiles").exists() else "dev"}

    def run(self, *words):
        output, (program, *arguments) = io.StringIO(), map(str, words)
        with patch.dict(os.environ, self.environment()), chdir(self.folder):
            if program == "dbt":
                runner = dbtRunner(callbacks=[lambda e: e.info.level == "debug" or print(e.info.msg, file=output)])
                result = runner.invoke([*arguments, "--log-level=none", "--log-level-file=none", "--no-write-json"])
                return CompletedProcess(words, not result.success, f"{output.getvalue()}{result.exception or ''}")
            with redirect_stdout(output), redirect_stderr(output):
                return CompletedProcess(words, cli.main(arguments), output.getvalue())

    def read(self, model):
        return SparkSession.builder.getOrCreate().table(f"{self.schema}.{model}").toArrow()

    def side_tables(self):
        """Scratch tables and unfinished changes, in the catalog or on disk."""
        listed = SparkSession.builder.getOrCreate().sql(f"show tables in {self.schema}").collect()
        names = {row["tableName"] for row in listed} | {folder.name for folder in self.warehouse.iterdir()}
        return sorted(name for name in names if any(m in name for m in ("__scratch_", "__dbt_tmp", "__rewritten")))


class BothEngines:
    def __init__(self, folder, on_spark=WarmProject):
        self.duckdb, self.spark = Project(folder / "duckdb"), on_spark(folder / folder.name)

    def __iter__(self):
        return iter((self.duckdb, self.spark))

    def must(self, *words):
        """Each engine's output."""
        with ThreadPoolExecutor(1) as aside, patch.object(self.duckdb, "environment", self.duckdb.environment().copy):
            on_duckdb = aside.submit(self.duckdb.must, *words)
            on_spark = self.spark.must(*words)
            return on_duckdb.result(), on_spark

    def marts(self):
        """All that DuckDB has built, and so all that Spark must have."""
        built = self.duckdb.query("select table_name from information_schema.tables where table_schema = 'main'")
        return sorted(name for (name,) in built if not name.startswith(("base_", "stg_", "int_")))

    def differences(self, models):
        """For each model that differs, the rows that only DuckDB has, and those that only Spark has."""
        with duckdb.connect(self.duckdb.database) as connection, ThreadPoolExecutor(2) as pool:
            expected = [rows_of(connection.table(model).to_arrow_table()) for model in models]
            found = map(rows_of, pool.map(self.spark.read, models))
            pairs = zip(models, expected, found, strict=True)
            return {model: (list(one - other), list(other - one)) for model, one, other in pairs if one != other}


def rows_of(table):
    """The header and the rows, in no order."""
    table = table.drop_columns(list(INCIDENTAL.intersection(table.column_names)))
    return Counter([tuple(table.column_names), *(tuple(map(_comparable, row.values())) for row in table.to_pylist())])


def _comparable(value):
    if isinstance(value, list):
        return tuple(map(_comparable, value))
    if isinstance(value, float | Decimal):
        return round(float(value), 9)
    return value.replace(tzinfo=None) if isinstance(value, datetime) else value
