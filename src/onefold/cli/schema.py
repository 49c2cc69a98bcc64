"""Print a JSON Schema of dbt_project.yml's onefold vars, for editors."""

import json
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    """This command has no arguments."""


def run(options: Namespace) -> None:
    from onefold.declaration.json_schema import project_schema

    print(json.dumps(project_schema(), indent=2))
