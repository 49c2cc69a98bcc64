"""`onefold match` on a real build, whose rules join keys in SQL."""

import json
from argparse import Namespace

from project import Project

from onefold.cli import main, warehouse
from onefold.results.match import Matcher

HEADER = ["id", "first_name", "last_name", "phone", "email"]
STORED = [
    [1, "Agnes", "Marsh", "2069290389", None],
    [2, "Ivo", "Lind", None, "ivo@maple.org"],
    [3, "Ivo", "Lind", None, "ivo@maple.org"],
    [4, "Marta", "Berg", "5034614202", None],
    [5, "Marte", "Holm", "5034614202", None],
    [6, "Una", "Quill", "6173815529", None],
    [7, "Oskar", "Vale", "4152307716", None],
]
NEW = [
    ([11, "Agnez", "Moor", "2069290389", None], "phone"),
    ([12, "Lind", "Ivo", None, None], "name"),
    ([13, "Ivo", "Lind", None, "ivo@maple.org"], "name"),
    ([14, "Marti", "Dahl", "5034614202", None], None),
    ([15, "Quill", "Una", "6173815529", None], "name"),
    ([16, "Petra", "Vale", "4152307716", None], None),
]
RULES = [
    {"name": "name", "same": ["first_name", "last_name"]},
    {"name": "phone", "same": ["phone"], "similar": {"first_name": {"levenshtein": 1}}, "max_shared": 2},
]


def test_match_names_the_entities_of_the_next_build(tmp_path, capsys):
    project = Project(tmp_path)
    types = dict(zip(HEADER[1:], ["given_name", "family_name", "phone", "email"], strict=True))
    project.entities["person"] = {
        "fields": {name: {"type": own} for name, own in types.items()},
        "sources": {"crm": project.load("crm", HEADER, *STORED) | {"id": "id"}},
        "rules": RULES,
        "scoring": False,
    }
    project.install()
    project.must("dbt", "run", "--select", "+person_crosswalk")
    before = dict(project.query("select record_id, entity_id from person_crosswalk"))
    stored = project.database.read_bytes()

    def printed(*words):
        assert main(["match", "person", "--project-dir", str(tmp_path), *words]) == 0
        return capsys.readouterr().out

    assert f"join entity {before['2']}.\n  It holds crm:2, crm:3." in printed("first_name=Ivo", "last_name=Lind")
    assert json.loads(printed("--json", "first_name=Ivo", "last_name=Lind"))[0]["entity_id"] == before["2"]
    assert json.loads(printed("--json", "first_name=Ivo", "last_name=Berg")) == []
    with warehouse.opened(Namespace(entity="person", project_dir=tmp_path, profiles_dir=None, target=None)) as results:
        matcher = Matcher(results)
        found = [matcher.match({name: [own or ""] for name, own in zip(types, row[1:], strict=True)}) for row, _ in NEW]
    assert project.database.read_bytes() == stored

    project.load("crm", HEADER, *STORED, *(row for row, _ in NEW))
    project.must("dbt", "run", "--select", "+person_crosswalk")
    after = dict(project.query("select record_id, entity_id from person_crosswalk"))
    for (row, reason), matches in zip(NEW, found, strict=True):
        expected = [(after[str(row[0])], reason)] if after[str(row[0])] in before.values() else []
        assert [(match.entity_id, match.reason) for match in matches] == expected
        assert bool(matches) == bool(reason)
