"""int_E__scored."""

import pyarrow as pa

from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import read_plan
from onefold.nodes.models import model_in_use
from onefold.nodes.populations import population_of

NO_PAIRS = pa.schema(
    {"left_key": pa.int64(), "right_key": pa.int64(), "score": pa.float64()}
    | {"prior_bits": pa.float32(), "rival": pa.string(), "rival_bits": pa.float32()}
).empty_table()


def build(context: Context, plan: Frame, keys: Frame, models: Frame) -> pa.Table | Frame:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys)
    if not planned.entity.scoring:
        return stamps.stamped(NO_PAIRS, planned, build)
    population = population_of(keys, planned, keep=True)
    context.say(f"scoring {population.totals.record_counts.sum():,} records")
    return stamps.stamped(population.scored(model_in_use(models, population)), planned, build)
