"""What explain says about rules, and which tables the reader uses: one build with rules alone."""

import subprocess
import sys

import duckdb
import pytest
from project import Project

from onefold.engines.duckdb import DuckDB
from onefold.errors import OnefoldError
from onefold.results.explain import explain
from onefold.results.reader import Results
from onefold.web.report import render

HEADER = ["id", "first", "last", "email", "code", "city", "motto"]
ROWS = [
    ["agnes", "Agnes", None, "post@dunn.io", None, None, None],
    ["pavel", "Pavel", None, "post@dunn.io", None, None, None],
    ["straight", "Ivo", "Marsh", None, "K-1701", None, None],
    ["swapped", "Marsh", "Ivo", None, "K-2802", None, None],
    *([f"shared{n}", "Rosa", "Quill", None, "K-3903", city, None] for n, city in enumerate(["Oslo", "Lima", "Riga"])),
    *([f"alike{n}", None, None, None, None, "Bern", f"onward {end}"] for n, end in enumerate(["ha", "he", "hi", "ho"])),
    ["unlike0", None, None, None, None, "Graz", "per aspera"],
    ["unlike1", None, None, None, None, "Graz", "carpe diem"],
    *([f"copy{n}", None, None, None, None, "Turku", None] for n in range(2)),
]
UNUSED = [
    *(
        f"int_contact__{step}"
        for step in ("blocklist", "overrides", "erasures", "labels", "models", "current_model", "scored")
    ),
    "contact_accuracy",
    "contact_model",
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("rules"))
    types = {"first": "given_name", "last": "family_name", "email": "email", "code": "identifier"}
    project.entities["contact"] = {
        "fields": {name: {"type": types.get(name, "text")} for name in HEADER[1:]},
        "sources": {"crm": project.load("crm", HEADER, *ROWS) | {"id": "id"}},
        "rules": [
            {"name": "mailbox", "same": "email", "unless_different": ["first"]},
            {"name": "member", "same": ["first", "last", "code"], "max_shared": 2},
            {"name": "motto", "same": "city", "similar": {"motto": {"levenshtein": 1}}, "max_shared": 2},
        ],
        "scoring": False,
    }
    firms = [["top", "Alder", None], ["middle", "Alder", "top"], ["low", "Alder", "middle"]]
    project.entities["firm"] = {
        "fields": {"name": {}, "owner": {"match": False}},
        "sources": {"crm": project.load("firms", ["id", "name", "owner"], *firms) | {"id": "id"}},
        "parent": "owner",
        "rules": [{"name": "name", "same": "name"}],
        "scoring": False,
    }
    project.install()
    project.must("dbt", "run", "--quiet")
    return project


@pytest.fixture
def connection(built):
    """Whatever a test changes is rolled back."""
    with duckdb.connect(built.database) as connection:
        connection.begin()
        yield connection
        connection.rollback()


def explained(results, one, other):
    return [line.strip() for line in explain(results, f"crm:{one}", f"crm:{other}")]


def drop(connection, table):
    for (kind,) in connection.execute(
        "select table_type from information_schema.tables where table_name = ?", [table]
    ).fetchall():
        connection.execute(f"drop {kind.removeprefix('BASE ')} {table}")


@pytest.mark.parametrize(
    ("pair", "line"),
    [
        ("agnes pavel", "The link crm:agnes = crm:pavel by mailbox was refused (unless_different)"),
        ("pavel agnes", "Rule mailbox matches them, but its link was refused."),
        ("agnes pavel", "Rule mailbox holds unless first differs, and the entities hold 'agnes' and 'pavel'."),
        ("agnes straight", "Rule mailbox fails: email is missing."),
        ("straight swapped", "Rule member fails: code is 'k1701' and 'k2802'."),
        ("shared0 shared2", "Rule member ignores the key 'quill + rosa + k3903': over 2 records share it."),
        ("alike0 alike3", "Rule motto has equal keys, and needs similar values too, with no more than 2 others alike"),
        ("unlike0 unlike1", "Rule motto has equal keys, and needs similar values too: motto is 'per aspera' and"),
        ("copy0 copy1", "Rule motto has equal keys, and needs similar values too: motto is nothing and nothing."),
    ],
)
def test_each_rule_gets_a_verdict(connection, pair, line):
    lines = explained(Results(DuckDB(connection), "contact"), *pair.split())
    assert any(each.startswith(line) for each in lines), lines


def test_swapped_names_are_not_said_to_differ(connection):
    assert "holds unless" not in " ".join(explained(Results(DuckDB(connection), "contact"), "straight", "swapped"))


def test_the_verdict_is_the_one_that_the_build_stored(connection):
    connection.execute("update int_contact__blocks set over_shared_value = 'as stored' where priority > 1")
    lines = explained(Results(DuckDB(connection), "contact"), "shared0", "shared1")
    assert "Rule member ignores the key 'as stored': over 2 records share it." in lines


def test_tables_that_the_declaration_does_not_use_may_be_absent_or_stale(connection):
    def output():
        results = Results(DuckDB(connection), "contact")
        return render(results), explained(results, "agnes", "pavel")

    expected = output()
    for table in UNUSED:
        drop(connection, table)
    assert output() == expected
    for table in UNUSED:
        connection.execute(f"create table {table} as select 'left over' as topic, null as _build_whole_0")
    assert output() == expected


def test_a_table_of_another_build_is_refused(connection):
    connection.execute("alter table int_contact__blocks add column _build_whole_0 boolean")
    with pytest.raises(OnefoldError, match="come from different builds"):
        explained(Results(DuckDB(connection), "contact"), "agnes", "pavel")


def test_a_model_that_left_the_project_after_the_build_is_named(connection):
    results = Results(DuckDB(connection), "contact", lambda model: None if model.endswith("__blocks") else model)
    with pytest.raises(OnefoldError, match="used int_contact__blocks, which the project no longer has"):
        explained(results, "agnes", "pavel")


def test_reading_results_needs_no_dbt():
    code = "import sys; sys.modules['dbt'] = None; import onefold.results.explain, onefold.web.report"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_parents_are_put_in_words(connection):
    results = Results(DuckDB(connection), "firm")
    assert "crm:top is the parent of crm:middle by owner" in "\n".join(explain(results, "crm:top", "crm:middle"))
    said = "\n".join(explain(results, "crm:low", "crm:top"))
    assert "was refused (parent)" in said
    assert "crm:top is an ancestor of crm:low by owner" in said
    assert "Would join a record to its parent" in render(results)
