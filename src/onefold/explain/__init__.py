"""`onefold explain`: why two records are together or apart, from the tables of the last build."""

from collections.abc import Callable, Iterator

from onefold.engines import Frame
from onefold.explain.apart import why_apart
from onefold.explain.built import Built
from onefold.explain.together import why_together


def explain(model: Callable[[str], Frame], entity: str, first: str, second: str) -> Iterator[str]:
    built = Built(model, entity)
    one, other = built.named(first), built.named(second)
    if one.entity_id == other.entity_id:
        yield f"{one} and {other} are together in entity {one.entity_id}."
        yield from why_together(built, one, other)
    else:
        yield f"{one} and {other} are apart, in entities {one.entity_id} and {other.entity_id}."
        yield from why_apart(built, one, other)
