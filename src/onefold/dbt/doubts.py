"""int_E__doubts."""

from onefold.dbt import Context
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.links import link_outcomes
from onefold.pipeline.review import rank_doubts
from onefold.pipeline.rows import Rows


def build(
    context: Context,
    plan: Frame,
    keys: Frame,
    clusters: Frame,
    scored: Frame | None,
    overrides: Frame | None,
) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, clusters, scored)
    return stamps.stamped(
        rank_doubts(planned, keys, overrides, clusters, link_outcomes(clusters), scored), planned, build
    )
