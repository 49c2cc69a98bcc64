"""`onefold explain`: why two records are together or apart, from the tables of the last build."""

from collections.abc import Iterator

from onefold.results.explain.apart import why_apart
from onefold.results.explain.together import why_together
from onefold.results.reader import Results


def explain(results: Results, first: str, second: str) -> Iterator[str]:
    """The lines to print, for two records named as `source:id`."""
    one, other = results.record(first), results.record(second)
    if one.entity_id == other.entity_id:
        yield f"{one} and {other} are together in entity {one.entity_id}."
        yield from why_together(results, one, other)
    else:
        yield f"{one} and {other} are apart, in entities {one.entity_id} and {other.entity_id}."
        yield from why_apart(results, one, other)
