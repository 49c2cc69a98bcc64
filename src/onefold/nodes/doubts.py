"""int_E__doubts."""

from functools import partial

import numpy as np
import pyarrow as pa

from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.decisions import decisions_in
from onefold.nodes.inputs import read_plan
from onefold.parts import selected
from onefold.review.bridges import LARGE_ENTITY, LINKS_PER_ENTITY, MOST_SEARCHED, within_budget
from onefold.review.doubts import RANKING, doubts

LARGEST_ENTITIES = f"""
    select records.cluster_key, count(*) as link_count
    from frame as records
    inner join frame as links on records.record_key = links.left_key
    where records.group_size >= {LARGE_ENTITY} and links.refused_because is null
    group by records.cluster_key
    having count(*) <= {LINKS_PER_ENTITY}
    order by max(records.group_size) desc, records.cluster_key
    limit {MOST_SEARCHED}"""
PAIR_COLUMNS = ["left_key", "right_key", "score"]


def build(
    context: Context, plan: Frame, keys: Frame, clusters: Frame, scored: Frame, overrides: Frame
) -> pa.Table | Frame:
    planned, engine = read_plan(plan), keys.engine
    entity = planned.entity
    build = stamps.common_build(planned, keys, clusters, scored)
    searched = within_budget(*(column.to_numpy() for column in clusters.query(LARGEST_ENTITIES).columns))
    confident = entity.passes.confident if entity.passes else None
    find = partial(doubts, decisions_in(overrides, keys, entity), searched, confident)
    records, links = ["record_key", "cluster_key"], [*PAIR_COLUMNS, "priority", "refused_because"]
    if "part_key" not in clusters.columns:
        tables = clusters.read(records, "record_key is not null"), clusters.read(links, "record_key is null")
        found = find(*tables, scored.read(PAIR_COLUMNS))
        ranked = found.drop_columns("worth").append_column("review_rank", [np.arange(1, len(found) + 1)])
        return stamps.stamped(ranked, planned, build)

    clusters = engine.sql("select *, part_key as _part from clusters", clusters=clusters)
    sql = """
        select scored.left_key, scored.right_key, scored.score, clusters._part
        from scored inner join clusters on scored.left_key = clusters.record_key"""
    parts = engine.per_part(
        find,
        records=selected(clusters, [*records, "_part"], "record_key is not null"),
        links=selected(clusters, [*links, "_part"], "record_key is null"),
        scored=engine.sql(sql, scored=scored, clusters=clusters),
    )
    order = ", ".join(f"{name} {direction.removesuffix('ending')}" for name, direction in RANKING)
    sql = "select left_key, right_key, why, score, place + 1 as review_rank from found"
    return stamps.stamped(engine.sql(sql, found=engine.numbered(parts, order, "place")), planned, build)
