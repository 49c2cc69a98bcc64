"""int_E__doubts."""

from onefold.dbt import Context
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.review import rank_doubts
from onefold.pipeline.rows import Rows, selected


def build(
    context: Context, plan: Frame, keys: Frame, clusters: Frame, scored: Frame | None, overrides: Frame | None
) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, clusters, scored)
    records = selected(clusters, clusters.columns, "record_key is not null")
    links = selected(clusters, clusters.columns, "record_key is null")
    return stamps.stamped(rank_doubts(planned, keys, overrides, records, links, scored), planned, build)
