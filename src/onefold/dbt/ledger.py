"""E_ledger."""

from onefold.dbt import Context
from onefold.engines import Frame
from onefold.ledger.rows import SCHEMA
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan, read_side_table
from onefold.pipeline.ledger import clustered_records, update_ledger
from onefold.pipeline.rows import Rows


def build(
    context: Context, plan: Frame, keys: Frame, clusters: Frame, erasures: Frame | None, accept_changes: bool | None
) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, clusters)
    if stamps.is_partial(build):
        context.say("the sources were read with --empty or --sample, so no id is stored")
        return SCHEMA.empty_table()
    records, requests = clustered_records(keys, clusters), read_side_table(erasures, "erasures")
    return update_ledger(context.stored, records, planned.entity, requests, build, bool(accept_changes))
