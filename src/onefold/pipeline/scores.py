"""The scores stage: candidate pairs with their match probability and evidence."""

from onefold.engines import Frame
from onefold.pipeline import Log
from onefold.pipeline.model import parameters_of
from onefold.pipeline.population import ProfileCache, population_of
from onefold.pipeline.rows import Rows
from onefold.plan.schema import Plan


def score_pairs(plan: Plan, keys: Frame, model: Frame, log: Log, cache: ProfileCache | None = None) -> Rows:
    population = population_of(keys, plan, cache)
    log(f"scoring {population.totals.record_counts.sum():,} records")
    return population.scored(parameters_of(model.read()))
