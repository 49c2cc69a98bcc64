"""Lasting ids through real dbt. Each night is checked against a ledger that saw only the clean builds."""

import signal
import subprocess

import pytest
from nights import Nights
from project import Project, clean_environment, command_line


class Warehouse(Project):
    def __init__(self, folder):
        super().__init__(folder)
        self.undisturbed = Nights()
        self.entities["thing"] = {
            "fields": {"name": {}},
            "sources": {"s": self.set_groups() | {"id": "id"}},
            "rules": [{"name": "name", "same": ["name"]}],
            "scoring": False,
            "erasures": self.set_erasures(),
        }
        self.install()

    def set_groups(self, *groups):
        """Records of a group share a name. Only b is recent enough for --sample."""
        rows = [
            [record, f"name of {group}", "2026-06-01" if record == "b" else "2020-01-01"]
            for group in groups
            for record in group.split()
        ]
        return self.load("things", ["id", "name", "seen::timestamp"], *rows, config={"event_time": "seen"})

    def set_erasures(self, *ids):
        return self.load("erasures", ["source_name", "record_id"], *(["s", record] for record in ids))

    def ids(self):
        return dict(self.query("select record_id, entity_id from thing_crosswalk"))

    def ledger(self):
        return self.query("from thing_ledger order by all")

    def night(self, *groups, options=()):
        self.set_groups(*groups)
        self.must(
            "dbt",
            "run",
            "--quiet",
            "--select",
            "+thing_crosswalk",
            "thing_retired_ids",
            "thing_crosswalk_all",
            "thing_changes",
            *options,
        )
        expected = self.undisturbed.run(*groups)
        assert self.ids() == {
            record: id_ for id_, group in zip(expected, groups, strict=True) for record in group.split()
        }
        return expected

    def retired(self):
        return dict(self.query("from thing_retired_ids"))


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("nights"))
    warehouse.first_ids = warehouse.night("a b", "z")
    return warehouse


def test_members_come_and_go_entities_merge_and_split_and_a_record_returns(warehouse):
    ab, z = warehouse.first_ids
    kept, young = warehouse.night("b c", "d e f")
    assert (kept, warehouse.retired()) == (ab, {z: None})
    assert warehouse.night("b c d e f") == [ab]
    assert warehouse.retired() == {z: None, young: ab}
    assert warehouse.query("select entity_id, is_current from thing_crosswalk_all where record_id = 'a'") == [
        (ab, False)
    ]
    assert warehouse.night("a b c", "d e f", "z", options=["--full-refresh"]) == [ab, young, z]
    assert warehouse.query("from thing_changes where record_id in ('a', 'd') order by all") == [
        (1, "s", "a", None, ab, "added"),
        (2, "s", "a", ab, None, "removed"),
        (2, "s", "d", None, young, "added"),
        (3, "s", "d", young, ab, "merged"),
        (4, "s", "a", None, ab, "added"),
        (4, "s", "d", ab, young, "split"),
    ]
    warehouse.must("dbt", "run", "--quiet", "--full-refresh", "--select", "thing_ledger", "thing_crosswalk")
    assert (warehouse.ids()["d"], warehouse.retired()) == (young, {})


def test_an_empty_source_stops_and_a_later_select_cannot_get_past_it(warehouse):
    before = warehouse.ledger()
    warehouse.set_groups()
    assert "allow_empty" in warehouse.must_fail("dbt", "run", "--quiet")
    assert "different builds" in warehouse.must_fail("dbt", "run", "--quiet", "--select", "thing_crosswalk")
    assert warehouse.ledger() == before


@pytest.mark.parametrize(
    ("option", "later", "left"),
    [
        ("--empty", "int_thing__keys+", set()),
        ("--sample={start: '2026-01-01', end: '2027-01-01'}", "thing_ledger+", {"b"}),
    ],
)
def test_thinned_builds_store_nothing_even_on_a_later_select(warehouse, option, later, left):
    before = warehouse.ledger()
    warehouse.set_groups("a b c", "d e f", "z")
    warehouse.must("dbt", "build", "--quiet", option)
    assert warehouse.ids() == dict.fromkeys(left, warehouse.first_ids[0])
    assert not warehouse.retired().keys() & set(warehouse.first_ids)
    warehouse.must("dbt", "run", "--quiet", "--select", later)
    assert warehouse.ledger() == before


def test_tables_of_two_builds_are_never_mixed(warehouse):
    warehouse.night("a b c", "d e f", "z")
    before = warehouse.ledger()
    warehouse.set_groups("0", "a b c", "d e f", "z")
    output = warehouse.must_fail("dbt", "run", "--quiet", "--select", "int_thing__keys", "thing_ledger")
    assert "come from different builds" in output
    assert warehouse.ledger() == before


def test_killed_runs_lose_no_id(warehouse):
    groups = "a b c z", "d e", "f g"
    warehouse.set_groups(*groups)
    points = [("START", "int_thing__clusters"), ("START", "thing_ledger"), ("OK created", "thing_ledger")]
    for words in points:
        command = command_line("dbt", "run", "--select", "+thing_crosswalk")
        options = {"cwd": warehouse.folder, "env": clean_environment(), "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **options) as process:
            next(line for line in process.stdout if all(word in line for word in words))
            process.send_signal(signal.SIGKILL)
        assert process.returncode == -signal.SIGKILL
        # This either stops on mixed builds or finishes the killed one.
        warehouse.run("dbt", "run", "--quiet", "--select", "thing_ledger", "thing_crosswalk")
    warehouse.night(*groups)


def test_an_erased_entity_leaves_everything_and_stays_out(warehouse):
    before = warehouse.ids()
    warehouse.set_erasures("a")
    # b has left already, and a leaves once it is erased.
    for groups in (["a c z", "d e", "f g"], ["c z", "d e", "f g"]):
        warehouse.set_groups(*groups)
        warehouse.must("dbt", "build", "--quiet")
        assert warehouse.ids() == {record: before[record] for record in "defg"}
        for table in ("ledger", "crosswalk_all", "changes", "field_sources"):
            assert not warehouse.query(f"from thing_{table} where record_id in ('a', 'b', 'c', 'z')")
        assert warehouse.query("select left_record_id from thing_links order by all") == [("d",), ("f",)]
        assert warehouse.query("select count(*) from thing_golden") == [(2,)]
        assert warehouse.retired()[before["a"]] is None
