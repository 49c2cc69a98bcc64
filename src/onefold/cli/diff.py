"""Show what a build would merge, split and change now. It stores nothing."""

from argparse import ArgumentParser, Namespace

from onefold.cli import warehouse
from onefold.errors import OnefoldError


def add_arguments(parser: ArgumentParser) -> None:
    warehouse.add_arguments(parser)
    parser.add_argument("--vars", help="dbt vars for the preview, as YAML")
    parser.add_argument("--examples", type=int, default=5, metavar="N", help="how many of each kind to show; 5")


def run(options: Namespace) -> None:
    if options.examples < 0:
        raise OnefoldError(f"--examples is {options.examples}; give 0 or more.")
    from onefold.cli.preview import previewed
    from onefold.results.diff import describe

    with previewed(options) as (results, published, stops):
        print("\n".join(describe(results, published, stops, options.examples)))
