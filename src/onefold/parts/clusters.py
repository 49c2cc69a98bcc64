"""Clustering: all records that any kind of link connects meet in one part."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.clustering.links import OVERRIDE, SCORED
from onefold.clustering.overrides import Decisions
from onefold.clustering.resolve import Scored
from onefold.clustering.rows import cluster_rows
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.numbering import in_key_order
from onefold.parts.components import by_component, labelled, with_component
from onefold.passes.blocks import block_hashes
from onefold.plan.schema import Plan
from onefold.scoring.narrowing import as_rules_see
from onefold.scoring.profile import profile
from onefold.scoring.totals import Totals

# About 3 GB in one task.
LARGEST_COMPONENT = 2_000_000
TWINS = -2


def connected(plan: Plan, decisions: Decisions, keys: Frame, links: Frame, scored: Frame) -> dict[str, Frame]:
    """The same three tables, in parts that no link leaves."""
    engine = keys.engine
    decided = np.hstack([decisions.same, decisions.different])
    tables = {"keys": keys, "links": links, "scored": scored, "decided": pa.table(list(decided), ["one", "other"])}
    sql = f"""
        select left_key as one, right_key as other, priority from links
        union all select left_key, right_key, {SCORED} from scored
        union all select one, other, {OVERRIDE} from decided
        union all select record_key, representative_key, {TWINS} from keys where represented_count = 0"""
    if plan.entity.passes:
        tables["blocks"] = engine.mapped(partial(_block_edges, plan.entity), keys)
        sql += f" union all select one, other, {SCORED} from blocks"
    edges = engine.sql(sql, **tables)
    labels = labelled(edges)
    _refuse_oversized(plan, edges, labels)
    count = keys.count()
    nodes = {"keys": (keys, "record_key"), "links": (links, "left_key"), "scored": (scored, "left_key")}
    return {name: by_component(*node, labels, count) for name, node in nodes.items()}


def cluster_part(
    plan: Plan,
    decisions: Decisions,
    scoring: tuple[Totals, pa.Table] | None,
    keys: pa.Table,
    links: pa.Table,
    scored: pa.Table,
) -> pa.Table:
    """`part_key` lets the review find the same parts again."""
    keys = in_key_order(keys)

    def read_scores() -> Scored:
        assert scoring
        pairs = scored.sort_by([("left_key", "ascending"), ("right_key", "ascending")])
        return Scored(profile(keys, scoring[0].entity, scoring[0]), scoring[1], pairs)

    rows = cluster_rows(plan, decisions, as_rules_see(keys), links, read_scores if scoring else None)
    return rows.append_column("part_key", pa.repeat(pc.min(keys["record_key"]), len(rows)))


def _block_edges(entity: Entity, keys: pa.Table) -> pa.Table:
    """From each record to each of its blocks, which is a node with a negative number."""
    assert entity.passes
    found = []
    for fields in entity.passes.blocks:
        rows, hashes = block_hashes(keys, fields, entity.passes.blank_blocks)
        found.append(pa.table({"one": keys["record_key"].take(rows), "other": ~(hashes >> 1).view(np.int64)}))
    return pa.concat_tables(found)


def _refuse_oversized(plan: Plan, edges: Frame, labels: Frame) -> None:
    limit = max(LARGEST_COMPONENT, edges.engine.part_records)
    sql = f"select label, count(*) as n from frame where node >= 0 group by label having count(*) > {limit}"
    for label, size in zip(*labels.query(f"{sql} order by n desc limit 1").to_pydict().values(), strict=True):
        sql = f"select priority from frame where _component = {label} group by priority order by count(*) desc limit 1"
        priority = with_component(edges, "one", labels).query(sql)[0][0].as_py()
        causes = {
            TWINS: "have identical match keys. Leave such records out with `where`",
            OVERRIDE: "are named in overrides. Remove those that chain them",
            SCORED: "share a block of the passes. Add a field to the keys under `blocks`"
            if plan.entity.passes
            else "are near each other in score. Declare more fields that tell them apart, or match by rules",
        }
        for combination in plan.combinations:
            causes[combination.priority] = f"are linked by the rule {combination.rule}. Tighten it, or its `max_shared`"
        raise OnefoldError(
            f"{size:,} records of {plan.name} hang together, and one task takes at most {limit:,}. "
            f"Most of them {causes[priority]}."
        )
