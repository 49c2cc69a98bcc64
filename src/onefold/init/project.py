"""The files of a new dbt project."""

import json
from pathlib import Path

from onefold.declaration.json_schema import project_schema
from onefold.errors import OnefoldError
from onefold.init.draft import Draft
from onefold.init.file_models import file_models
from onefold.init.package import INSTALLED, VENDORED, package_files, write_files
from onefold.init.wording import declaration
from onefold.plan.columns import SIDE_TABLES
from onefold.scaffold.write import apply, needed_changes

DATABASE = Path("warehouse.duckdb")
SCHEMA_FILE = Path("onefold.schema.json")


def refuse_project(folder: Path) -> None:
    if (folder / "dbt_project.yml").exists():
        raise OnefoldError(
            "This folder is a dbt project already, and init overwrites nothing. Run it in a new folder, "
            "or with --dry-run to print a declaration that you can copy."
        )


def write_project(folder: Path, draft: Draft) -> None:
    # The copy in dbt_packages/ lets `dbt build` work at once. `dbt deps` restores it from the copy in vendor/.
    files = _own_files(draft) | {
        place / path: text for place in (VENDORED, INSTALLED) for path, text in package_files().items()
    }
    for path in [*files, DATABASE, Path("models", "onefold")]:
        blocked = [step for step in path.parents if (folder / step).is_file()]
        if blocked or (folder / path).exists() or (folder / path).is_symlink():
            raise OnefoldError(
                f"{[*blocked, path][0]} is in the way, and init overwrites nothing; move it, or use a new folder."
            )
    if not (folder / ".gitignore").exists():
        files[Path(".gitignore")] = f".user.yml\ndbt_packages/\nlogs/\ntarget/\n{DATABASE}*\n*report.html\n"
    write_files(folder, files)
    apply(needed_changes(folder))


def _own_files(draft: Draft) -> dict[Path, str]:
    name, columns = f"{draft.entity}_project", SIDE_TABLES["overrides"]
    files = {
        Path("dbt_project.yml"): f"""\
# yaml-language-server: $schema={SCHEMA_FILE}
name: {name}
profile: {name}
flags:
  send_anonymous_usage_stats: false

{declaration(draft)}""",
        Path("profiles.yml"): f"""\
{name}:
  target: local
  outputs:
    local:
      type: duckdb
      path: {DATABASE}  # Holds the lasting ids, so back it up.
      threads: 4
""",
        Path("packages.yml"): f"""\
packages:
  - local: {VENDORED.as_posix()}  # After upgrading dbt-onefold, renew this copy with `onefold vendor`.
""",
        Path("seeds", f"{draft.overrides}.csv"): ",".join(columns) + "\n",
        Path("seeds", f"_{draft.overrides}.yml"): f"""\
seeds:
  - name: {draft.overrides}
    description: Pairs of records that are the `same` or `different`, whatever the matching finds.
    config:
      # As text, so that ids keep their leading zeros.
      column_types: {{{", ".join(f"{column}: varchar" for column in columns)}}}
      full_refresh: true  # So that you can add a column, such as a comment.
      fast: false  # So that a row may end before such a column.
""",
        SCHEMA_FILE: json.dumps(project_schema(), indent=2) + "\n",
    }
    for survey in draft.surveys:
        files |= file_models(survey.source, survey.file, draft.record_ids[survey.source])
    return files
