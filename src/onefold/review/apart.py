"""Entities that are apart but may be one: the pair of records to ask about, and the chance that they are."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Floats, Ints, run_starts, whole
from onefold.clustering.hierarchy import are_in_line
from onefold.clustering.links import SCORED
from onefold.clustering.overrides import Decisions
from onefold.numbering import ENDS
from onefold.review.support import Support
from onefold.scoring.pairs import pack

PAIR_COLUMNS = [*ENDS, "score"]
LEAST_NEAR_MISS = 0.05
# How likely a person is to overturn each kind of refusal, roughly.
DOUBT = {
    "near_miss": 1.0,
    "tie": 1.0,
    "weak_groups": 0.8,
    "one_to_one": 0.6,
    "unique": 0.5,
    "unless_different": 0.3,
    "duplicate_free": 0.2,
    "parent": 0.1,
}
# No constraint keeps such entities apart.
UNCONSTRAINED = ["near_miss", "tie", "weak_groups"]


def doubts_between(
    cluster_key: Ints, links: pa.Table, scored: pa.Table, decisions: Decisions, parent: Ints | None
) -> tuple[pa.Table, Floats]:
    """A refused link or near miss for each pair of entities, with its `why`; and the chance that they are one."""
    support = Support(cluster_key, *columns_of(scored))
    pairs, is_scored = _refused_and_near(links, scored.filter(support.is_apart & (support.score >= LEAST_NEAR_MISS)))
    (left, right, score), why = columns_of(pairs), whole(pairs["why"])
    by_reason = np.array(list(DOUBT.values()))[pc.index_in(why, pa.array(list(DOUBT))).to_numpy()]
    span, is_near = pack(cluster_key[left], cluster_key[right]), np.asarray(pc.equal(why, "near_miss"))
    is_open = ~np.isin(span, pack(*cluster_key[decisions.different])) & ~(is_near & np.isin(span, span[~is_near]))
    if parent is not None:
        # It is no surprise that a record resembles its own ancestor. If only other records of their two entities are
        # linked, one of those may be on the wrong side.
        is_open &= ~np.isin(span, span[are_in_line(parent, np.arange(len(parent)), left, right)])
        is_open &= np.asarray(pc.equal(why, "parent")) | ~are_in_line(parent, cluster_key, left, right)

    rows = np.flatnonzero(is_open)
    rows = rows[first_of_each(pairs.take(rows), span[rows], (by_reason * score)[rows])]
    chance, weighed = score[rows], rows[is_scored[rows]]
    chance[is_scored[rows]] = support.chance(left[weighed], right[weighed], score[weighed])
    chance *= by_reason[rows]

    # The best pair often holds a record that is in the wrong entity. Once `same` has been said of either entity, a
    # typical pair is asked about, whose answer speaks for both.
    is_decided = np.isin(cluster_key[[left[rows], right[rows]]], cluster_key[decisions.same]).any(axis=0)
    is_decided &= (is_scored & np.asarray(pc.is_in(why, pa.array(UNCONSTRAINED))))[rows]
    if is_decided.any():
        others = np.flatnonzero(is_scored & np.isin(span, span[rows[is_decided]]))
        typicality = support.typicality(left[others], right[others])
        rows[is_decided] = others[first_of_each(pairs.take(others), span[others], typicality)]
    return pairs.take(rows), chance


def columns_of(pairs: pa.Table) -> tuple[Ints, Ints, Floats]:
    return pairs["left_key"].to_numpy(), pairs["right_key"].to_numpy(), pairs["score"].to_numpy()


def first_of_each(pairs: pa.Table, group: Ints, merit: Floats) -> Ints:
    """The position of each group's best pair, in the order of the groups."""
    left, right, score = columns_of(pairs)
    order = np.lexsort([right, left, -score, -merit.round(9), group])
    return order[run_starts(group[order])]


def _refused_and_near(links: pa.Table, near: pa.Table) -> tuple[pa.Table, Flags]:
    """The pairs with their `why`, and whether each comes from scoring."""
    refused = links.filter(pc.field("refused_because").isin(list(DOUBT)))
    is_scored = refused["priority"].to_numpy() == SCORED
    # Passes have that priority too, but no scored pairs.
    is_scored &= np.isin(pack(*columns_of(refused)[:2]), pack(*columns_of(near)[:2]))
    near = near.filter(~np.isin(pack(*columns_of(near)[:2]), pack(*columns_of(refused)[:2])))
    why = pa.concat_arrays([whole(refused["refused_because"]).cast(pa.string()), pa.repeat("near_miss", len(near))])
    pairs = pa.concat_tables([own.select(PAIR_COLUMNS) for own in (refused, near)]).append_column("why", why)
    return pairs, np.r_[is_scored, np.ones(len(near), dtype=bool)]
