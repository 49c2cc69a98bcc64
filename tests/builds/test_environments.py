"""Production, development and CI in one database, through real dbt."""

import shutil

import pytest
from project import Project

from benchmarks.generate import people

STATE = ("--state", "production")
TO_CROSSWALK = ("--select", "+person_crosswalk")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The target dev plays production. Its second night gives ids that no fresh ledger would."""
    project, records = Project(tmp_path_factory.mktemp("environments")), people(200, seed=71)
    project.outputs = {name: project.target() | {"schema": f"main_{name}"} for name in ("ci", "clone", "ann")}
    project.entities["person"] = {
        "fields": {
            "first_name": {"type": "given_name"},
            "last_name": {"type": "family_name"},
            "email": {"type": "email"},
        },
        "sources": {"all": project.load_arrow("people", records[10:]) | {"id": ["source", "record_id"]}},
        "erasures": project.load("erasures", ["source_name", "record_id"]),
    }
    project.install()
    project.must("dbt", "run", *TO_CROSSWALK)
    project.load_arrow("people", records)
    assert "keeping model 1" in project.must("dbt", "build")
    shutil.copytree(project.folder / "target", project.folder / "production")
    project.production = stored(project, "main")
    return project


def stored(project, schema):
    tables = ("person_ledger", "int_person__models", "person_crosswalk", "person_golden")
    return [project.query(f"from {schema}.{table} order by all") for table in tables]


def ids(project, schema):
    return dict(project.query(f"select record_id, entity_id from {schema}.person_crosswalk"))


def test_slim_ci_sees_an_edited_declaration_and_gets_productions_ids(project):
    assert "No nodes selected" in project.must("dbt", "ls", "--target", "ci", "--select", "state:modified+", *STATE)
    erased = next(iter(ids(project, "main")))
    project.entities["person"]["erasures"] = project.load("more", ["source_name", "record_id"], ["all", erased])
    project.entities["person"]["fields"]["email"]["keep"] = "longest"
    project.entities["person"]["scoring"] = {"frozen": True}
    project.save()
    output = project.must("dbt", "build", "--target", "ci", "--select", "state:modified+", "--defer", *STATE)
    assert "learning" not in output and "fresh id ledger" not in output
    assert erased not in ids(project, "main_ci")
    assert ids(project, "main_ci").items() < ids(project, "main").items()
    assert stored(project, "main") == project.production


def test_a_clone_builds_on_productions_ids(project):
    project.must("dbt", "clone", "--target", "clone", *STATE)
    assert stored(project, "main_clone") == project.production
    project.must("dbt", "run", "--target", "clone", *TO_CROSSWALK)
    assert ids(project, "main_clone").items() < ids(project, "main").items()
    output = project.must_fail("dbt", "clone", "--full-refresh", "--select", "person_ledger", *STATE)
    assert "a clone does not replace it" in output
    assert stored(project, "main") == project.production


def test_another_schema_stops_the_same_target_but_no_other(project):
    project.settings = {"models": {"scratch": {"onefold": {"+schema": "mdm"}}}}
    project.save()
    assert "a fresh id ledger was started" in project.must("dbt", "run", "--target", "ann", *TO_CROSSWALK)
    output = project.must_fail("dbt", "run", *TO_CROSSWALK)
    assert 'this target keeps its ids in "scratch"."main"."person_ledger"' in output
    project.query(output.partition("move the ledger: ")[2].partition("; and move")[0])
    project.must("dbt", "run", *TO_CROSSWALK)
    assert len(ids(project, "main_mdm").items() & ids(project, "main").items()) > 190
