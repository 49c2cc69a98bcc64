"""An entity's keys as a `Population`, which is all that learning and scoring ask of the records."""

from dataclasses import dataclass

from onefold.engines import Frame
from onefold.numbering import in_key_order
from onefold.pipeline.inputs import KEY_COLUMNS, match_columns
from onefold.pipeline.partitions import partitions_for
from onefold.pipeline.population.partitioned import Partitioned
from onefold.pipeline.rows import selected
from onefold.plan.schema import Plan
from onefold.scoring import Population, Whole


@dataclass
class ProfileCache:
    """Saves the model, scores and clusters stages from each profiling the same keys table.

    The caller makes one for one keys table and passes it to each. It changes no result, and may be left out.
    """

    population: Whole | None = None

    def clear(self) -> None:
        self.population = None


def population_of(keys: Frame, plan: Plan, cache: ProfileCache | None = None) -> Population:
    if cache and cache.population:
        return cache.population
    columns = KEY_COLUMNS + match_columns(keys, plan)
    if not partitions_for(keys.engine, keys.count()).is_single:
        # Not cached: its scratch tables last only as long as the engine.
        return Partitioned(selected(keys, columns), plan.entity)
    whole = Whole(lambda: in_key_order(keys.read(columns)), plan.entity)
    if cache:
        cache.population = whole
    return whole
