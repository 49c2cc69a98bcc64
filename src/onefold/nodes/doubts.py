"""int_E__doubts."""

from functools import partial

import numpy as np
import pyarrow as pa

from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.decisions import decisions_in
from onefold.nodes.inputs import read_plan
from onefold.review.bridges import LARGE_ENTITY, LINKS_PER_ENTITY, MOST_SEARCHED, within_budget
from onefold.review.doubts import LINK_COLUMNS, PAIR_COLUMNS, RECORD_COLUMNS, doubts

LARGEST_ENTITIES = f"""
    select records.cluster_key, count(*) as link_count
    from frame as records
    inner join frame as links on records.record_key = links.left_key
    where records.group_size >= {LARGE_ENTITY} and links.refused_because is null
    group by records.cluster_key
    having count(*) <= {LINKS_PER_ENTITY}
    order by max(records.group_size) desc, records.cluster_key
    limit {MOST_SEARCHED}"""


def build(
    context: Context, plan: Frame, keys: Frame, clusters: Frame, scored: Frame, overrides: Frame
) -> pa.Table | Frame:
    planned = read_plan(plan)
    entity = planned.entity
    build = stamps.common_build(planned, keys, clusters, scored)
    searched = within_budget(*(column.to_numpy() for column in clusters.query(LARGEST_ENTITIES).columns))
    find = partial(doubts, decisions_in(overrides, keys, entity), searched, entity)
    if "part_key" in clusters.columns:
        from onefold.parts.doubts import doubts_in_parts

        return stamps.stamped(doubts_in_parts(find, clusters, scored), planned, build)
    records = clusters.read(RECORD_COLUMNS, "record_key is not null")
    found = find(records, clusters.read(LINK_COLUMNS, "record_key is null"), scored.read(PAIR_COLUMNS))
    ranked = found.drop_columns("worth").append_column("review_rank", [np.arange(1, len(found) + 1)])
    return stamps.stamped(ranked, planned, build)
