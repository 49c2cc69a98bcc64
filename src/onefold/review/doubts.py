"""The pairs on which a person's decision is worth most."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Floats, Ints, run_starts
from onefold.clustering.links import OVERRIDE, SCORED
from onefold.clustering.overrides import Decisions
from onefold.numbering import ENDS, Numbering, in_key_order
from onefold.review.bridges import weak_bridges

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
}
RANKING = [("worth", "descending"), ("left_key", "ascending"), ("right_key", "ascending")]


def doubts(
    decisions: Decisions, searched: Ints, confident: float | None, records: pa.Table, links: pa.Table, scored: pa.Table
) -> pa.Table:
    """Pairs with the reason to look at them, most useful first.

    `searched` are the entities to search for bridges, and `confident` is that of the passes, if any. `records` hold
    both ends of every pair.
    """
    records = in_key_order(records)
    numbering = Numbering(records)
    cluster_key = numbering.places(records["cluster_key"].to_numpy())
    searched = numbering.places(searched[numbering.holds(searched)])
    links, scored = (numbering.with_places(pairs, *ENDS) for pairs in (links, scored))
    accepted = links.filter(pc.field("refused_because").is_null())
    apart = _apart(cluster_key, links, scored, decisions.among(numbering).different)
    found = pa.concat_tables([apart, _together(cluster_key, searched, accepted, confident)])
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


def _apart(cluster_key: Ints, links: pa.Table, scored: pa.Table, different: Ints) -> pa.Table:
    """Refused links and near misses: one pair for each two entities."""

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
    return _best_of_each(rows.filter(is_open), group[is_open])


def _together(cluster_key: Ints, searched: Ints, accepted: pa.Table, confident: float | None) -> pa.Table:
    """The weakest link of each doubtful entity."""
    left, right, score = _columns(accepted)
    priority = accepted["priority"].to_numpy()
    if confident is not None:
        weak = (priority == SCORED) & (score < confident)
        rows = _rows(accepted.filter(weak), "low_quality", 1 - score[weak])
        return _best_of_each(rows, cluster_key[left[weak]])
    rows, smaller_side = weak_bridges(cluster_key, searched, left, right, np.where(priority == OVERRIDE, 2.0, score))
    is_open = priority[rows] != OVERRIDE
    rows, smaller_side = rows[is_open], smaller_side[is_open]
    larger_side = np.bincount(cluster_key)[cluster_key[left[rows]]] - smaller_side
    worth = np.maximum(1 - score[rows], 0.1) * np.log2(1 + smaller_side * larger_side)
    return _best_of_each(_rows(accepted.take(rows), "bridge", worth), cluster_key[left[rows]])
