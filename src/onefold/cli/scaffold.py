"""Write the dbt models for the entities and lookups in dbt_project.yml or vars.yml."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from onefold.errors import OnefoldError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project-dir", type=Path, default=Path(), help="the folder of dbt_project.yml")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a file is stale")
    parser.add_argument("--remove", action="store_true", help="delete the whole scaffold, if nothing is declared")


def run(options: Namespace) -> None:
    from onefold.scaffold.write import apply, needed_changes

    changes = needed_changes(options.project_dir)
    stale = [*changes.write, *changes.delete]
    nothing = "the project has no onefold_entities or onefold_lookups under `vars`"
    if options.remove and changes.file_count:
        raise OnefoldError("--remove is for a project that declares nothing; delete the declaration first.")
    if not stale:
        print("The scaffold is up to date." if changes.file_count else f"There is nothing to write: {nothing}.")
    elif not changes.file_count and not options.remove:
        raise OnefoldError(
            f"There is a scaffold, but {nothing}, so nothing was changed. Put the declaration there, in "
            f"dbt_project.yml or vars.yml; or delete its {len(stale)} files with `onefold scaffold --remove`."
        )
    elif options.check:
        listed = "".join(f"\n  {path}" for path in stale[:10])
        raise OnefoldError(f"{len(stale)} scaffold files are stale or missing; run `onefold scaffold`.{listed}")
    else:
        apply(changes)
        print(f"Wrote {len(changes.write)} files and removed {len(changes.delete)}. Next: dbt build")
