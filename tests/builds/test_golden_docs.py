"""Each field's description and meta, as dbt has them for the golden record's columns."""

import json
from datetime import date

import pytest
from project import Project

TEXT = "{{ 1/0 }} {% endraw %} {# 'a' \"b\" \\n 100% #}\r\nミナト 🙂\n"
ODD_NAME = "Größe's {{ x }}"


def golden_columns(project):
    nodes = json.loads((project.folder / "target/manifest.json").read_bytes())["nodes"]
    return nodes["model.scratch.firm_golden"]["columns"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("docs"))
    table = project.load("firms", ["id", "name", "size", "items"], [1, "Alder", "7", None], [2, "Birch", "9", 1])
    source = table | {"id": "id", "columns": {ODD_NAME: "size"}}
    fields = {"name": None, ODD_NAME: {"match": False}, "items": {"match": False}}
    project.entities["firm"] = {"fields": fields, "sources": {"a": source}, "scoring": False}
    project.settings = {"models": {"scratch": {"onefold": {"+persist_docs": {"columns": True}}}}}
    project.install()
    return project


def test_every_field_is_listed_and_the_id_keeps_its_tests(project):
    project.must("dbt", "parse", "--warn-error")
    columns = golden_columns(project)
    assert list(columns) == ["entity_id", "name", ODD_NAME, "items", "record_count", "source_count", "quality"]
    assert columns[ODD_NAME]["description"] == f"The golden value of {ODD_NAME}."
    tests = project.must("dbt", "ls", "--quiet", "--select", "firm_golden", "--output", "name").split()
    assert {"unique_firm_golden_entity_id", "not_null_firm_golden_entity_id"} <= set(tests)


def test_an_edit_needs_only_a_build_and_text_stays_text(project):
    day = date(2026, 3, 1)
    meta = {"note": TEXT, "since": day, "log": [{day: [1.5, None]}, []], "pii": True, "code": "007"}
    project.entities["firm"]["fields"]["name"] = {"description": TEXT, "meta": meta}
    project.entities["firm"]["parent"] = "items"
    project.save()
    project.must("dbt", "build", "--quiet", "--warn-error")
    built = golden_columns(project)
    assert built["name"]["description"] == TEXT
    expected = meta | {"since": "2026-03-01", "log": [{"2026-03-01": [1.5, None]}, []]}
    assert built["name"]["meta"] == built["name"]["config"]["meta"] == expected
    stored = project.query("select column_name, comment from duckdb_columns() where table_name = 'firm_golden'")
    assert stored == [(name, column["description"]) for name, column in built.items()]
    assert built["parent_entity_id"]["description"] and built["top_entity_id"]["description"]

    # A partial parse must not render the text again.
    (project.folder / "models/firm_names.sql").write_text("select name from {{ ref('firm_golden') }}")
    with (project.folder / "models/onefold/firm/marts/firm_golden.sql").open("a") as model:
        model.write("\n")
    project.must("dbt", "parse", "--warn-error")
    assert golden_columns(project) == built


def test_malformed_fields_reach_the_parser(project):
    junk = {"name": {"description": ["a"], "meta": "b"}, 7: "text", "entity_id": [], "items": 7}
    project.entities["firm"]["fields"] = junk
    project.save()
    output = project.must_fail("dbt", "run", "--quiet", "--select", "+int_firm__plan")
    assert "Mend the declaration" in output and "fields.name.description" in output
