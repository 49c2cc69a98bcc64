"""int_E__scored."""

import pyarrow as pa

from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import read_plan
from onefold.nodes.models import model_in_use
from onefold.nodes.profiles import profile_of
from onefold.scoring import score_pairs

NO_PAIRS = pa.schema({"left_key": pa.int64(), "right_key": pa.int64(), "score": pa.float64()}).empty_table()


def build(context: Context, plan: Frame, keys: Frame, models: Frame) -> pa.Table:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys)
    if not planned.entity.scoring:
        return stamps.stamped(NO_PAIRS, planned, build)
    counted = profile_of(keys, planned, keep=True)
    context.say(f"scoring {len(counted.sources):,} records")
    pairs = score_pairs(counted, model_in_use(models, counted))
    return stamps.stamped(pairs, planned, build)
