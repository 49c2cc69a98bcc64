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
        ({}, f"init --entity person {'x' * 300}.csv", "cannot be used"),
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
    monkeypatch.setitem(sys.modules, "dbt.adapters.factory", None)
    assert main(["explain", "person", "crm:1", "crm:2"]) == 1
    assert "needs dbt" in capsys.readouterr().err


def test_a_closed_pipe_is_silent():
    with subprocess.Popen(command_line("onefold", "schema"), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
