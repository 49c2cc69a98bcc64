"""int_E__scored."""

import pyarrow as pa

from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import match_columns, read_keys, read_plan
from onefold.nodes.models import model_in_use
from onefold.scoring import score_pairs

NO_PAIRS = pa.schema({"left_key": pa.int64(), "right_key": pa.int64(), "score": pa.float64()}).empty_table()


def build(context: Context, plan: Frame, keys: Frame, models: Frame) -> pa.Table:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys)
    if not planned.entity.scoring:
        return stamps.stamped(NO_PAIRS, planned, build)
    table = read_keys(keys, match_columns(keys, planned))
    context.say(f"scoring {len(table):,} records")
    pairs = score_pairs(table, planned.entity, model_in_use(models, table, planned.entity))
    return stamps.stamped(pairs, planned, build)
