"""The source that a new record comes from. Unless it is named, that is a further source, like the average of all."""

import numpy as np

from onefold.arrays import Floats, Ints
from onefold.declaration.base import suggestion
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.keys.conventions import Conventions
from onefold.plan.schema import Plan

# No declared source can have this name.
FURTHER_SOURCE = "new record"


def with_further_source(entity: Entity) -> Entity:
    further = next(iter(entity.sources.values())).model_copy(update={"duplicate_free": False, "formerly": None})
    return entity.model_copy(update={"sources": entity.sources | {FURTHER_SOURCE: further}})


def source_rank(plan: Plan, source: str | None) -> int:
    sources = plan.entity.sources
    if source is None:
        # A duplicate-free source is never assumed: it would refuse the very entity that was asked for.
        is_plain = len(sources) == 1 and not next(iter(sources.values())).duplicate_free
        return 0 if is_plain else len(sources)
    if source not in sources:
        raise OnefoldError(f"{plan.name} has no source {source!r}. {suggestion(source, sources)}")
    return list(sources).index(source)


def with_further_conventions(conventions: Conventions, plan: Plan) -> Conventions:
    """The further source writes a field as the others do, if they agree. Otherwise it has no convention."""

    def agreed(name: str, by_source: list[str]) -> str:
        used = {by_source[source.rank] for source in plan.sources.values() if name in source.columns}
        return used.pop() if len(used) == 1 else ""

    return {name: [*own, agreed(name, own)] if own else own for name, own in conventions.items()}


def with_further_rates(rates: Floats, entity: Entity, source_sizes: Ints) -> Floats:
    """Against each source, the further one has the mean rates of all records that may match there."""
    count = rates.shape[1]
    sizes, found = source_sizes[:count] + 1, np.pad(rates, ((0, 0), (0, 1), (0, 1)), mode="edge")
    for rank, source in enumerate(entity.sources.values()):
        weights = np.where((np.arange(count) == rank) & source.duplicate_free, 0, sizes)
        # Nothing was learned about matches for a lone duplicate-free source.
        mean = np.average(rates[:, rank], axis=1, weights=weights) if weights.any() else rates[:, rank, rank]
        found[:, rank, count] = found[:, count, rank] = mean
    return found
