"""The `onefold` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from onefold import __version__
from onefold.commands import explain, init, report, scaffold, schema, vendor
from onefold.errors import OnefoldError

COMMANDS = [init, scaffold, report, explain, schema, vendor]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="onefold", description="Entity resolution inside `dbt build`.")
    parser.add_argument("--version", action="version", version=f"onefold {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        name = command.__name__.rpartition(".")[2]
        subparser = subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        subparser.set_defaults(run=command.run)
        command.add_arguments(subparser)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Headers and values come in any script, and the terminal may not.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
    except OnefoldError as error:
        print(f"onefold: {error}", file=sys.stderr)
        return 1
    return 0
