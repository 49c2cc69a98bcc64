"""Copy this version's dbt package into the project, or renew the copy after an upgrade."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project-dir", type=Path, default=Path(), help="the folder of dbt_project.yml")


def run(options: Namespace) -> None:
    from onefold import __version__
    from onefold.init.package import INSTALLED, VENDORED, vendor
    from onefold.scaffold.project_vars import read_settings

    read_settings(options.project_dir)  # Raises if the folder is not a dbt project.
    vendor(options.project_dir)
    print(f"Copied onefold {__version__} to {VENDORED}.")
    if (options.project_dir / INSTALLED).exists():
        print("Next: onefold scaffold")
    else:
        print(f"Next: list `- local: {VENDORED.as_posix()}` in packages.yml, and run `dbt deps`.")
