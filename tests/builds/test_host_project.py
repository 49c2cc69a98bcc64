"""What a host project and its profile may set must change no result."""

import pytest
from project import Project

SETTINGS = {
    "default_order": "desc",
    "default_null_order": "nulls_first",
    "default_collation": "nocase",
    "integer_division": True,
    "preserve_insertion_order": False,
    "arrow_large_buffer_size": True,
    "arrow_output_version": "1.4",
    "produce_arrow_string_view": True,
    "TimeZone": "Asia/Tokyo",
}
MARTS = ("crosswalk", "crosswalk_all", "retired_ids", "golden", "field_sources", "links", "review", "ignored_values")


class Host(Project):
    def __init__(self, folder, **target):
        super().__init__(folder)
        self.outputs = {"dev": self.target() | target}
        versions = self.load(
            "versions",
            ["id", "name", "born::timestamptz", "code", "note", "changed"],
            ["aB", "Old Name", None, None, "first", "2020-01-01"],
            ["aB", "Ivo Marsh", "1984-03-07 22:00:00+00", "x1", "n/a", "2021-01-01 02:00:00"],
            ["Ab", "Una Birch", None, "X1", "N/A", "2021-01-01"],
            ["c", "Ida Dunn", None, "y2", "Beta", None],
            ["C", "Ida Dunn", None, "y2", "beta", None],
        )
        plain = self.load(
            "plain",
            ["id", "name", "born::date", "note", "changed"],
            ["z", "IVO MARSH", "1984-03-07", "z", "2020-12-31 20:00:00+00"],
        )
        self.entities["person"] = {
            "fields": {
                "name": {"type": "full_name", "keep": "most_recent"},
                "born": {"type": "date"},
                "code": {"type": "identifier", "clean": False},
                "note": {"match": False, "keep": "all", "placeholders": ["n/a"]},
            },
            "sources": {
                name: table | {"id": "id", "updated_at": "changed"} for name, table in (("a", plain), ("b", versions))
            },
            "rules": [{"name": "born", "same": ["name", "born"]}, {"name": "code", "same": ["code"]}],
            "scoring": False,
            "overrides": self.load(
                "overrides",
                ["left_source", "left_record_id", "right_source", "right_record_id", "decision"],
                ["b", "Ab", "a", "z", "different"],
            ),
        }

    def marts(self):
        return {mart: sorted(self.query(f"select columns(*)::varchar from person_{mart}"), key=str) for mart in MARTS}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("plain"))
    host.install()
    host.must("dbt", "build", "--quiet")
    return host


def test_hooks_settings_and_scoped_vars_change_nothing(plain, tmp_path):
    host = Host(tmp_path, settings=SETTINGS)
    host.settings = {
        "models": {"+pre-hook": "select 1", "+post-hook": "select 2"},
        "vars": {"scratch": {"onefold_entities": host.entities}},
    }
    host.install()
    assert "onefold person: records 5, entities 3, largest 2" in host.must("dbt", "build")
    assert plain.groups("person") == ["a:z b:aB", "b:Ab", "b:C b:c"]
    assert host.marts() == plain.marts()
    host.must("dbt", "run", "--quiet", "--select", "+person_retired_ids", "person_crosswalk")
    assert host.marts() == plain.marts()


def test_a_database_in_memory_says_that_ids_will_not_last(tmp_path):
    host = Project(tmp_path)
    host.outputs = {"dev": {"type": "duckdb", "path": ":memory:"}}
    (tmp_path / "models/people.sql").write_text("select 1 as id, 'Ivo' as name")
    host.entities["person"] = {
        "fields": {"name": {}},
        "sources": {"a": {"ref": "people", "id": "id"}},
        "scoring": False,
    }
    host.install()
    assert "these ids will not last" in host.must("dbt", "run", "--select", "+person_ledger")
