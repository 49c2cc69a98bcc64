"""Write the dbt models for the entities and lookups in dbt_project.yml."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from onefold.errors import OnefoldError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project-dir", type=Path, default=Path(), help="the folder of dbt_project.yml")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a file is stale")


def run(options: Namespace) -> None:
    from onefold.scaffold.write import apply, needed_changes

    changes = needed_changes(options.project_dir)
    stale = [*changes.write, *changes.delete]
    if not stale:
        nothing = "There is nothing to write: dbt_project.yml has no onefold_entities or onefold_lookups under `vars`."
        print("The scaffold is up to date." if changes.file_count else nothing)
    elif options.check:
        listed = "".join(f"\n  {path}" for path in stale[:10])
        raise OnefoldError(f"{len(stale)} scaffold files are stale or missing; run `onefold scaffold`.{listed}")
    else:
        apply(changes)
        print(f"Wrote {len(changes.write)} files and removed {len(changes.delete)}. Next: dbt build")
