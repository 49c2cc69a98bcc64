"""Each record's score, and each entity's quality."""

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from onefold.arrays import Floats, Ints, run_starts
from onefold.clustering.constraints import Refusal


def _accepted(links: pa.Table) -> tuple[Ints, Ints, Floats]:
    accepted = links["refusal"].to_numpy() == Refusal.NONE
    left, right, score = (links[name].to_numpy()[accepted] for name in ("left_key", "right_key", "score"))
    return left, right, score


def record_scores(links: pa.Table, count: int) -> Floats:
    """Each record's best accepted link; 1 for a record that stands alone."""
    left, right, score = _accepted(links)
    best = np.full(count, -1.0)
    np.maximum.at(best, left, score)
    np.maximum.at(best, right, score)
    return np.where(best < 0, 1.0, best)


def weakest_links(links: pa.Table, certain: Ints, labels: Ints) -> Floats:
    """For each record, the weakest link that its entity needs to stay connected.

    `certain` labels the groups that overrides and rules made, inside which every link scores 1.
    """
    weakest = np.ones(len(labels))
    left, right, score = _accepted(links)
    one, other = certain[left], certain[right]
    rows = np.flatnonzero(one != other)
    # In an entity of up to three groups, that link is the best link of one of them. Larger ones need a spanning tree.
    best = np.zeros(len(labels))
    for groups in (one, other):
        np.maximum.at(best, groups[rows], score[rows])
    linked = np.flatnonzero(best)
    np.minimum.at(weakest, labels[linked], best[linked])
    rows = rows[np.bincount(labels[linked], minlength=len(labels))[labels[one[rows]]] > 3]
    if len(rows):
        pair = np.minimum(one, other)[rows] * len(labels) + np.maximum(one, other)[rows]
        # A sparse matrix would add up parallel links, so keep the best of each.
        order = np.argsort(pair)
        starts = np.flatnonzero(run_starts(pair[order]))
        best = np.maximum.reduceat(score[rows][order], starts)
        graph = sparse.coo_array((2 - best, np.divmod(pair[order][starts], len(labels))), shape=(len(labels),) * 2)
        tree = minimum_spanning_tree(graph).tocoo()
        np.minimum.at(weakest, labels[tree.row], 2 - tree.data)
    return weakest[labels]
