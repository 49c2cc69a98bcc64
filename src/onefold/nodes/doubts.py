"""int_E__doubts."""

import numpy as np
import pyarrow as pa

from onefold.clustering.overrides import Decisions, read_decisions
from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import in_key_order, read_keys, read_plan, read_side_table
from onefold.review.doubts import doubts


def build(context: Context, plan: Frame, keys: Frame, clusters: Frame, scored: Frame, overrides: Frame) -> pa.Table:
    planned = read_plan(plan)
    entity = planned.entity
    build = stamps.common_build(planned, keys, clusters, scored)
    decided = read_side_table(overrides, "overrides")
    decisions = read_decisions(decided, read_keys(keys, ["record_id"]), entity) if len(decided) else Decisions()
    records = in_key_order(clusters.read(["record_key", "cluster_key"], where="record_key is not null"))
    pair_columns = ["left_key", "right_key", "score"]
    found = doubts(
        records["cluster_key"].to_numpy(),
        clusters.read([*pair_columns, "priority", "refused_because"], where="record_key is null"),
        scored.read(pair_columns),
        decisions.different,
        entity.passes.confident if entity.passes else None,
    )
    ranked = found.drop_columns("worth").append_column("review_rank", pa.array(np.arange(1, len(found) + 1)))
    return stamps.stamped(ranked, planned, build)
