"""A scratch dbt project that installs onefold, as a user's would. Tests and benchmarks drive it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import yaml
from warm_dbt import run_dbt

ROOT = Path(__file__).resolve().parent.parent
DEMO_PARTS = ["analyses", "macros", "models", "profiles", "seeds", "tests/demo"]


def command_line(*words):
    """Runs the commands of this environment, whether or not it is active."""
    return [str(Path(sys.executable).parent / words[0]), *map(str, words[1:])]


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}


class Project:
    is_warm = True
    """Whether dbt may skip its imports. See warm_dbt.py."""

    def __init__(self, folder, threads=2):
        self.folder = Path(folder)
        self.threads = threads
        self.entities, self.lookups, self.tables = {}, {}, {}
        self.settings, self.outputs = {}, {}
        """More keys for dbt_project.yml, and more targets for the profile."""
        self.packages = [{"local": str(ROOT)}]
        self.database = self.folder / "scratch.duckdb"
        (self.folder / "models").mkdir(parents=True, exist_ok=True)
        self.query("create schema if not exists raw")

    def query(self, sql, parameters=None):
        with duckdb.connect(self.database) as connection:
            return connection.execute(sql, parameters).fetchall()

    def load_arrow(self, name, table, **source_settings):
        """Stores a table, and gives the part of a declaration that names it."""
        with duckdb.connect(self.database) as connection:
            connection.from_arrow(table).query("given", f"create or replace table raw.{name} as from given")
        return self._declare(name, source_settings)

    def load_query(self, name, sql, parameters=None, **source_settings):
        self.query(f"create or replace table raw.{name} as {sql}", parameters)
        return self._declare(name, source_settings)

    def load(self, name, header, *rows, **source_settings):
        """A column is text unless its title ends in `::type`."""
        titles = [title.partition("::") for title in header]
        columns = [f'unnest(?::varchar[])::{kind or "varchar"} as "{column}"' for column, _, kind in titles]
        values = [[None if row[place] is None else str(row[place]) for row in rows] for place in range(len(header))]
        return self.load_query(name, f"select {', '.join(columns)}", values, **source_settings)

    def _declare(self, name, source_settings):
        self.tables.setdefault(name, {"name": name}).update(source_settings)
        return {"source": ["raw", name]}

    def target(self):
        return {"type": "duckdb", "path": self.database.name, "threads": self.threads}

    def source(self):
        return {"name": "raw", "tables": list(self.tables.values())}

    def copy_demo(self):
        """Becomes a copy of the repository's own project, which needs no `install`."""
        for part in DEMO_PARTS:
            shutil.copytree(ROOT / part, self.folder / part, dirs_exist_ok=True)
        for name in ("dbt_project.yml", "packages.yml", "profiles.yml"):
            shutil.copy(ROOT / name, self.folder, follow_symlinks=False)
        self.database = self.folder / "demo.duckdb"

    def save(self):
        files = {
            "dbt_project.yml": {
                "name": "scratch",
                "profile": "scratch",
                "flags": {"send_anonymous_usage_stats": False},
                "vars": {"onefold_entities": self.entities, "onefold_lookups": self.lookups},
            }
            | self.settings,
            "profiles.yml": {"scratch": {"target": "dev", "outputs": {"dev": self.target()} | self.outputs}},
            "packages.yml": {"packages": self.packages},
            "models/raw.yml": {"sources": [self.source()]},
        }
        for name, content in files.items():
            (self.folder / name).write_text(yaml.safe_dump(content, sort_keys=False, allow_unicode=True), "utf-8")

    def install(self):
        self.save()
        if self.packages == [{"local": str(ROOT)}]:
            # All that `dbt deps` does for a local package, without its start-up.
            (self.folder / "dbt_packages").mkdir(exist_ok=True)
            if not (link := self.folder / "dbt_packages" / "onefold").exists():
                link.symlink_to(ROOT)
        else:
            self.must("dbt", "deps")
        self.must("onefold", "scaffold")

    def environment(self):
        return clean_environment()

    def run(self, *words):
        if self.is_warm and words[0] == "dbt":
            return run_dbt(list(map(str, words[1:])), self.folder, self.environment())
        return subprocess.run(
            command_line(*words),
            cwd=self.folder,
            env=self.environment(),
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def must(self, *words):
        """The output of a command that has to succeed."""
        result = self.run(*words)
        assert result.returncode == 0, result.stdout[-6000:]
        return result.stdout

    def must_fail(self, *words):
        result = self.run(*words)
        assert result.returncode != 0, result.stdout[-6000:]
        return result.stdout

    def results(self):
        """Of the last dbt command, by the name of the model or test."""
        found = json.loads((self.folder / "target/run_results.json").read_bytes())["results"]
        return {result["unique_id"].split(".")[2]: result for result in found}

    def groups(self, entity):
        """Each entity as its sorted `source:id` members, joined by spaces."""
        members = "string_agg(source_name || ':' || record_id, ' ' order by source_name || ':' || record_id)"
        return sorted(group for (group,) in self.query(f"select {members} from {entity}_crosswalk group by entity_id"))
