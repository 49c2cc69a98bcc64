"""The review stage: doubtful pairs are found in the partitions that were clustered, and ranked over all of them."""

from functools import partial

from onefold.engines import Frame
from onefold.keys.parents import PARENT_KEY
from onefold.pipeline.decisions import decisions_in
from onefold.pipeline.partitions import PARTITION_KEY, partitions_of
from onefold.pipeline.rows import Rows, selected, without_columns
from onefold.plan.schema import Plan
from onefold.review.bridges import LARGE_ENTITY, LINKS_PER_ENTITY, MOST_SEARCHED, within_budget
from onefold.review.doubts import LINK_COLUMNS, PAIR_COLUMNS, RANKING, RECORD_COLUMNS, doubts

LARGEST_ENTITIES = f"""
    select cluster_key, count(*) as link_count
    from frame
    where group_size >= {LARGE_ENTITY} and refused_because is null
    group by cluster_key
    having count(*) <= {LINKS_PER_ENTITY}
    order by max(group_size) desc, cluster_key asc
    limit {MOST_SEARCHED}"""


def rank_doubts(
    plan: Plan, keys: Frame, overrides: Frame | None, records: Frame, links: Frame, scored: Frame | None = None
) -> Rows:
    """`records` is the result of the clusters stage. `links` has a row for each of their links."""
    partitions, largest = partitions_of(records), links.query(LARGEST_ENTITIES)
    searched = within_budget(*(column.to_numpy() for column in largest.columns))
    label = [name for name in records.columns if name == PARTITION_KEY]
    members = partitions.by_label(selected(records, RECORD_COLUMNS + label))
    pairs = selected(scored, PAIR_COLUMNS) if scored else selected(links, PAIR_COLUMNS, "false")
    families = {}
    if plan.entity.parent:
        children = selected(keys, ["record_key", PARENT_KEY], f"{PARENT_KEY} is not null")
        families["children"] = partitions.following(children, "record_key", members)
    found = partitions.run(
        partial(doubts, decisions_in(overrides, keys, plan.entity), searched, plan.entity),
        records=members,
        links=partitions.following(selected(links, LINK_COLUMNS), "left_key", members),
        scored=partitions.following(pairs, "left_key", members),
        **families,
    )
    order = ", ".join(f"{name} {direction.removesuffix('ending')}" for name, direction in RANKING)
    return without_columns(partitions.numbered(found, order, "review_rank", start=1), "worth")
