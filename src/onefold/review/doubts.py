"""The pairs on which a person's decision is worth most."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats, Ints, run_starts
from onefold.clustering.hierarchy import are_in_line
from onefold.clustering.links import OVERRIDE, SCORED
from onefold.clustering.overrides import Decisions
from onefold.declaration.entity import Entity
from onefold.keys.parents import parent_places
from onefold.numbering import ENDS, Numbering, in_key_order
from onefold.review.bridges import weak_bridges
from onefold.review.weak_links import weakest_needed

SCHEMA = pa.schema(
    {"left_key": pa.int64(), "right_key": pa.int64(), "why": pa.string(), "score": pa.float64(), "worth": pa.float64()}
)  # fmt: skip
RECORD_COLUMNS = ["record_key", "cluster_key"]
PAIR_COLUMNS = [*ENDS, "score"]
LINK_COLUMNS = [*PAIR_COLUMNS, "priority", "refused_because"]
LEAST_NEAR_MISS = 0.05
# How likely a person is to overturn each kind of refusal, roughly.
DOUBT = {
    "tie": 1.0,
    "weak_groups": 0.8,
    "one_to_one": 0.6,
    "unique": 0.5,
    "unless_different": 0.3,
    "duplicate_free": 0.2,
    "parent": 0.1,
}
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
    apart = _apart(cluster_key, links, scored, decisions.among(numbering).different, parent)
    found = pa.concat_tables([apart, _together(cluster_key, searched, accepted, entity)])
    return numbering.with_keys(found.sort_by(RANKING), *ENDS)


def _columns(pairs: pa.Table) -> tuple[Ints, Ints, Floats]:
    return pairs["left_key"].to_numpy(), pairs["right_key"].to_numpy(), pairs["score"].to_numpy()


def _rows(pairs: pa.Table, why: pa.Array | str, worth: Floats) -> pa.Table:
    why = pa.repeat(why, len(pairs)) if isinstance(why, str) else why
    return pa.table([pairs["left_key"], pairs["right_key"], why, pairs["score"], worth.round(9)], schema=SCHEMA)


def _best_of_each(rows: pa.Table, group: Ints) -> pa.Table:
    left, right, score = _columns(rows)
    order = np.lexsort([right, left, -score, -rows["worth"].to_numpy(), group])
    return rows.take(order[run_starts(group[order])])


def _apart(cluster_key: Ints, links: pa.Table, scored: pa.Table, different: Ints, parent: Ints | None) -> pa.Table:
    """Refused links and near misses: one pair of records for each pair of entities."""

    def entity_pair(left: Ints, right: Ints) -> Ints:
        one, other = cluster_key[left], cluster_key[right]
        return np.minimum(one, other) * len(cluster_key) + np.maximum(one, other)

    sizes = np.bincount(cluster_key)[cluster_key]

    def worth(pairs: pa.Table, doubt: Floats | float) -> Floats:
        left, right, score = _columns(pairs)
        return doubt * score * np.log2(1 + sizes[left] * sizes[right])

    refused = links.filter(pc.field("refused_because").isin(list(DOUBT)))
    doubt = np.array(list(DOUBT.values()))[pc.index_in(refused["refused_because"], pa.array(list(DOUBT))).to_numpy()]
    left, right, score = _columns(scored)
    is_near = (cluster_key[left] != cluster_key[right]) & (score >= LEAST_NEAR_MISS)
    near = scored.filter(is_near & ~np.isin(entity_pair(left, right), entity_pair(*_columns(refused)[:2])))
    rows = pa.concat_tables(
        [_rows(refused, refused["refused_because"], worth(refused, doubt)), _rows(near, "near_miss", worth(near, 1.0))]
    )
    group = entity_pair(*_columns(rows)[:2])
    is_open = ~np.isin(group, entity_pair(*different))
    if parent is not None:
        # It is no surprise that a record resembles its own ancestor. If only other records of their two entities are
        # linked, one of those may be on the wrong side.
        ends = np.hstack([_columns(pairs)[:2] for pairs in (refused, scored.filter(is_near))])
        is_open &= ~np.isin(group, entity_pair(*ends[:, are_in_line(parent, np.arange(len(parent)), *ends)]))
        is_open &= np.asarray(pc.equal(rows["why"], "parent")) | ~are_in_line(parent, cluster_key, *_columns(rows)[:2])
    return _best_of_each(rows.filter(is_open), group[is_open])


def _together(cluster_key: Ints, searched: Ints, accepted: pa.Table, entity: Entity) -> pa.Table:
    """The doubtful links that hold entities together."""
    if entity.passes and entity.passes.confident is not None:
        left, _, score = _columns(accepted)
        weak = (accepted["priority"].to_numpy() == SCORED) & (score < entity.passes.confident)
        rows = _rows(accepted.filter(weak), "low_quality", 1 - score[weak])
        return _best_of_each(rows, cluster_key[left[weak]])
    bridges = _bridges(cluster_key, searched, accepted)
    if not entity.scoring:
        return bridges
    weak_links = _weak_links(cluster_key, accepted)
    return pa.concat_tables([bridges, weak_links.join(bridges.select(ENDS), list(ENDS), join_type="left anti")])


def _bridges(cluster_key: Ints, searched: Ints, accepted: pa.Table) -> pa.Table:
    left, right, score = _columns(accepted)
    priority = accepted["priority"].to_numpy()
    rows, side = weak_bridges(cluster_key, searched, left, right, np.where(priority == OVERRIDE, 2.0, score))
    is_open = priority[rows] != OVERRIDE
    bridges = _cuts(cluster_key, accepted.take(rows[is_open]), side[is_open], "bridge")
    return _best_of_each(bridges, cluster_key[left[rows[is_open]]])


def _weak_links(cluster_key: Ints, accepted: pa.Table) -> pa.Table:
    rows, side = weakest_needed(cluster_key, *_columns(accepted))
    return _cuts(cluster_key, accepted.take(rows), side, "weak_link")


def _cuts(cluster_key: Ints, links: pa.Table, side: Ints, why: str) -> pa.Table:
    """As for near misses, worth is the chance of an error times the logarithm of the pairs that it would affect."""
    left, _, score = _columns(links)
    other_side = np.bincount(cluster_key)[cluster_key[left]] - side
    return _rows(links, why, np.maximum(1 - score, 0.1) * np.log2(1 + side * other_side))
