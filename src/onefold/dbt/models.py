"""int_E__models."""

from onefold.dbt import Context
from onefold.dbt.profiles import profile_cache
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.model import NO_MODEL, update_model
from onefold.pipeline.rows import Rows


def build(context: Context, plan: Frame, keys: Frame, retrain: bool | None) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys)
    if stamps.is_partial(build):
        return NO_MODEL
    return update_model(planned, keys, context.stored, context.say, bool(retrain), profile_cache(build))
