"""int_E__current_model."""

from onefold.dbt import Context
from onefold.dbt.profiles import profile_cache
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.model import choose_model
from onefold.pipeline.rows import Rows


def build(
    context: Context, plan: Frame, keys: Frame, models: Frame, overrides: Frame | None, retrain: bool | None
) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys)
    options = {"retrain": bool(retrain), "is_sample": stamps.is_partial(build)}
    model = choose_model(planned, keys, models, overrides, context.say, cache=profile_cache(build), **options)
    return stamps.stamped(model, planned, build)
