"""What keeps ids and erasures, where Spark needs code of its own. The tests run in order."""

import pytest
from spark.both_engines import WarmProject
from spark_project import SparkProject

PEOPLE = [[1, "Ivo Marsh", "ivo@quillon.io"], [2, "Ivo Marsh", "bad email"], [3, "Una Birch", "una@harbor.io"]]
ADDED_IN_FORMAT_2 = ("fingerprint", "field", "former_name", "owner")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = WarmProject(tmp_path_factory.mktemp("lasting"))
    project.outputs = {"ci": project.target() | {"schema": f"{project.schema}_ci"}}
    project.entities["person"] = {
        "fields": {"name": {"type": "full_name"}, "email": {"type": "email"}},
        "sources": {"a": project.load("people", ["id", "name", "email"], *PEOPLE) | {"id": "id"}},
        "erasures": project.load("erasures", ["field", "value"]),
        "overrides": project.load(
            "overrides",
            ["left_source", "left_record_id", "right_source", "right_record_id", "decision"],
            ["a", 1, "a", 2, "same"],
        ),
    }
    project.install()
    project.must("dbt", "run")
    return project


def ids(spark, table):
    return dict(spark.table(table).select("record_id", "entity_id").dropna().collect())


def test_an_erasure_reaches_skipped_marts_from_a_ledger_of_format_1(project, spark):
    ledger, before = f"{project.schema}.person_ledger", ids(spark, f"{project.schema}.person_crosswalk")
    old = spark.table(ledger).where("kind <> 'field'").drop(*ADDED_IN_FORMAT_2).toArrow()
    spark.sql(f"drop table {ledger}")
    spark.createDataFrame(old).write.saveAsTable(ledger, "parquet")
    project.load("erasures", ["field", "value"], ["email", "IVO@quillon.io"])
    project.save()
    project.must("dbt", "build", "--warn-error", "--select", "+person_ledger", "--indirect-selection", "cautious")
    assert ids(spark, ledger) == ids(spark, f"{project.schema}.person_crosswalk") == {"3": before["3"]}
    assert project.read("person_golden")["name"].to_pylist() == ["Una Birch"]
    assert len(project.read("person_links")) == len(project.read("person_ignored_values")) == 0
    assert project.side_tables() == []


def test_a_deferred_ledger_is_copied(project, spark):
    # The warm project writes no manifest.
    SparkProject.run(project, "dbt", "parse", "--target-path", "production")
    runs = len(project.read("person_runs"))
    project.must("dbt", "run", "--target", "ci", "--select", "person_ledger", "--defer", "--state", "production")
    assert ids(spark, f"{project.schema}_ci.person_ledger") == ids(spark, f"{project.schema}.person_ledger")
    assert spark.table(f"{project.schema}_ci.person_ledger").where("kind = 'run'").count() == runs + 1
    assert len(project.read("person_runs")) == runs


def test_another_alias_stops_the_build(project):
    project.settings = {"models": {"scratch": {"onefold": {"person": {"marts": {"person_ledger": {"+alias": "ids"}}}}}}}
    project.save()
    assert "this target keeps its ids in" in project.must_fail("dbt", "run", "--select", "person_ledger")
