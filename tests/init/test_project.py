"""What init and vendor write. test_next_export.py builds such a project."""

from pathlib import Path

import pytest

from onefold.cli import main

INIT = ["init", "--entity", "person", "crm.csv"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("crm.csv").write_text("id,email\n1,a@x.org\n2,\n3,a@x.org\n4,b@x.org\n")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_it_prints_fill_and_uniqueness_and_leaves_a_current_scaffold(capsys):
    Path(".gitignore").write_text("mine\n")
    assert main(INIT) == 0
    assert "email email email 75% 67%" in " ".join(capsys.readouterr().out.split())
    assert main(["scaffold", "--check"]) == 0
    assert Path(".gitignore").read_text() == "mine\n"


@pytest.mark.parametrize("name", ["dbt_project.yml", "profiles.yml", "warehouse.duckdb", "models", "vendor"])
def test_it_overwrites_nothing(name, capsys):
    Path(name).write_text("mine")
    before = contents()
    assert main(INIT) == 1
    assert "overwrites nothing" in capsys.readouterr().err
    assert contents() == before


def test_a_dry_run_and_a_failure_write_nothing():
    assert main([*INIT, "--dry-run"]) == 0
    assert main([*INIT, "missing.csv"]) == 1
    assert list(contents()) == [Path("crm.csv")]


def test_it_shows_what_a_named_encoding_gives(capsys):
    Path("crm.csv").write_text("id,surname\n1,Петров\n", "cp1251")
    assert main([*INIT, "--encoding", "crm.csv", "latin-1", "--dry-run"]) == 0
    assert "read as latin-1, it holds 'Ïåòðîâ'" in capsys.readouterr().out


def test_vendor_renews_both_copies():
    main(INIT)
    fresh = contents()
    for package in ("vendor", "dbt_packages"):
        Path(package, "onefold/macros/old.sql").write_text("from an earlier version")
    assert main(["vendor"]) == 0
    assert contents() == fresh


def test_vendor_leaves_a_folder_that_is_not_its_own():
    Path("dbt_project.yml").write_text("name: mine")
    Path("vendor/onefold").mkdir(parents=True)
    Path("vendor/onefold/dbt_project.yml").write_text("name: onefold")
    before = contents()
    assert main(["vendor"]) == 1
    assert contents() == before
