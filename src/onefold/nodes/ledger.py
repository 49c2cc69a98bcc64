"""E_ledger."""

import pyarrow as pa

from onefold.engines import Frame
from onefold.ledger.rows import SCHEMA
from onefold.ledger.update import ASSIGNMENT_COLUMNS, Stored, update
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import in_key_order, read_plan, read_side_table


def build(
    context: Context, plan: Frame, keys: Frame, clusters: Frame, erasures: Frame, accept_changes: bool | None
) -> pa.Table:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, clusters)
    if stamps.is_partial(build):
        context.say("the sources were read with --empty or --sample, so no id is stored")
        return SCHEMA.empty_table()
    records = in_key_order(keys.read(["record_key", "source_rank", "record_id"]))
    clustered = in_key_order(clusters.read(["record_key", "cluster_key"], where="record_key is not null"))
    stored = Stored()
    if context.stored:
        assignments = context.stored.read(ASSIGNMENT_COLUMNS, where="kind = 'assignment'")
        stored = Stored(assignments, context.stored.read(where="kind <> 'assignment'"))
    records = records.append_column("cluster_key", clustered["cluster_key"])
    return update(stored, records, planned.entity, read_side_table(erasures, "erasures"), build, bool(accept_changes))
