"""What stops a build, and that each of the scaffolded dbt tests can fail."""

import re

import pytest
from project import Project

RULES = {"rules": [{"name": "name", "same": ["name"]}], "scoring": False}
BAD_SOURCES = {
    "no_column": ({"columns": {"name": "nmae"}}, [[1, "Alder", "1"]], "columns.name: 'nmae'.*Did you mean 'name'"),
    "bad_cast": ({"columns": {"name": "name::int"}}, [[1, "Alder", "1"]], "fails on a value.*'Alder'.*try_cast"),
    "null_id": ({}, [[None, "Alder", "1"]], "Source a has a null or blank id.*Alder"),
    "blank_id": ({"updated_at": "day"}, [[" ", "Alder", "1"]], "Source a has a null or blank id"),
    "clash": ({}, [[7, "Alder", "1"], [7, "Birch", "2"]], "Source a, id '7': its rows differ in name.*updated_at"),
    "tied": ({"updated_at": "day"}, [[7, "Alder", "1"], [7, "Alder", "2"], [7, "Elm", "2"]], "id '7': its latest rows"),
    "undated": ({"updated_at": "day"}, [[7, "Alder", "Mar 4th"], [7, "Alder", "5"]], "id '7': `updated_at` is neither"),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("stops"))
    for name, (options, rows, _) in BAD_SOURCES.items():
        source = project.load(name, ["id", "name", "day"], *rows) | {"id": "id"} | options
        project.entities[name] = {"fields": {"name": {}}, "sources": {"a": source}} | RULES
    table = project.load(
        "good", ["id", "name", "tax"], [1, "Alder", "T-4821"], [2, "Birch", "T-9317"], [3, "Elm", None]
    )
    project.entities["good"] = RULES | {
        "fields": {"name": {}, "tax": {"unique": True}},
        "sources": {"a": table | {"id": "id", "duplicate_free": True}},
        "labels": project.load("labels", ["source_name", "record_id", "label"], ["a", 1, "x"], ["a", 2, "y"]),
    }
    call = "{{ onefold.drop_partial_duplicates(source('raw', 'clash'), id='id', order_by='date') }}"
    (project.folder / "models/bad_column.sql").write_text(call)
    project.install()
    project.must_fail("dbt", "build", "--quiet")
    project.errors = {name: r["message"] for name, r in project.results().items() if r["status"] in ("error", "fail")}
    (project.folder / "models/bad_column.sql").unlink()
    project.entities = {"good": project.entities["good"]}
    return project


@pytest.mark.parametrize("name", BAD_SOURCES)
def test_a_bad_source_stops_its_entity_with_cause_and_cure(project, name):
    (message,) = (message for model, message in project.errors.items() if model.startswith(f"int_{name}__"))
    assert re.search(BAD_SOURCES[name][2], message)
    assert "Traceback" not in message
    assert "\n  onefold: " in message


def test_a_bad_macro_argument_stops_its_model_and_nothing_else_fails(project):
    assert "`order_by` names 'date', which is no column; choose from id, name" in project.errors["bad_column"]
    assert "in macro" not in project.errors["bad_column"]
    assert len(project.errors) == len(BAD_SOURCES) + 1


def test_each_dbt_test_can_fail(project):
    project.query("""
        update good_crosswalk set entity_id = case when record_id = '3' then null else 'one' end;
        update int_good__clusters set cluster_key = 0;
        insert into raw.good values ('4', 'Fir', null);
        update good_golden set entity_id = case when name = 'Elm' then null else 'one' end;
        insert into good_ledger (kind, run_number, record_count, entity_count, largest_entity)
        values ('run', 2, 5000, 100, 400)""")
    project.must_fail("dbt", "test", "--quiet", "--select", "tag:good")
    outcomes = {
        name: (result["status"], result["failures"]) for name, result in project.results().items() if "good" in name
    }
    assert outcomes.pop("good_runs_are_steady") == ("warn", 3)
    assert outcomes.pop("good_labels_name_known_records") == ("pass", 0)
    assert len(outcomes) == 7
    assert set(outcomes.values()) == {("fail", 1)}


def test_stale_files_stop_the_build(project):
    project.save()
    output = project.must_fail("dbt", "build", "--quiet")
    assert output.count("The scaffold files are stale") == 1
    assert "Run `onefold scaffold`" in output
    assert output.count("Stopped by the same fault as int_") == len(BAD_SOURCES)


def test_a_bad_declaration_stops_the_build(project):
    project.install()
    good = project.entities["good"]
    project.entities["good"] = good | {"sources": {"a": {"sorce": ["raw", "good"], "id": "id"}}}
    project.save()
    project.entities["good"] = good
    assert "sources.a.sorce: unknown key. Did you mean 'source'?" in project.must_fail("dbt", "build", "--quiet")


def test_a_plan_made_from_another_declaration_is_refused(project):
    project.install()
    project.entities["good"]["fields"]["name"] = {"keep": "longest"}
    project.save()
    project.entities["good"]["fields"]["name"] = {}
    output = project.must_fail("dbt", "run", "--quiet", "--select", "good_golden")
    assert "The plan of good was made from another declaration. Run: dbt build --select +tag:good" in output
