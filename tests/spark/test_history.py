"""A change to the ledger, stopped after each of its writes in turn, is finished or undone by the next build."""

import shutil
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlparse

import pytest
from pyspark.sql import DataFrameWriter

from onefold.engines.spark import history as module
from onefold.engines.spark.history import History
from onefold.errors import OnefoldError

FIRST = [(1, "assignment", "a"), (1, "assignment", "b"), (1, "run", None)]
# A renamed source's history is copied under its old run number.
SECOND = [(1, "assignment", "renamed a"), (2, "assignment", "c"), (2, "run", None)]
BLANKED = [(1, "assignment", None), *FIRST[1:]]
names = map("history.ledger_{}".format, count())


class Killed(Exception):
    pass


@contextmanager
def killed_at(step):
    """Gives a list that holds the writes which were reached."""
    reached = []

    def counted(write):
        def run(*arguments):
            reached.append(write)
            if len(reached) > step:
                raise Killed
            return write(*arguments)

        return run

    with (
        patch.object(DataFrameWriter, "insertInto", counted(DataFrameWriter.insertInto)),
        patch.object(DataFrameWriter, "saveAsTable", counted(DataFrameWriter.saveAsTable)),
        patch.object(module, "drop", counted(module.drop)),
        suppress(Killed),
    ):
        yield reached


class Ledger(History):
    def __init__(self, spark):
        spark.sql("create schema if not exists history")
        super().__init__(spark, next(names))
        self.stage(lambda: self.frame(FIRST), is_incremental=False)

    def frame(self, rows):
        values = ", ".join(map(repr, rows)).replace("None", "cast(null as string)")
        return self.spark.sql(f"select * from values {values} as t(run_number, kind, record_id)")

    def append(self, rows):
        """As dbt does."""
        self.stage(lambda: self.frame(rows), is_incremental=True)
        self.append_pending()
        module.drop(self.spark, self.pending)

    def rows(self):
        self.spark.catalog.refreshTable(self.name)
        return sorted(map(tuple, self.spark.table(self.name).collect()), key=repr)

    def folder(self, name):
        return Path(urlparse(self.spark.catalog.getDatabase("history").locationUri).path) / name.partition(".")[2]

    def is_settled(self):
        return not any(map(self.spark.catalog.tableExists, (self.pending, self.rewritten)))


def ordered(rows):
    return sorted(rows, key=repr)


@pytest.mark.parametrize("step", range(4))
def test_a_killed_append(spark, step):
    ledger = Ledger(spark)
    with killed_at(step) as reached:
        ledger.append(SECOND)
    assert len(reached) == step + 1
    assert ((2, "run", None) in ledger.rows()) == (step == 3)
    ledger.recover()
    assert (ledger.rows(), ledger.is_settled()) == (ordered(FIRST + SECOND if step else FIRST), True)


@pytest.mark.parametrize("step", range(5))
def test_a_killed_rewrite(spark, step):
    ledger = Ledger(spark)
    with killed_at(step) as reached:
        ledger.rewrite(ledger.frame(BLANKED))
    assert len(reached) == step + 1
    if step == 2:
        # An overwrite deletes first.
        shutil.rmtree(ledger.folder(ledger.name))
    ledger.recover()
    assert (ledger.rows(), ledger.is_settled()) == (ordered(BLANKED if step else FIRST), True)


def test_files_that_a_killed_job_had_not_moved_in_are_not_published_twice(spark):
    ledger = Ledger(spark)
    ledger.stage(lambda: ledger.frame(SECOND).repartition(3), is_incremental=True)
    moved, *waiting = ledger.folder(ledger.pending).glob("*.parquet")
    task = ledger.folder(ledger.name) / "_temporary/0/task_202601010000_0001_m_000000"
    task.mkdir(parents=True)
    shutil.copy(moved, ledger.folder(ledger.name))
    for file in waiting:
        shutil.copy(file, task)
    third = [(3, "run", None)]
    ledger.append(third)
    assert ledger.rows() == ordered(FIRST + SECOND + third)


def test_files_of_a_side_table_that_was_never_listed_do_not_block_the_next_build(spark):
    ledger = Ledger(spark)
    shutil.copytree(ledger.folder(ledger.name), ledger.folder(ledger.pending))
    ledger.append(SECOND)
    assert ledger.rows() == ordered(FIRST + SECOND)


def test_a_ledger_that_the_catalog_has_lost_is_not_written_over(spark):
    ledger, lost = Ledger(spark), History(spark, next(names))
    shutil.copytree(ledger.folder(ledger.name), ledger.folder(lost.name))
    with pytest.raises(Exception, match="LOCATION_ALREADY_EXISTS"):
        lost.stage(lambda: ledger.frame(SECOND), is_incremental=False)
    assert spark.read.parquet(str(ledger.folder(lost.name))).count() == len(FIRST)


def test_dbt_and_the_catalog_must_agree_that_the_ledger_exists(spark):
    ledger = Ledger(spark)
    for history, is_incremental in ((ledger, False), (History(spark, next(names)), True)):
        with pytest.raises(OnefoldError, match="dbt and the catalog disagree"):
            history.stage(lambda: ledger.frame(SECOND), is_incremental)
    assert ledger.rows() == ordered(FIRST)
