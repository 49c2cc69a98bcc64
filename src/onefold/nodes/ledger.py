"""E_ledger."""

import pyarrow as pa

from onefold.engines import Frame
from onefold.ledger.rows import SCHEMA
from onefold.ledger.update import update
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import read_plan, read_side_table

RECORDS = """
    select keys.record_key, keys.source_rank, keys.record_id, clusters.cluster_key
    from keys inner join clusters on keys.record_key = clusters.record_key"""


def build(
    context: Context, plan: Frame, keys: Frame, clusters: Frame, erasures: Frame, accept_changes: bool | None
) -> pa.Table | Frame:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, clusters)
    if stamps.is_partial(build):
        context.say("the sources were read with --empty or --sample, so no id is stored")
        return SCHEMA.empty_table()
    records, requests = keys.engine.sql(RECORDS, keys=keys, clusters=clusters), read_side_table(erasures, "erasures")
    return update(context.stored, records, planned.entity, requests, build, bool(accept_changes))
