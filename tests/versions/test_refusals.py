"""Versions that pip cannot keep out, since the bare wheel requires no engine and no dbt."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest
from project import ROOT, Project

from onefold.engines.connect import engine_for
from onefold.engines.versions import require_engine
from onefold.errors import OnefoldError


class Host(Project):
    is_warm = False

    def __init__(self, folder):
        super().__init__(folder)
        self.variables = {"DBT_DISABLE_VERSION_CHECK": "true"}
        source = self.load("things", ["id", "name"], [1, "Alder"], [2, "Alder"]) | {"id": "id"}
        rules = {"rules": [{"name": "name", "same": ["name"]}], "scoring": False}
        self.entities["thing"] = {"fields": {"name": {}}, "sources": {"s": source}} | rules
        self.install()

    def environment(self):
        return super().environment() | self.variables


@pytest.mark.parametrize("installed", ["0.10.3", "1.4.5", "1.10.0"])
def test_an_old_duckdb_is_refused(installed, monkeypatch):
    monkeypatch.setattr(duckdb, "__version__", installed)
    with duckdb.connect() as session, pytest.raises(OnefoldError, match=f'{installed} is.*install "duckdb>=2.0"'):
        engine_for(session)


def test_an_old_pyspark_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark", SimpleNamespace(__version__="4.2.1"))
    session = type("SparkSession", (), {"__module__": "pyspark.sql.session"})()
    with pytest.raises(OnefoldError, match=r'4\.2\.1 is.*install "pyspark>=4\.3"'):
        engine_for(session)


@pytest.mark.parametrize("installed", ["2.0.0", "2.1.0.dev41", "10.0.0"])
def test_a_later_duckdb_is_used(installed, monkeypatch):
    monkeypatch.setattr(duckdb, "__version__", installed)
    with duckdb.connect() as session:
        assert type(engine_for(session)).__name__ == "DuckDB"


def test_a_missing_engine_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    with pytest.raises(OnefoldError, match=r"duckdb .* is not installed\. Run: pip install"):
        require_engine("duckdb")


def test_a_build_on_an_old_duckdb_stops_before_it_stores_ids(tmp_path):
    host = Host(tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import duckdb\nduckdb.__version__ = '1.4.5'\n")
    host.variables["PYTHONPATH"] = os.pathsep.join([str(tmp_path), str(ROOT / "src")])
    assert "onefold: duckdb 2.0 or later is needed, but 1.4.5" in host.must_fail("dbt", "build", "--quiet")
    assert not host.query("from duckdb_tables() where table_name = 'thing_ledger'")


def test_dbt_2_is_refused_alone_and_as_a_parser(tmp_path):
    host = Host(tmp_path)
    host.variables["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    # `parse` stops where `build` does, and needs no database driver.
    assert "onefold needs dbt Core 1" in host.must_fail("dbt-core-experimental-parser", "parse")
    assert "onefold needs dbt Core 1" in host.must_fail("dbt", "build", "--use-v2-parser")
