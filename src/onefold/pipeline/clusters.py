"""The clusters stage. Records that any kind of link connects are clustered together, in one partition."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.clustering.links import OVERRIDE, SCORED
from onefold.clustering.overrides import Decisions
from onefold.clustering.score_links import Scored
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.keys.parents import PARENT_KEY
from onefold.numbering import in_key_order, in_pair_order
from onefold.passes.blocks import block_hashes
from onefold.passes.implied import crossings, warnings
from onefold.pipeline import Log
from onefold.pipeline.decisions import decisions_in
from onefold.pipeline.inputs import KEY_COLUMNS, match_columns
from onefold.pipeline.model import parameters_of
from onefold.pipeline.partitions import partitions_for
from onefold.pipeline.partitions.components import with_component
from onefold.pipeline.partitions.interface import Graph
from onefold.pipeline.population import ProfileCache, population_of
from onefold.pipeline.resolve import cluster_rows
from onefold.pipeline.rows import Rows, as_table, selected
from onefold.plan.schema import Plan
from onefold.rules.veto import vetoing_fields
from onefold.scoring import Profile, idle_in
from onefold.scoring.narrowing import as_rules_see

# About 3 GB in one task.
LARGEST_COMPONENT = 2_000_000
# The priorities that mark an edge from a record to its representative, and to its parent.
EXACT_DUPLICATE, PARENT = -2, -3
SCORE_COLUMNS = ["left_key", "right_key", "score"]
NO_LINKS = "select 0 as priority, record_key as left_key, record_key as right_key from keys limit 0"
NO_SCORES = "select record_key as left_key, record_key as right_key, cast(0 as double) as score from keys limit 0"


class _Scoring(NamedTuple):
    profile_of: Callable[[pa.Table], Profile]
    model: pa.Table


def make_clusters(
    plan: Plan,
    keys: Frame,
    overrides: Frame | None,
    log: Log,
    *,
    rule_links: Frame | None = None,
    similar: Frame | None = None,
    model: Frame | None = None,
    scored: Frame | None = None,
    cache: ProfileCache | None = None,
) -> Rows:
    """An entity with rules needs their links, and one with scoring needs `model` and `scored`. Empties the cache."""
    entity, engine, count = plan.entity, keys.engine, keys.count()
    decisions = decisions_in(overrides, keys, entity)
    if decisions.skipped:
        examples = ", ".join(decisions.skipped[:10])
        log(f"skipped the overrides that name {len(decisions.skipped)} absent records, such as {examples}")
    log(f"grouping {count:,} records")

    partitions, scoring = partitions_for(engine, count), None
    compared = selected(keys, list(dict.fromkeys(KEY_COLUMNS + _compared_columns(keys, plan, decisions))))
    if entity.scoring:
        assert model and scored
        compared, scoring = _prepare_scoring(plan, keys, compared, model, cache)
    given = [frame for frame in (rule_links, similar) if frame and plan.combinations]
    links = partitions.stored(_stacked_links(given)) if given else engine.sql(NO_LINKS, keys=keys)
    pairs = selected(scored, SCORE_COLUMNS) if scored and scoring else engine.sql(NO_SCORES, keys=keys)
    tables = partitions.by_component(
        partial(_graph, plan, decisions, compared, links, pairs),
        keys=(compared, "record_key"),
        links=(links, "left_key"),
        scored=(pairs, "left_key"),
    )
    if entity.passes and len(entity.passes.blocks) > 1:
        crossed = partitions.run(lambda keys: crossings(in_key_order(keys), entity), keys=tables["keys"])
        for warning in warnings(as_table(partitions.distinct(crossed)), entity):
            log(warning)
    return partitions.run_labelled(partial(_cluster, plan, decisions, scoring), **tables)


def _compared_columns(keys: Frame, plan: Plan, decisions: Decisions) -> list[str]:
    if plan.entity.passes:
        return match_columns(keys, plan)
    unique = [name for name, field in plan.entity.fields.items() if field.unique]
    # Where a decision splits what a rule joined, all fields say which side a record takes.
    to_split = match_columns(keys, plan) if plan.combinations and decisions.different.size else []
    return unique + vetoing_fields(plan.entity) + ([PARENT_KEY] if plan.entity.parent else []) + to_split


def _prepare_scoring(
    plan: Plan, keys: Frame, compared: Frame, stored_model: Frame, cache: ProfileCache | None
) -> tuple[Frame, _Scoring]:
    """Only the profile outlives this call: the rest of the population takes much memory."""
    population = population_of(keys, plan, cache)
    if cache:
        cache.clear()
    model = parameters_of(stored_model.read())
    compared, profile_of = population.without(idle_in(model)).for_clustering(compared)
    return compared, _Scoring(profile_of, model)


def _stacked_links(frames: list[Frame]) -> Frame:
    """A row without `right_key` is no link: it marks a record that too many others resemble."""
    named = {f"links_{number}": frame for number, frame in enumerate(frames)}
    selects = (f"select priority, left_key, right_key from {name} where right_key is not null" for name in named)
    return frames[0].engine.sql(" union all ".join(selects), **named)


def _cluster(
    plan: Plan, decisions: Decisions, scoring: _Scoring | None, keys: pa.Table, links: pa.Table, scored: pa.Table
) -> pa.Table:
    keys = in_key_order(keys)
    scores = Scored(scoring.profile_of(keys), scoring.model, in_pair_order(scored)) if scoring else None
    return cluster_rows(plan, decisions, as_rules_see(keys), links, scores)


def _graph(plan: Plan, decisions: Decisions, keys: Frame, links: Frame, scored: Frame) -> Graph:
    """An edge for everything that could join two records or keep them apart, with the priority of its cause."""
    decided = np.hstack([decisions.same, decisions.different])
    tables = {"keys": keys, "links": links, "scored": scored, "decided": pa.table(list(decided), ["one", "other"])}
    sql = f"""
        select left_key as one, right_key as other, priority from links
        union all select left_key, right_key, {SCORED} from scored
        union all select one, other, {OVERRIDE} from decided
        union all select record_key, representative_key, {EXACT_DUPLICATE} from keys where represented_count = 0"""
    if plan.entity.parent:
        sql += f" union all select record_key, {PARENT_KEY}, {PARENT} from keys where {PARENT_KEY} is not null"
    if plan.entity.passes:
        tables["blocks"] = keys.engine.mapped(partial(_block_edges, plan.entity), keys)
        sql += f" union all select one, other, {SCORED} from blocks"
    edges = keys.engine.sql(sql, **tables)
    return Graph(edges, partial(_refuse_oversized, plan, edges))


def _block_edges(entity: Entity, keys: pa.Table) -> pa.Table:
    """From each record to each of its blocks, which is a node with a negative number."""
    assert entity.passes
    found = []
    for fields in entity.passes.blocks:
        rows, hashes = block_hashes(keys, fields, entity.passes.blank_blocks)
        found.append(pa.table({"one": keys["record_key"].take(rows), "other": ~(hashes >> 1).view(np.int64)}))
    return pa.concat_tables(found)


def _refuse_oversized(plan: Plan, edges: Frame, labels: Frame) -> None:
    limit = max(LARGEST_COMPONENT, edges.engine.partition_records)
    sql = f"select label, count(*) as n from frame where node >= 0 group by label having count(*) > {limit}"
    for label, size in zip(*labels.query(f"{sql} order by n desc limit 1").to_pydict().values(), strict=True):
        sql = f"select priority from frame where _component = {label} group by priority order by count(*) desc limit 1"
        priority = with_component(edges, "one", labels).query(sql)[0][0].as_py()
        causes = {
            EXACT_DUPLICATE: "have identical match keys. Leave such records out with `where`",
            PARENT: f"are in one hierarchy. Make {plan.entity.parent} null where it names a catch-all parent",
            OVERRIDE: "are named in overrides. Remove the overrides that connect them",
            SCORED: "share a block of the passes. Add a field to the keys under `blocks`"
            if plan.entity.passes
            else "are connected by scored pairs. Declare more fields that tell them apart, or match by rules",
        }
        for combination in plan.combinations:
            causes[combination.priority] = f"are linked by the rule {combination.rule}. Tighten it, or its `max_shared`"
        raise OnefoldError(
            f"{size:,} records of {plan.name} are connected, and one task takes at most {limit:,}. "
            f"Most of them {causes[priority]}."
        )
