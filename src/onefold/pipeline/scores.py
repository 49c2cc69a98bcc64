"""The scores stage: candidate pairs with their match probability and evidence."""

import pyarrow as pa

from onefold.engines import Frame
from onefold.pipeline import Log
from onefold.pipeline.model import model_in_use
from onefold.pipeline.population import ProfileCache, population_of
from onefold.pipeline.rows import Rows
from onefold.plan.schema import Plan

NO_PAIRS = pa.schema(
    {"left_key": pa.int64(), "right_key": pa.int64(), "score": pa.float64()}
    | {"prior_bits": pa.float32(), "rival": pa.string(), "rival_bits": pa.float32()}
).empty_table()


def score_pairs(plan: Plan, keys: Frame, models: Frame, log: Log, cache: ProfileCache | None = None) -> Rows:
    if not plan.entity.scoring:
        return NO_PAIRS
    population = population_of(keys, plan, cache)
    log(f"scoring {population.totals.record_counts.sum():,} records")
    return population.scored(model_in_use(models, population))
