"""The pairs on which a person's decision is worth most."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats, Ints, run_starts, whole
from onefold.clustering.hierarchy import are_in_line
from onefold.clustering.links import OVERRIDE, SCORED
from onefold.clustering.overrides import Decisions
from onefold.declaration.entity import Entity
from onefold.keys.parents import parent_places
from onefold.numbering import ENDS, Numbering, in_key_order
from onefold.review.bridges import weak_bridges
from onefold.review.support import Support
from onefold.review.weak_links import weakest_needed
from onefold.scoring.pairs import pack

SCHEMA = pa.schema(
    dict.fromkeys(ENDS, pa.int64()) | {"why": pa.string()} | dict.fromkeys(("score", "doubt", "worth"), pa.float64())
)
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
    apart = _apart(cluster_key, links, scored, decisions.among(numbering), parent)
    found = pa.concat_tables([apart, _together(cluster_key, searched, accepted, entity)])
    return numbering.with_keys(found.sort_by(RANKING), *ENDS)


def _columns(pairs: pa.Table) -> tuple[Ints, Ints, Floats]:
    return pairs["left_key"].to_numpy(), pairs["right_key"].to_numpy(), pairs["score"].to_numpy()


def _rows(pairs: pa.Table, why: pa.Array | str, doubt: Floats, at_stake: Ints | int = 1) -> pa.Table:
    """`doubt` is the chance that a decision overturns the result, and `at_stake` the pairs of records that it moves."""
    why = pa.repeat(why, len(pairs)) if isinstance(why, str) else why
    numbers = doubt.round(9), (doubt * np.sqrt(at_stake)).round(9)
    return pa.table([pairs["left_key"], pairs["right_key"], why, pairs["score"], *numbers], schema=SCHEMA)


def _first_of_each(rows: pa.Table, group: Ints, merit: Floats) -> Ints:
    left, right, score = _columns(rows)
    order = np.lexsort([right, left, -score, -merit.round(9), group])
    return order[run_starts(group[order])]


def _best_of_each(rows: pa.Table, group: Ints) -> pa.Table:
    return rows.take(_first_of_each(rows, group, rows["worth"].to_numpy()))


def _apart(cluster_key: Ints, links: pa.Table, scored: pa.Table, decisions: Decisions, parent: Ints | None) -> pa.Table:
    """Refused links and near misses: one pair of records for each pair of entities."""

    def entity_pair(left: Ints, right: Ints) -> Ints:
        return pack(cluster_key[left], cluster_key[right])

    support, refused = Support(cluster_key, *_columns(scored)), links.filter(pc.field("refused_because").is_valid())
    near = scored.filter(support.is_apart & (support.score >= LEAST_NEAR_MISS))
    near = near.filter(~np.isin(pack(*_columns(near)[:2]), pack(*_columns(refused)[:2])))
    refused = refused.filter(pc.field("refused_because").isin(list(DOUBT)))
    pairs = pa.concat_tables([own.select(PAIR_COLUMNS) for own in (refused, near)])
    why = pa.concat_arrays([whole(refused["refused_because"]).cast(pa.string()), pa.repeat("near_miss", len(near))])
    by_reason = np.array([*DOUBT.values(), 1])[pc.index_in(why, pa.array([*DOUBT, "near_miss"])).to_numpy()]
    is_near = np.arange(len(pairs)) >= len(refused)
    is_scored = np.r_[refused["priority"].to_numpy() == SCORED, np.ones(len(near), dtype=bool)] & bool(len(scored))
    left, right, score = _columns(pairs)
    group = entity_pair(left, right)
    is_open = ~np.isin(group, entity_pair(*decisions.different))
    is_listed = is_open & ~(is_near & np.isin(group, group[~is_near]))
    if parent is not None:
        # It is no surprise that a record resembles its own ancestor. If only other records of their two entities are
        # linked, one of those may be on the wrong side.
        is_listed &= ~np.isin(group, group[are_in_line(parent, np.arange(len(parent)), left, right)])
        is_listed &= np.asarray(pc.equal(why, "parent")) | ~are_in_line(parent, cluster_key, left, right)

    rows = np.flatnonzero(is_listed)
    rows = rows[_first_of_each(pairs.take(rows), group[rows], (by_reason * score)[rows])]
    chance, weighed = score[rows], rows[is_scored[rows]]
    chance[is_scored[rows]] = support.chance(left[weighed], right[weighed], score[weighed])
    doubt = by_reason[rows] * chance

    # The best pair often holds a record that is in the wrong entity. Once `same` has been said of either entity, a
    # typical pair is asked about, whose answer speaks for both.
    is_decided = np.isin(cluster_key[[left[rows], right[rows]]], cluster_key[decisions.same]).any(axis=0)
    renewed = is_decided & is_scored[rows] & (by_reason[rows] >= DOUBT["weak_groups"])
    if renewed.any():
        others = np.flatnonzero(is_scored & np.isin(group, group[rows[renewed]]))
        typicality = support.typicality(left[others], right[others])
        rows[renewed] = others[_first_of_each(pairs.take(others), group[others], typicality)]
    sizes = np.bincount(cluster_key)[cluster_key]
    return _rows(pairs.take(rows), why.take(rows), doubt, sizes[left[rows]] * sizes[right[rows]])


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
    left, _, score = _columns(links)
    other_side = np.bincount(cluster_key)[cluster_key[left]] - side
    return _rows(links, why, np.maximum(1 - score, 0.1), side * other_side)
