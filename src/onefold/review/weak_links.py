"""The weakest link that each doubtful entity needs to stay connected."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from onefold.arrays import Floats, Ints
from onefold.graphs import components

# A merge that rests on a lower score is in doubt.
SURE = 0.9


def weakest_needed(cluster_key: Ints, left: Ints, right: Ints, score: Floats) -> tuple[Ints, Ints]:
    """For each entity that its sure links do not hold together: that link's row, and the records on its left side.

    It is the weakest link of the entity's maximum spanning tree. Ties are broken by record key.
    """
    count, is_sure = len(cluster_key), score >= SURE
    firm = components(count, left[is_sure], right[is_sure])
    rows = np.flatnonzero(firm[left] != firm[right])
    rows = rows[np.lexsort([right[rows], left[rows], -score[rows]])]
    ends = np.sort([firm[left[rows]], firm[right[rows]]], axis=0)
    # A sparse matrix would add up parallel links, so keep the first of each.
    places = np.unique(ends[0] * count + ends[1], return_index=True)[1]
    graph = sparse.coo_array((places + 1.0, tuple(ends[:, places])), shape=(count, count))
    needed = rows[np.sort(minimum_spanning_tree(graph).data).astype(np.int64) - 1][::-1]

    weakest = np.unique(cluster_key[left[needed]], return_index=True)[1]
    others = np.delete(needed, weakest)
    side = components(count, firm[left[others]], firm[right[others]])[firm]
    return needed[weakest], np.bincount(side)[side[left[needed[weakest]]]]
