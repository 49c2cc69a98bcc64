"""Show one entity: its golden record, members, links and history."""

from argparse import ArgumentParser, Namespace

from onefold.cli import warehouse

MEMBERS_SHOWN = 50


def add_arguments(parser: ArgumentParser) -> None:
    warehouse.add_arguments(parser)
    parser.add_argument("id", metavar="ID", help="an entity id, live or retired, or a record such as crm:1042")
    parser.add_argument("--json", action="store_true", help="print one JSON object, with every member")


def run(options: Namespace) -> None:
    import json

    from onefold.results.entity import find_entity, view_entity
    from onefold.results.show import as_json, as_lines

    with warehouse.opened(options) as results:
        view = view_entity(results, find_entity(results, options.id), slice(None if options.json else MEMBERS_SHOWN))
    print(json.dumps(as_json(view), indent=2) if options.json else "\n".join(as_lines(view)))
