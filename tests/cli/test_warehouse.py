"""Commands open a plain DuckDB target without dbt, and leave it to dbt whenever that could give another answer."""

import json
import os
import time
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import pytest
import yaml

from onefold.cli import relations, warehouse
from onefold.cli.dbt_profile import plain_target
from onefold.errors import OnefoldError
from onefold.results import reader

PROJECT = {"name": "shop", "profile": "shop"}


class Parsed(Exception):
    """dbt was asked."""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    def parsed(project, arguments):
        raise Parsed

    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("DBT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(relations, "parsed", parsed)
    monkeypatch.setattr(reader, "Results", lambda engine, name, relation_of: (engine, relation_of))
    Path("dbt_project.yml").write_text(yaml.safe_dump(PROJECT))
    write_profile(dev={}, prod={"schema": "prod"})
    store_plan("shop.duckdb", "dev", "main")
    store_plan("shop.duckdb", "prod", "prod")
    write_manifest("shop.main")


def write_profile(**outputs):
    outputs = {name: {"type": "duckdb", "path": "shop.duckdb"} | own for name, own in outputs.items()}
    Path("profiles.yml").write_text(yaml.safe_dump({"shop": {"target": "dev", "outputs": outputs}}))


def store_plan(path, target, schema):
    plan = json.dumps({"target": {"project": "shop", "name": target, "schema_name": schema}})
    with duckdb.connect(path) as connection:
        connection.execute(f"create schema if not exists {schema}")
        connection.execute(f"create table {schema}.int_person__plan as select ? as plan", [plan])


def write_manifest(schema, naming_sql=""):
    node = {"name": "int_person__plan", "resource_type": "model", "relation_name": f"{schema}.int_person__plan"}
    macros = [
        {"unique_id": "a", "name": "generate_schema_name", "macro_sql": "", "depends_on": {"macros": ["b"]}},
        {"unique_id": "b", "name": "helper", "macro_sql": naming_sql, "depends_on": {"macros": []}},
    ]
    manifest = {
        "metadata": {"invocation_started_at": datetime.now(UTC).isoformat()},
        "nodes": {"plan": node},
        "macros": {macro["unique_id"]: macro for macro in macros},
    }
    Path("target").mkdir(exist_ok=True)
    Path("target/manifest.json").write_text(json.dumps(manifest))


def opened(target=None):
    return warehouse.opened(Namespace(entity="person", project_dir=Path(), profiles_dir=None, target=target))


def plan_relation(target=None):
    with opened(target) as (_, relation_of):
        return relation_of("int_person__plan")


def test_a_parsed_project_opens_read_only_without_dbt():
    with opened() as (engine, _), pytest.raises(duckdb.Error, match="read-only"):
        engine.session.execute("create table notes (text varchar)")


def test_the_parse_of_another_target_is_not_used(monkeypatch):
    with pytest.raises(Parsed):
        plan_relation("prod")
    write_manifest("shop.prod")
    assert plan_relation("prod") == "shop.prod.int_person__plan"
    with pytest.raises(Parsed):
        plan_relation()
    monkeypatch.setenv("DBT_TARGET", "prod")
    assert plan_relation() == "shop.prod.int_person__plan"


@pytest.mark.parametrize("edited", ["dbt_project.yml", "models/onefold/person.sql", "macros/names.sql"])
def test_an_edit_has_the_project_parsed(edited):
    Path(edited).parent.mkdir(parents=True, exist_ok=True)
    Path(edited).touch()
    os.utime(edited, (time.time() + 1,) * 2)
    with pytest.raises(Parsed):
        plan_relation()


def test_names_that_depend_on_the_environment_are_parsed():
    write_manifest("shop.main", "{{ env_var('BRANCH') }}")
    with pytest.raises(Parsed):
        plan_relation()


def test_variables_settings_and_attached_files_apply(monkeypatch):
    store_plan("far.duckdb", "dev", "main")
    Path(".env").write_text("FAR=far.duckdb\nZONE=UTC\n")
    monkeypatch.setenv("ZONE", "Asia/Tokyo")
    output = {
        "path": "{{ env_var('UNSET', 'shop.duckdb') }}",
        "threads": "{{ env_var('UNSET', 2) | as_number }}",
        "attach": [{"path": "{{ env_var('FAR') }}", "alias": "marts"}],
        "settings": {"TimeZone": "{{ env_var('ZONE') }}"},
    }
    write_profile(dev=output)
    write_manifest("marts.main")
    with opened() as (engine, relation_of):
        assert relation_of("int_person__plan") == "marts.main.int_person__plan"
        assert engine.session.sql("select current_setting('TimeZone')").fetchall() == [("Asia/Tokyo",)]


@pytest.mark.parametrize(
    "output",
    [
        {"type": "onefold_spark"},
        {"path": ":memory:"},
        {"extensions": ["spatial"]},
        {"attach": [{"path": "old.db", "type": "sqlite"}]},
        {"path": "{{ env_var('UNSET') }}"},
        {"schema": "{{ var('schema') }}"},
    ],
)
def test_other_targets_are_left_to_dbt(output):
    write_profile(dev=output)
    assert plain_target(PROJECT, None, None) is None


def test_a_missing_database_is_not_created():
    write_profile(dev={"path": "other.duckdb"})
    with pytest.raises(OnefoldError, match="has not been built"):
        plan_relation()
    assert not Path("other.duckdb").exists()


def test_no_secret_reaches_the_note(monkeypatch):
    monkeypatch.setenv("DBT_ENV_SECRET_SCHEMA", "hidden")
    for schema, is_written in (("hidden", False), ("main", True)):
        relations._write_note(relations.Relations({"plan": f"{schema}.plan"}, 0, False), Path("note"))
        assert Path("note").exists() == is_written
