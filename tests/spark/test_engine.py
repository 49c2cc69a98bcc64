"""The engine's contract, and what only Spark has to see to."""

import pyarrow as pa
import pytest
from engines.contract import Contract, numbers
from pyspark import TaskContext

from onefold.engines.spark.engine import Spark
from onefold.engines.spark.scratch import scratch_for


@pytest.fixture(scope="module")
def session(spark):
    """With several partitions, and with Spark free to join small ones."""
    session = spark.newSession()
    session.conf.set("spark.sql.shuffle.partitions", "4")
    session.conf.set("spark.sql.adaptive.enabled", "true")
    session.sql("create schema engine")
    return session


def tables(session):
    return [row["tableName"] for row in session.sql("show tables in engine").collect()]


class TestSpark(Contract):
    @pytest.fixture
    def engine(self, session):
        with scratch_for(session, "engine.model") as scratch:
            engine = Spark(scratch)
            engine.partition_records = 10
            yield engine
        assert tables(session) == []

    @pytest.mark.parametrize("part", ["n", "n * 10"])
    def test_tiny_parts_spread_evenly_over_tasks_of_one_thread(self, engine, part):
        def step(rows):
            task = TaskContext.get()
            return pa.table({"task": [task.partitionId() if task else -1], "threads": [pa.cpu_count()]})

        found = engine.per_partition(step, rows=engine.sql(f"select {part} as _partition from t", t=numbers(8))).read()
        assert sorted(found["task"].to_pylist()) == [0, 0, 1, 1, 2, 2, 3, 3]
        assert set(found["threads"].to_pylist()) == {1}

    def test_numbering_runs_in_several_tasks(self, engine):
        engine.session.conf.set("spark.sql.adaptive.coalescePartitions.enabled", "false")
        found = engine.numbered(engine.stored(engine.sql("select * from t", t=numbers(500))), "n desc", "place")
        engine.session.conf.unset("spark.sql.adaptive.coalescePartitions.enabled")
        assert len(found.rows.inputFiles()) == 4
        assert found.read().sort_by("n")["place"].to_pylist() == list(range(499, -1, -1))


def test_a_model_sweeps_what_its_killed_run_left_and_nothing_else(session):
    others = ["model2__scratch_1_ab_0", "model__scratch_notes"]
    for name in ["model__scratch_1_ab_0", *others]:
        session.range(1).write.saveAsTable(f"engine.{name}")
    with scratch_for(session, "engine.model"):
        assert sorted(tables(session)) == others
    for name in others:
        session.sql(f"drop table engine.{name}")


def test_a_command_spares_the_tables_of_one_that_is_running(session):
    with scratch_for(session, "engine.command", 60) as running:
        stored = running.table(session.range(3))
        with scratch_for(session, "engine.command", 60):
            assert stored.count() == 3
