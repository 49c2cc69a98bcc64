"""Three nights through real dbt. On the second, each entity meets one way to lose an id, an erasure or a column."""

import re
from hashlib import sha256

import pytest
from formats.samples import HERE
from project import Project
from pyarrow import csv

from onefold.ledger.rows import SCHEMA

BY_NAME = {"rules": [{"name": "name", "same": ["name"]}], "scoring": False}
OVERRIDES = ["left_source", "left_record_id", "right_source", "right_record_id", "decision"]
ERASURES = ["source_name", "record_id"]
FAMILY = [[1, "Ivo Marsh", "ivo@quillon.io"], [2, "Ivo Marsh", "bad email"], [3, "Una Birch", "una@harbor.io"]]
REFUSED = {
    "half": "150 of the 300 ids of source a are gone, such as '150', '151', '152'",
    "respelt": "300 of the 300 ids of source a are now spelt another way.*'0' is now '0.0'",
    "shifted": "of source a now seem to name another record.*'0' has the values that '1' had",
    "column": "Source a supplied the field email, and now has no column for it",
    "miscased": "erasures: 'A' has never been a source",
    "frozen": "150 of the 300 ids",
}


def person(number):
    letters = sha256(str(number).encode()).hexdigest().translate(str.maketrans("0123456789", "ghiklmnopr"))
    return f"{letters[:6]} {letters[6:14]}", f"{letters[14:24]}@harbor.io"


PEOPLE = [[number, *person(number)] for number in range(300)]


class Warehouse(Project):
    def rows(self, name, *rows, header=("id", "name", "email")):
        return self.load(name, header, *rows) | {"id": "id"}

    def declare(self, name, rows, **more):
        fields = {"name": {"type": "full_name"}, "email": {"type": "email"}}
        self.entities[name] = {"fields": fields, "sources": {"a": self.rows(name, *rows)}} | BY_NAME | more

    def stored(self, name):
        tables = [f"{name}_ledger", f"{name}_crosswalk", *(["int_frozen__models", "frozen_model"] * (name == "frozen"))]
        return [self.query(f"from {table} order by all") for table in tables]

    def ids(self, name):
        return dict(self.query(f"select record_id, entity_id from {name}_crosswalk"))

    def shown(self, name):
        """Every text in the entity's marts."""
        marts = self.query(f"select name from (show tables) where name like '{name}_%'")
        return {
            cell for (mart,) in marts for row in self.query(f"from {mart}") for cell in row if isinstance(cell, str)
        }


def first_night(project):
    for name in ("half", "respelt", "shifted", "column"):
        project.declare(name, PEOPLE)
    project.entities["column"]["sources"]["b"] = project.rows("family", *FAMILY)
    project.declare("frozen", PEOPLE, rules=[], scoring={"frozen": True}, erasures=project.load("waiting", ERASURES))
    project.declare("miscased", FAMILY, erasures=project.load("miscased_erasures", ERASURES))
    project.declare(
        "inaccurate", FAMILY, labels=project.load("labels", [*ERASURES, "label"], ["a", 1, "x"], ["a", 2, "x"])
    )
    project.declare("gated", FAMILY, erasures=project.load("by_value", ["field", "value"]))
    project.declare(
        "renamed",
        [*FAMILY, [4, "Ivo Marsh", None], [5, "Una Birch", None]],
        erasures=project.load("father", ERASURES, ["a", 1]),
        overrides=project.load("decisions", OVERRIDES, ["a", 3, "a", 5, "different"]),
    )
    project.declare(
        "numbers",
        [["007", "Ivo Marsh", None], ["8", "Una Birch", None], ["008", "0044", None]],
        erasures=project.load("seven", ["source_name", "record_id::int"], ["a", 7]),
        overrides=project.load("absent", OVERRIDES, ["a", "8", "a", "9", "same"]),
        labels=project.load("eight", ["source_name", "record_id::int", "label"], ["a", 8, "x"]),
        blocklist=project.load("blocklist", ["field", "value::int"], ["name", 44]),
    )
    test = "select 1 from {{ ref('gated_crosswalk') }} having count(*) < 3"
    (project.folder / "tests").mkdir()
    (project.folder / "tests/users_own.sql").write_text(test)


def second_night(project):
    project.rows("half", *PEOPLE[:150])
    project.rows("respelt", *([float(number), *rest] for number, *rest in PEOPLE))
    project.rows("shifted", *([number - 1, *rest] for number, *rest in PEOPLE[1:]))
    project.rows("column", *PEOPLE, header=("id", "name", "email_address"))
    project.rows("frozen", *PEOPLE[:150])
    project.load("waiting", ERASURES, ["a", 1])
    project.load("miscased_erasures", ERASURES, ["A", 1])
    project.rows("inaccurate", [1, "Ivo Marsh", None], [2, "Ida Dunn", None])
    project.load("by_value", ["field", "value"], ["Email", " IVO@quillon.io"])
    source = project.rows("renamed", *FAMILY[1:], [4, "Ivo Marsh", None], [5, "Una Birch", None])
    project.entities["renamed"]["sources"] = {"b": source | {"formerly": "a"}}
    del project.entities["numbers"]


def third_night(project):
    project.entities = {name: project.entities[name] for name in ("gated", "renamed")}
    project.rows("gated", FAMILY[2], [9, "I Marsh", "Ivo Marsh <ivo@quillon.io>"])
    project.rows("renamed", *FAMILY[1:], [4, "Ivo Marsh", None], [5, "Una Birch", None])
    project.load(
        "decisions",
        OVERRIDES,
        ["a", 3, "a", 5, "different"],
        ["a", 1, "b", 2, "different"],
        ["b", 2, "b", 4, "different"],
    )
    (project.folder / "tests/users_own.sql").unlink()
    project.declare(
        "old",
        [[r, f"Name {g}", None] for g in ("abcde", "h") for r in g],
        erasures=project.load("g", ERASURES, ["s", "g"]),
    )
    project.entities["old"]["sources"]["s"] = project.entities["old"]["sources"].pop("a")
    options = csv.ConvertOptions(column_types=SCHEMA, strings_can_be_null=True)
    project.load_arrow("ledger_1", csv.read_csv(HERE / "ledger_1.csv", convert_options=options))
    project.query("create table old_ledger as from raw.ledger_1; drop table raw.ledger_1")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Warehouse(tmp_path_factory.mktemp("lost"))
    # Only where they are checked are the marts beyond the crosswalk built.
    whole = ["+tag:gated", "+tag:numbers", "+tag:old", "frozen_model"]
    project.output, project.outcomes, project.seen = [], [], []
    for night in (first_night, second_night, third_night):
        night(project)
        project.install()
        selected = [*(f"+{name}_crosswalk" for name in project.entities), *whole]
        retrain = f"{{onefold_retrain: {night is second_night}}}"
        project.output.append(project.run("dbt", "build", "--select", *selected, "--vars", retrain).stdout)
        project.outcomes.append(project.results())
        project.seen.append(
            {"gated marts": project.shown("gated")} | {name: project.stored(name) for name in project.entities}
        )
    return project


def faults(outcomes):
    return {
        name: result["status"] for name, result in outcomes.items() if result["status"] in ("error", "fail", "warn")
    }


def test_the_first_night_announces_its_ledgers(project):
    assert set(faults(project.outcomes[0]).values()) == {"warn"}, project.output[0]
    assert "onefold half: a fresh id ledger was started in" in project.output[0]
    assert (
        "onefold renamed: records 2, entities 2, largest 1, new ids 2, merges 0, splits 0, erased records 3"
        in project.output[0]
    )
    assert "fresh id ledger" not in project.output[1]


def test_entries_that_name_nobody_or_lost_their_zeros_warn(project):
    assert sorted(faults(project.outcomes[0])) == [
        "numbers_blocklist_keeps_its_spelling",
        *(f"numbers_{table}_name_known_records" for table in ("erasures", "labels", "overrides")),
    ]
    for finding in (
        "a:7, fault = no such record",
        "a:9, fault = no such record",
        "a:8, .* may mean 008",
        "name=44, .* may mean 0044",
    ):
        assert re.search(f"entry = {finding}", project.output[0])


@pytest.mark.parametrize("name", REFUSED)
def test_a_guard_stops_its_entity_and_nothing_is_stored(project, name):
    assert re.search(REFUSED[name], project.outcomes[1][f"{name}_ledger"]["message"])
    assert project.seen[1][name] == project.seen[0][name]


def test_a_low_f1_stores_nothing_and_is_shown(project):
    assert project.outcomes[1]["inaccurate_ledger"]["status"] == "skipped"
    assert project.seen[1]["inaccurate"] == project.seen[0]["inaccurate"]
    assert "onefold inaccurate_accuracy_holds: pairwise_f1 = 0" in project.output[1]


def test_a_refused_build_says_that_erasures_wait(project):
    assert "int_frozen__current_model: learning a model" in project.output[1]
    assert re.findall(r"onefold (\w+): erasures are waiting: 1 ", project.output[1]) == ["frozen", "miscased"]


def test_no_mart_shows_the_erased_though_a_users_test_holds_them_back(project):
    assert (faults(project.outcomes[1])["users_own"], project.outcomes[1]["gated_golden"]["status"]) == (
        "fail",
        "skipped",
    )
    his = {"1", "2", "Ivo Marsh", "ivo@quillon.io", "bad email"}
    assert his <= project.seen[0]["gated marts"]
    assert (his | {"Una Birch"}) & project.seen[1]["gated marts"] == {"Una Birch"}


def test_a_value_keeps_out_someone_who_returns_under_a_new_id(project):
    assert faults(project.outcomes[2]) == {}, project.output[2]
    assert project.groups("gated") == ["a:3"]


def test_a_rename_keeps_erasures_and_overrides_and_an_override_brings_back_the_son(project):
    crosswalk = project.seen[1]["renamed"][1]
    assert [row[:2] for row in crosswalk] == [("b", "3"), ("b", "5")]
    assert [row[2] for row in crosswalk] == [row[2] for row in project.seen[0]["renamed"][1]]
    assert project.groups("renamed") == ["b:2", "b:3", "b:5"]


def test_a_ledger_of_format_1_opens_whole(project):
    stored = project.query("from read_csv(?) select kind, record_id, entity_id", [str(HERE / "ledger_1.csv")])
    assert project.query("select kind, record_id, entity_id from old_ledger where format_version = 1") == stored
    assert project.ids("old") == dict.fromkeys("abcde", stored[0][2])
    assert project.query("select record_id from old_crosswalk_all where not is_current") == [("f",)]
