"""Small inputs with their right answers: tests/cases, or the one file of topics that ONEFOLD_CASES names.

A case has `tables` and one of `entity`, `lookup` and `model`. An entity's tables are its sources, with `id` as their
id, unless they are named as a side table. `groups` lists every entity by its members; `query` must give `rows`.
`whole: true` builds every model of the entity.
"""

import os
import re
from pathlib import Path

import yaml

from onefold.plan.columns import SIDE_TABLES


def _read(path):
    return yaml.safe_load(Path(path).read_text("utf-8"))


_OTHER_FILE = os.environ.get("ONEFOLD_CASES")
_FILES = sorted((Path(__file__).parent / "cases").glob("*.yml"))
TOPICS = _read(_OTHER_FILE) if _OTHER_FILE else {path.stem: _read(path) for path in _FILES}
CASES = {name: case for cases in TOPICS.values() for name, case in cases.items()}


def selected_cases(request, topic):
    """Those of the topic that this run of pytest will reach."""
    tests = [item.callspec.params for item in request.session.items if item.originalname == "test_case"]
    return [test["name"] for test in tests if test["topic"] == topic]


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


def models_read(name, case):
    if case.get("whole"):
        return [f"tag:{name}"]
    return re.findall(rf"\w*{name}\w*", case.get("query", "")) + ([f"{name}_crosswalk"] if "groups" in case else [])


def check_answer(project, name):
    case = CASES[name]
    assert "groups" in case or "query" in case
    if "groups" in case:
        assert project.groups(name) == sorted(" ".join(sorted(group.split())) for group in case["groups"])
    if "query" in case:
        found = project.query(f"select columns(*)::varchar from ({case['query']})")
        assert found == [tuple(None if value is None else str(value) for value in row) for row in case["rows"]], found
