"""The `onefold` command: a module for each subcommand. Each imports its work late, so that `--help` is quick."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence

from onefold import __version__
from onefold.cli import diff, explain, init, match, report, scaffold, schema, serve, show, vendor
from onefold.errors import OnefoldError

COMMANDS = [init, scaffold, report, serve, show, explain, match, diff, schema, vendor]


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
    for word in sys.argv[1:] if arguments is None else arguments:
        # Python passes undecodable bytes on as surrogates, which no engine accepts.
        if re.search("[\\ud800-\\udfff]", word):
            return _fail(f"{word!r} is not valid text; check the encoding of the terminal or of the file's name.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Headers and values may have characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
        sys.stdout.flush()
    except OnefoldError as error:
        return _fail(str(error))
    except BrokenPipeError:
        # A reader such as `head` has had enough. Python flushes once more as it exits, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        if error.filename is None:
            raise
        return _fail(f"{error.filename} cannot be used: {error.strerror}.")
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"onefold: {message}", file=sys.stderr)
    return 1
