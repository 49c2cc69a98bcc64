"""Small inputs with their right answers, from tests/cases, in one dbt build per file.

A case has `tables` and one of `entity`, `lookup` and `model`. An entity's tables are its sources, with `id` as their
id, unless they are named as a side table. `groups` lists every entity by its members; `query` must give `rows`.
`whole: true` builds every model of the entity.
"""

import re
from functools import cache
from pathlib import Path

import pytest
import yaml
from project import Project

from onefold.plan.columns import SIDE_TABLES

TOPICS = {p.stem: yaml.safe_load(p.read_text("utf-8")) for p in sorted((Path(__file__).parent / "cases").glob("*.yml"))}
CASES = {name: case for cases in TOPICS.values() for name, case in cases.items()}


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
    """Builds a topic when its first case runs: the selected cases only, and only the models that they read."""
    selected = [item.callspec.params["name"] for item in request.session.items if item.originalname == "test_case"]

    @cache
    def build(topic):
        project = Project(tmp_path_factory.mktemp(topic))
        names = [name for name in selected if name in TOPICS[topic]]
        for name in names:
            add_case(project, name, CASES[name])
        project.install()
        models = [f"+{model}" for name in names for model in models_read(name, CASES[name])]
        project.must("dbt", "build", "--quiet", "--warn-error", "--indirect-selection=cautious", "--select", *models)
        return project

    return build


def models_read(name, case):
    if case.get("whole"):
        return [f"tag:{name}"]
    return re.findall(rf"\w*{name}\w*", case.get("query", "")) + ([f"{name}_crosswalk"] if "groups" in case else [])


@pytest.mark.parametrize(
    ("topic", "name"),
    [(topic, name) for topic in TOPICS for name in TOPICS[topic]],
)
def test_case(built, topic, name):
    case, project = CASES[name], built(topic)
    assert "groups" in case or "query" in case
    if "groups" in case:
        assert project.groups(name) == sorted(" ".join(sorted(group.split())) for group in case["groups"])
    if "query" in case:
        found = project.query(f"select columns(*)::varchar from ({case['query']})")
        assert found == [tuple(None if value is None else str(value) for value in row) for row in case["rows"]]
