"""Find the entities that a new record would join, without storing it."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

from onefold.cli import warehouse
from onefold.errors import OnefoldError

if TYPE_CHECKING:
    from onefold.results.match import Answer, Match

MEMBERS_SHOWN = 10


def add_arguments(parser: ArgumentParser) -> None:
    warehouse.add_arguments(parser)
    parser.add_argument("values", nargs="+", metavar="FIELD=VALUE", help="a value as typed; a field may be repeated")
    parser.add_argument("--source", help="the source that the record comes from; by default none in particular")
    parser.add_argument("--json", action="store_true", help="print the matches as a JSON list")


def run(options: Namespace) -> None:
    values = _values(options.values)

    from onefold.results.match import Matcher

    with warehouse.opened(options) as results:
        answer = Matcher(results).answer(values, options.source)
    if options.json:
        print(json.dumps([asdict(match) for match in answer.matches], indent=2))
        for sentence in answer.ignored:
            print(f"onefold: {sentence}", file=sys.stderr)
    else:
        print("\n".join(_lines(answer)))


def _values(words: list[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not name or not equals:
            raise OnefoldError(
                f"{word!r} names no field. Write each value as field=value, in quotes if it has spaces: "
                'name="Maple Roasters".'
            )
        values.setdefault(name, []).append(value)
    return values


def _lines(answer: Answer) -> Iterator[str]:
    if not answer.matches:
        yield "The record would join no entity."
    elif len(answer.matches) > 1:
        yield f"The record would join {len(answer.matches)} entities into one."
    for match in answer.matches:
        yield f"The record would join entity {match.entity_id}."
        yield from _link(match)
    for match in answer.refused:
        from onefold.results.glossary import REFUSALS

        because = match.refused_because or ""
        yield f"Its link to entity {match.entity_id} would be refused ({because}): {REFUSALS[because]}."
        yield from _link(match)
    yield from answer.ignored


def _link(match: Match) -> Iterator[str]:
    more = f" and {match.record_count - MEMBERS_SHOWN:,} more" if match.record_count > MEMBERS_SHOWN else ""
    yield f"  It holds {', '.join(match.members[:MEMBERS_SHOWN])}{more}."
    how = {"score": f"score {match.score:.3f}", "pass": f"the passes {match.score:.3f}"}
    yield f"  the record = {match.linked_to} by {how.get(match.reason, f'rule {match.reason}')}"
    yield from (f"    {line}" for line in match.evidence)
