"""Follows docs/tutorial.md, block by block, in a project that knows nothing of onefold."""

import re
import shlex

import yaml
from project import ROOT, Project

from onefold.cli import main

BLOCK = re.compile(
    r"(?:^`(?P<file>[^`\n]+)`\n\n)?```(?P<kind>\w+)\n(?P<body>.*?)```(?P<table>\n(?:\n\|[^\n]*)+)?", re.S | re.M
)


def test_the_tutorial_can_be_followed(tmp_path):
    host = Project(tmp_path)
    target = {"type": "duckdb", "path": host.database.name, "threads": 2}
    (tmp_path / "profiles.yml").write_text(yaml.safe_dump({"host": {"target": "dev", "outputs": {"dev": target}}}))
    (tmp_path / "dbt_project.yml").write_text("name: host\nprofile: host\nflags: {send_anonymous_usage_stats: false}\n")
    (tmp_path / "seeds").mkdir()

    output, checked = "", 0
    for block in BLOCK.finditer((ROOT / "docs" / "tutorial.md").read_text("utf-8")):
        if block["file"]:
            with (tmp_path / block["file"]).open("a", encoding="utf-8") as file:
                file.write(block["body"])
        elif block["kind"] == "sh":
            output = "".join(host.must(*shlex.split(line)) for line in block["body"].splitlines())
        elif block["kind"] == "text":
            assert block["body"].strip() in output
            checked += 1
        elif block["kind"] == "sql":
            shown = [line.strip("| ").split(" | ") for line in block["table"].strip().splitlines()[2:]]
            assert [list(map(str, row)) for row in host.query(block["body"])] == shown
            checked += 1
        else:
            assert block["body"].startswith("$ pip install")
    assert checked == 3
    assert "9 records resolve to" in (tmp_path / "report.html").read_text("utf-8")
    # This loads the overrides, and builds no entity.
    assert "onefold customer:" not in host.must("dbt", "seed", "--select", "customer_overrides")
    assert host.query("select left_record_id from customer_overrides") == [("4",)]
    seed = tmp_path / "seeds/customer_overrides.csv"
    header = seed.read_text().splitlines()[0]
    seed.write_text(f"{header}\n")
    host.must("dbt", "seed", "--select", "customer_overrides", "--full-refresh")
    assert {kind for _, kind, *_ in host.query("describe customer_overrides")} == {"VARCHAR"}
    seed.write_text(f'{header},comment\ncrm,04,shop,b3,same,"Married, now ""Brennan"""\ncrm,1,crm,005,different\n')
    host.must("dbt", "seed", "--select", "customer_overrides")
    assert host.query("select left_record_id, right_record_id, comment from customer_overrides") == [
        ("04", "b3", 'Married, now "Brennan"'),
        ("1", "005", None),
    ]
    assert main(["scaffold", "--check", "--project-dir", str(tmp_path)]) == 0
