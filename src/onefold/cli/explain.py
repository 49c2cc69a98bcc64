"""Say why two records are in one entity, or why they are apart."""

from argparse import ArgumentParser, Namespace

from onefold.cli import warehouse


def add_arguments(parser: ArgumentParser) -> None:
    warehouse.add_arguments(parser)
    parser.add_argument("records", nargs=2, metavar="SOURCE:ID", help="a record, such as crm:1042")


def run(options: Namespace) -> None:
    from onefold.results.explain import explain

    with warehouse.opened(options) as results:
        print("\n".join(explain(results, *options.records)))
