"""`onefold diff` against the build that follows it."""

import hashlib

import pytest
from project import Project

HEADER = ["id", "name", "email", "town"]
CRM = [
    [1, "Ivo Marsh", "ivo@quillon.io", "Leeds"],
    [2, "I. Marsh", "marsh@harbor.io", "Leeds"],
    [3, "Una Dunn", "una@quillon.io", "York"],
    [4, "Una Dunn", "una@quillon.io", "York"],
    [5, "Zoe Roy", "zoe@quillon.io", "Bath"],
    [6, "Eve Gone", "eve@quillon.io", "Ely"],
    [7, "Ann Left", "ann@quillon.io", "Ely"],
]
OVERRIDES = "left_source,left_record_id,right_source,right_record_id,decision\n"
EDITS = """
    update raw.crm set email = 'ivo@quillon.io' where id = '2';
    update raw.crm set town = 'Wells' where id = '5';
    delete from raw.crm where id = '7';
    insert into raw.crm values ('8', 'Bo New', 'bo@quillon.io', null);
    insert into raw.erasures values ('crm', '6')"""


def digest(project):
    return hashlib.sha256(project.database.read_bytes()).hexdigest()


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """The output of each step, and whether any preview wrote to the database."""
    project, said = Project(tmp_path_factory.mktemp("diff")), {}
    project.load("crm", HEADER, *CRM)
    project.load("audit", ["line"])
    (project.folder / "models/people.sql").write_text(
        "{{ config(materialized='table') }} from {{ source('raw', 'crm') }}"
    )
    (project.folder / "seeds").mkdir()
    (project.folder / "seeds/decisions.csv").write_text(OVERRIDES)
    audit = "insert into raw.audit values ('built')"
    project.settings = {"on-run-end": audit, "models": {"+post-hook": audit}, "seeds": {"+full_refresh": True}}
    project.entities["person"] = {
        "fields": {"name": {"type": "full_name"}, "email": {"type": "email"}, "town": {"match": False}},
        "sources": {"crm": {"ref": "people", "id": "id"}},
        "rules": [{"name": "mailbox", "same": ["email"]}],
        "scoring": False,
        "overrides": {"ref": "decisions"},
        "erasures": project.load("erasures", ["source_name", "record_id"]),
        "max_change": {"share": 0, "floor": 0},
    }
    project.install()

    def preview(step):
        before = digest(project)
        said[step] = project.must("onefold", "diff", "person")
        said["wrote"] = said.get("wrote", False) or digest(project) != before

    preview("unbuilt")
    project.must("dbt", "build")
    preview("unchanged")
    project.query(EDITS)
    (project.folder / "seeds/decisions.csv").write_text(f"{OVERRIDES}crm,3,crm,4,different\n")
    preview("edited")
    said["refused build"] = project.must_fail("dbt", "build")
    preview("refused")
    project.must("dbt", "build", "--vars", "{onefold_accept_changes: true}")
    said["new id"] = project.query("select entity_id from person_crosswalk where record_id = '4'")[0][0]
    return said


def test_a_preview_writes_nothing(said):
    assert not said["wrote"]


def test_before_the_first_build_and_without_changes(said):
    assert said["unbuilt"] == "person has not been built. A build would put 7 records in 6 entities.\n"
    assert said["unchanged"] == "A build of person would change nothing, and leave 7 records in 6 entities.\n"


@pytest.mark.parametrize(
    "line",
    [
        "A build of person would make 1 merge and 1 split, and leave 6 records in 5 entities.",
        "A guard would stop it: 1 of the 7 ids of source crm are gone",
        "      crm:2  'I. Marsh', 'ivo@quillon.io'",
        "    because crm:1 = crm:2 by rule mailbox",
        "      crm:4  'Una Dunn', 'una@quillon.io'",
        "1 record would be added: crm:8.",
        "1 record would be removed: crm:7.",
        "1 record would be erased.",
        "  that of crm:5, from 'Bath' to 'Wells'",
    ],
)
def test_new_data_and_an_edited_seed_are_previewed(said, line):
    assert line in said["edited"]


def test_it_gives_the_ids_of_the_next_build_and_names_nobody_who_is_erased(said):
    assert f"    to {said['new id']}\n      crm:4" in said["edited"]
    assert "crm:6" not in said["edited"]
    assert "Eve" not in said["edited"]


def test_a_refused_build_points_to_it_and_it_still_works(said):
    assert "`onefold diff" in said["refused build"]
    assert said["refused"] == said["edited"]
