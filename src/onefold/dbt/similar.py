"""int_E__similar."""

from onefold.dbt import Context
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.rows import Rows
from onefold.pipeline.similar import link_similar


def build(context: Context, plan: Frame, keys: Frame, blocks: Frame) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, blocks)
    return stamps.stamped(link_similar(planned, keys, blocks), planned, build)
