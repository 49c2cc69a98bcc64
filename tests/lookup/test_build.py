"""What only dbt shows: chains, failing policies and stale matches."""

import pytest
from project import Project


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("lookups"))
    rows = [[1, "Alder"], [2, "Birck"], [3, "O'{{ x }}"], [4, None], *([n, "Elm"] for n in range(10, 20))]
    tables = {
        "input": project.load("leads", ["id", "firm"], *rows),
        "lookup": project.load("firms", ["id", "name"], ["a", "Alder"], ["b", "Birch"], ["c", "Birch"]),
        "returns": {"firm_id": "id"},
    }
    fuzzy = [{"input": "firm", "lookup": "name", "match": "levenshtein", "threshold": 80}]
    by_id = {"keys": [{"input": "firm_id", "lookup": "id"}], "returns": ["name"], "prefix": "name_"}
    project.lookups = {
        "with_id": tables | {"keys": fuzzy},
        "with_name": tables | by_id | {"input": {"ref": "with_id"}},
        "needs_one": tables | {"keys": [{"input": "firm", "lookup": "name"}], "when_none": "fail"},
        "needs_only_one": tables | {"keys": fuzzy, "when_many": "fail"},
    }
    project.install()
    return project, project.must_fail("dbt", "build")


def test_lookups_chain(built):
    rows = built[0].query("select id, name, match_score, name_match_score from with_name where name_match_count = 1")
    assert sorted(rows) == [("1", "Alder", 100, 100), ("2", "Birch", 80, 100)]


def test_fail_names_the_offending_rows(built):
    output = built[1]
    assert "needs_one found no match for 13 of its input rows" in output
    assert "id = '10', firm = 'Elm'" in output
    assert "and 3 more" in output
    assert "needs_only_one found several equally good matches for 1 of its input rows" in output
    assert "id = '2', firm = 'Birck'" in output


def test_matches_made_from_other_rows_are_refused(built):
    project = built[0]
    project.query("update raw.leads set firm = 'Alden' where id = '4'")
    project.query("delete from raw.leads where firm = 'Elm'")
    output = project.must_fail("dbt", "run", "--select", "with_id", "needs_one")
    assert "The matches of with_id were made from other rows" in output
    assert "id = '3', firm = 'O''{{ x }}'" in output
