"""Small inputs with their right answers, from tests/cases, all in one dbt build.

A case has `tables` and one of `entity`, `lookup` and `model`. An entity's tables are its sources, with `id` as their
id, unless they are named as a side table. `groups` lists every entity by its members; `query` must give `rows`.
"""

from pathlib import Path

import pytest
import yaml
from project import Project

from onefold.plan.columns import SIDE_TABLES

CASES = {
    name: case
    for path in sorted((Path(__file__).parent / "cases").glob("*.yml"))
    for name, case in yaml.safe_load(path.read_text("utf-8")).items()
}


def add_case(project, name, case):
    tables = {table: project.load(f"{name}__{table}", *rows) for table, rows in case["tables"].items()}
    if "model" in case:
        (project.folder / "models" / f"{name}.sql").write_text(case["model"], "utf-8")
    elif "lookup" in case:
        project.lookups[name] = case["lookup"] | tables
    else:
        entity = ({"scoring": False} if "rules" in case["entity"] else {}) | case["entity"]
        for side in tables.keys() & SIDE_TABLES.keys():
            entity[side] = tables.pop(side) | entity.get(side, {})
        options = entity.get("sources", {})
        entity["sources"] = {source: table | {"id": "id"} | options.get(source, {}) for source, table in tables.items()}
        project.entities[name] = entity


@pytest.fixture(scope="module")
def built(tmp_path_factory, request):
    """Builds only the selected cases, so that `pytest -k` is quick."""
    project = Project(tmp_path_factory.mktemp("cases"))
    selected = {item.callspec.params["name"] for item in request.session.items if item.originalname == "test_case"}
    for name in sorted(selected):
        add_case(project, name, CASES[name])
    project.install()
    project.must("dbt", "build", "--quiet", "--warn-error")
    return project


@pytest.mark.parametrize("name", CASES)
def test_case(built, name):
    case = CASES[name]
    assert "groups" in case or "query" in case
    if "groups" in case:
        assert built.groups(name) == sorted(" ".join(sorted(group.split())) for group in case["groups"])
    if "query" in case:
        found = built.query(f"select columns(*)::varchar from ({case['query']})")
        assert found == [tuple(None if value is None else str(value) for value in row) for row in case["rows"]]
