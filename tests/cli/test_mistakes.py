"""A user's mistake ends in one message, with no traceback."""

import subprocess
import sys
from pathlib import Path

import pytest
from project import command_line

from onefold.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, "report person", "There is no dbt_project.yml"),
        ({}, "report person --output page.txt", "ends in .html"),
        ({"crm.csv": ""}, "report person --project-dir crm.csv", "crm.csv/dbt_project.yml"),
        ({}, f"init --entity person {'x' * 300}.csv", "There is no file"),
        ({}, "init --entity person a.csv --sheet b.xlsx One", "--sheet names b.xlsx, which is not among"),
        ({"a.csv": "x"}, "init --entity person a.csv --sheet a.csv One", "no workbook"),
        ({"a.xlsx": "x"}, "init --entity person a.xlsx --encoding a.xlsx cp1251", "needs no encoding"),
        ({"a.xlsx": "x"}, "init --entity person a.xlsx", "cannot be read as a workbook"),
        ({"a.parquet": "x"}, "init --entity person a.parquet", "a.parquet cannot be read"),
        ({"a.json": "[]"}, "init --entity person a.json", "one JSON object on each line"),
        ({"a.csv": "index\n0\n1\n"}, "init --entity person a.csv", "only row numbers"),
        ({"dbt_project.yml": "", "vars.yml": "vars: ["}, "scaffold", "vars.yml is not valid YAML"),
        ({"dbt_project.yml": "", "vars.yml": "onefold_entities: {}"}, "report person", "under `vars:`"),
        ({}, "match person name=Maple Roasters", "'Roasters' names no field. Write each value as field=value"),
        ({}, "explain person crm:\udcff crm:2", "is not valid text"),
        ({"dbt_project.yml": "name: ["}, "scaffold", "is not valid YAML"),
        ({"dbt_project.yml": "vars: 3"}, "scaffold", "write a mapping"),
        ({"dbt_project.yml": "name: shop", "vendor": ""}, "vendor", "vendor/onefold cannot be used"),
    ],
)
def test_the_message_is_printed(files, arguments, message, capsys):
    for name, text in files.items():
        Path(name).write_text(text)
    assert main(arguments.split()) == 1
    assert message in capsys.readouterr().err


def test_without_dbt_a_command_names_the_extras(monkeypatch, capsys):
    Path("dbt_project.yml").write_text("name: shop")
    monkeypatch.setitem(sys.modules, "dbt.adapters.factory", None)
    assert main(["explain", "person", "crm:1", "crm:2"]) == 1
    assert "needs dbt" in capsys.readouterr().err


def test_a_closed_pipe_is_silent():
    with subprocess.Popen(command_line("onefold", "schema"), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
