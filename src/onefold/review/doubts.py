"""The pairs on which a person's decision is worth most."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats, Ints
from onefold.clustering.links import OVERRIDE, SCORED
from onefold.clustering.overrides import Decisions
from onefold.declaration.entity import Entity
from onefold.keys.parents import parent_places
from onefold.numbering import ENDS, Numbering, in_key_order
from onefold.review.apart import PAIR_COLUMNS, columns_of, doubts_between, first_of_each
from onefold.review.bridges import weak_bridges
from onefold.review.weak_links import weakest_needed

SCHEMA = pa.schema(
    dict.fromkeys(ENDS, pa.int64()) | {"why": pa.string()} | dict.fromkeys(("score", "doubt", "worth"), pa.float64())
)
RECORD_COLUMNS = ["record_key", "cluster_key"]
LINK_COLUMNS = [*PAIR_COLUMNS, "priority", "refused_because"]
RANKING = [("worth", "descending"), ("left_key", "ascending"), ("right_key", "ascending")]


def doubts(
    decisions: Decisions,
    searched: Ints,
    entity: Entity,
    records: pa.Table,
    links: pa.Table,
    scored: pa.Table,
    children: pa.Table | None = None,
) -> pa.Table:
    """Pairs with the reason to look at them, most useful first.

    `searched` are the entities to search for bridges. `records` hold both ends of every pair. With `parent`,
    `children` are the records that have one, with its key.
    """
    records = in_key_order(records)
    numbering = Numbering(records)
    cluster_key = numbering.places(records["cluster_key"].to_numpy())
    searched = numbering.places(searched[numbering.holds(searched)])
    links, scored = (numbering.with_places(pairs, *ENDS) for pairs in (links, scored))
    accepted = links.filter(pc.field("refused_because").is_null())
    parent = parent_places(records, children) if children else None
    apart = _apart(cluster_key, links, scored, decisions.among(numbering), parent)
    found = pa.concat_tables([apart, _together(cluster_key, searched, accepted, entity)])
    return numbering.with_keys(found.sort_by(RANKING), *ENDS)


def _rows(pairs: pa.Table, why: pa.Array | str, doubt: Floats, at_stake: Ints | int = 1) -> pa.Table:
    """`doubt` is the chance that a decision overturns the result, and `at_stake` the pairs of records that it moves."""
    why = pa.repeat(why, len(pairs)) if isinstance(why, str) else why
    numbers = doubt.round(9), (doubt * np.sqrt(at_stake)).round(9)
    return pa.table([pairs["left_key"], pairs["right_key"], why, pairs["score"], *numbers], schema=SCHEMA)


def _best_of_each(rows: pa.Table, group: Ints) -> pa.Table:
    return rows.take(first_of_each(rows, group, rows["worth"].to_numpy()))


def _apart(cluster_key: Ints, links: pa.Table, scored: pa.Table, decisions: Decisions, parent: Ints | None) -> pa.Table:
    pairs, chance = doubts_between(cluster_key, links, scored, decisions, parent)
    (left, right, _), sizes = columns_of(pairs), np.bincount(cluster_key)[cluster_key]
    return _rows(pairs, pairs["why"], chance, sizes[left] * sizes[right])


def _together(cluster_key: Ints, searched: Ints, accepted: pa.Table, entity: Entity) -> pa.Table:
    """The doubtful links that hold entities together."""
    if entity.passes and entity.passes.confident is not None:
        left, _, score = columns_of(accepted)
        weak = (accepted["priority"].to_numpy() == SCORED) & (score < entity.passes.confident)
        rows = _rows(accepted.filter(weak), "low_quality", 1 - score[weak])
        return _best_of_each(rows, cluster_key[left[weak]])
    bridges = _bridges(cluster_key, searched, accepted)
    if not entity.scoring:
        return bridges
    weak_links = _weak_links(cluster_key, accepted)
    return pa.concat_tables([bridges, weak_links.join(bridges.select(ENDS), list(ENDS), join_type="left anti")])


def _bridges(cluster_key: Ints, searched: Ints, accepted: pa.Table) -> pa.Table:
    left, right, score = columns_of(accepted)
    priority = accepted["priority"].to_numpy()
    rows, side = weak_bridges(cluster_key, searched, left, right, np.where(priority == OVERRIDE, 2.0, score))
    is_open = priority[rows] != OVERRIDE
    bridges = _cuts(cluster_key, accepted.take(rows[is_open]), side[is_open], "bridge")
    return _best_of_each(bridges, cluster_key[left[rows[is_open]]])


def _weak_links(cluster_key: Ints, accepted: pa.Table) -> pa.Table:
    rows, side = weakest_needed(cluster_key, *columns_of(accepted))
    return _cuts(cluster_key, accepted.take(rows), side, "weak_link")


def _cuts(cluster_key: Ints, links: pa.Table, side: Ints, why: str) -> pa.Table:
    left, _, score = columns_of(links)
    other_side = np.bincount(cluster_key)[cluster_key[left]] - side
    return _rows(links, why, np.maximum(1 - score, 0.1), side * other_side)
