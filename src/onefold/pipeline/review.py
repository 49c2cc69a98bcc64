"""The review stage: doubtful pairs are found in the partitions that were clustered, and ranked over all of them."""

from functools import partial

from onefold.clustering.overrides import Decisions
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.keys.parents import PARENT_KEY
from onefold.pipeline.decisions import decisions_in
from onefold.pipeline.partitions import PARTITION_KEY, partitions_of
from onefold.pipeline.rows import Rows, selected, without_columns
from onefold.plan.schema import Plan
from onefold.review.apart import PAIR_COLUMNS
from onefold.review.bridges import LARGE_ENTITY, LINKS_PER_ENTITY, MOST_SEARCHED, within_budget
from onefold.review.doubts import LINK_COLUMNS, RANKING, RECORD_COLUMNS, doubts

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
    children = selected(keys, ["record_key", PARENT_KEY], f"{PARENT_KEY} is not null") if plan.entity.parent else None
    return ranked(plan.entity, decisions_in(overrides, keys, plan.entity), records, links, scored, children)


def ranked(
    entity: Entity,
    decisions: Decisions,
    records: Frame,
    links: Frame,
    scored: Frame | None,
    children: Frame | None = None,
) -> Rows:
    partitions, largest = partitions_of(records), links.query(LARGEST_ENTITIES)
    searched = within_budget(*(column.to_numpy() for column in largest.columns))
    label = [name for name in records.columns if name == PARTITION_KEY]
    members = partitions.by_label(selected(records, RECORD_COLUMNS + label))
    pairs = selected(scored, PAIR_COLUMNS) if scored else selected(links, PAIR_COLUMNS, "false")
    families = {"children": partitions.following(children, "record_key", members)} if children else {}
    found = partitions.run(
        partial(doubts, decisions, searched, entity),
        records=members,
        links=partitions.following(selected(links, LINK_COLUMNS), "left_key", members),
        scored=partitions.following(pairs, "left_key", members),
        **families,
    )
    if scored:
        found = _with_lessons(found, scored)
    order = ", ".join(f"{name} {direction.removesuffix('ending')}" for name, direction in RANKING)
    return without_columns(partitions.numbered(found, order, "review_rank", start=1), "doubt", "worth")


def _with_lessons(found: Rows, scored: Frame) -> Frame:
    """Adds to each pair's worth what it would teach about the other doubtful pairs that have its levels.

    That rises with their number and with its uncertainty. It falls with each one ahead of it, so the queue is varied.
    """
    levels = [f"scored.{scored.quote(name)}" for name in scored.columns if name.endswith("_evidence")]
    alike = ", ".join([*levels, "found.why in ('weak_link', 'bridge')"])
    window = f"partition by {alike} order by found.worth desc, found.left_key asc, found.right_key asc"
    sql = f"""
        select found.left_key, found.right_key, why, score, doubt, worth + coalesce(lessons.lesson, 0) as worth
        from found
        left join (
            select
                found.left_key,
                found.right_key,
                least(found.doubt, 1 - found.doubt)
                * sqrt(count(*) over ({window} rows between unbounded preceding and unbounded following))
                / (2 * row_number() over ({window})) as lesson
            from scored
            inner join found
                on scored.left_key = found.left_key and scored.right_key = found.right_key
                and scored.score = found.score
        ) as lessons on found.left_key = lessons.left_key and found.right_key = lessons.right_key"""
    return scored.engine.sql(sql, found=found, scored=scored)
