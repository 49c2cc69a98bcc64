"""The tables that cannot be rebuilt, the ledger and the scoring models, on files that have no transactions.

Every change is first stored whole in a side table, which is dropped once the change is made. A side table that is
still there at the next build therefore means that a run was killed, and holds what finishes the change.
"""

from collections.abc import Callable

from pyspark.sql import DataFrame, SparkSession

from onefold.engines.spark.tables import create_empty, create_whole, drop
from onefold.errors import OnefoldError


class History:
    def __init__(self, spark: SparkSession, name: str) -> None:
        self.spark, self.name = spark, name.replace("`", "")
        self.pending = f"{self.name}__dbt_tmp"
        """The rows to append, under the name where dbt expects them, and drops them."""
        self.rewritten = f"{self.name}__rewritten"
        """All rows that the table is to hold."""

    def stage(self, new_rows: Callable[[], DataFrame], is_incremental: bool) -> None:
        """Runs the model. dbt appends its rows in a step of their own, except in the first build."""
        if self.spark.catalog.tableExists(self.name) != is_incremental:
            raise OnefoldError(
                f"dbt and the catalog disagree on whether {self.name} exists, and going on could lose what it holds. "
                "Nothing was stored. Check that `show table extended` can list its schema, and build again."
            )
        if is_incremental:
            self.recover()
            rows = new_rows()
            self._add_columns(rows)
            create_whole(self.spark, self.pending, rows)
            return
        # Whoever dropped the table meant to start afresh.
        drop(self.spark, self.pending)
        drop(self.spark, self.rewritten)
        rows = new_rows()
        create_empty(self.spark, self.name, rows)
        create_whole(self.spark, self.pending, rows)
        self.append_pending()
        drop(self.spark, self.pending)

    def append_pending(self) -> None:
        if not self.spark.table(self.pending).isEmpty():
            self._copy(self.pending, overwrite=False)

    def rewrite(self, rows: DataFrame) -> None:
        create_whole(self.spark, self.rewritten, rows)
        self._replace()

    def recover(self) -> None:
        if self.spark.catalog.tableExists(self.rewritten):
            self._replace()
        elif self.spark.catalog.tableExists(self.pending):
            # Appending only what is missing would also publish the files that the killed job had not yet moved in.
            pending = self.spark.table(self.pending)
            self.rewrite(self.spark.table(self.name).exceptAll(pending).unionByName(pending))

    def _add_columns(self, rows: DataFrame) -> None:
        """Those of a later format. They come before any pending row, so that `recover` finds the two tables alike."""
        present = self.spark.table(self.name).columns
        if added := [f"`{f.name}` {f.dataType.simpleString()}" for f in rows.schema if f.name not in present]:
            self.spark.sql(f"alter table {self.name} add columns ({', '.join(added)})")

    def _replace(self) -> None:
        drop(self.spark, self.pending)
        self._copy(self.rewritten, overwrite=True)
        drop(self.spark, self.rewritten)

    def _copy(self, source: str, overwrite: bool) -> None:
        """Readers ignore a run until it has its `run` row, so those rows go last, in one file that appears at once."""
        rows = self.spark.table(source).select(*self.spark.table(self.name).columns)
        if "kind" in rows.columns:
            rows.where("kind <> 'run'").write.insertInto(self.name, overwrite)
            rows, overwrite = rows.where("kind = 'run'"), False
        rows.coalesce(1).write.insertInto(self.name, overwrite)
