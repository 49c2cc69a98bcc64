"""int_E__scored."""

from onefold.dbt import Context
from onefold.dbt.profiles import profile_cache
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.rows import Rows
from onefold.pipeline.scores import score_pairs


def build(context: Context, plan: Frame, keys: Frame, model: Frame) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, model)
    return stamps.stamped(score_pairs(planned, keys, model, context.say, profile_cache(build)), planned, build)
