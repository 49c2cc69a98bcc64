"""A scratch project that builds on Spark, under the demo's target and the variables that it reads."""

import re

import duckdb
import yaml
from project import ROOT, Project


class SparkProject(Project):
    """Tables are loaded into DuckDB as usual, and `save` hands them to Spark as Parquet files."""

    is_warm = False

    @property
    def schema(self):
        return re.sub(r"\W", "_", self.folder.name).lower()

    def target(self):
        demo = yaml.safe_load((ROOT / "profiles.yml").read_text("utf-8"))["onefold"]["outputs"]["spark"]
        return demo | {"schema": self.schema, "threads": self.threads}

    def environment(self):
        own = {"ONEFOLD_SPARK_FOLDER": str(self.folder / "spark"), "ONEFOLD_SPARK_SCHEMA": self.schema}
        return own | super().environment()

    def source(self):
        """A table with DuckDB's `external_location` is read where it lies."""
        tables = [
            table | {"identifier": table.get("meta", {}).get("external_location") or self._exported(name)}
            for name, table in self.tables.items()
        ]
        return {"name": "raw", "schema": "parquet", "quoting": {"identifier": True}, "tables": tables}

    def _exported(self, name):
        path = self.folder.resolve() / f"{name}.parquet"
        with duckdb.connect(self.database) as connection:
            rows = connection.table(f"raw.{name}")
            # Spark has no type for UUIDs.
            columns = (duckdb.SQLExpression(f"#{place + 1}") for place in range(len(rows.columns)))
            typed = (c.cast("varchar") if kind.id == "uuid" else c for c, kind in zip(columns, rows.types, strict=True))
            rows.select(*map(duckdb.Expression.alias, typed, rows.columns, strict=True)).to_parquet(str(path))
        return str(path)

    @property
    def warehouse(self):
        return self.folder / self.environment()["ONEFOLD_SPARK_FOLDER"] / "warehouse" / f"{self.schema}.db"

    def link_tables(self):
        """Lets `query` and `groups` read the tables that Spark has built; not its views."""
        for table in {file.parent for file in self.warehouse.glob("*/*.parquet")}:
            self.query(f"create or replace view {table.name} as from '{table}/*.parquet'")
