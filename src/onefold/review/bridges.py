"""Single links that hold two groups of a large entity together."""

import networkx as nx
import numpy as np

from onefold.arrays import Floats, Ints

LARGE_ENTITY = 5
# networkx takes a few seconds for this many links, so only the largest entities that fit are searched.
LINK_BUDGET, LINKS_PER_ENTITY = 20_000, 200_000
MOST_SEARCHED = LINK_BUDGET // (LARGE_ENTITY - 1)


def within_budget(cluster_keys: Ints, link_counts: Ints) -> Ints:
    """The entities to search, given the large ones from the largest down."""
    return cluster_keys[np.cumsum(link_counts) - link_counts < LINK_BUDGET]


def weak_bridges(cluster_key: Ints, searched: Ints, left: Ints, right: Ints, strength: Floats) -> tuple[Ints, Ints]:
    """For each bridge with two or more records on both sides: its strongest link's row, and its smaller side."""
    sizes = np.bincount(cluster_key)
    rows = np.flatnonzero(np.isin(cluster_key[left], searched))
    rows = rows[np.argsort(strength[rows], kind="stable")]

    graph = nx.Graph()
    graph.add_weighted_edges_from(zip(left[rows].tolist(), right[rows].tolist(), rows.tolist(), strict=True), "row")
    # Any spanning tree holds every bridge, and the subtree below a bridge is one of its sides.
    parent = nx.dfs_predecessors(graph)
    below = dict.fromkeys(graph, 1)
    for child in reversed(parent):
        below[parent[child]] += below[child]
    found = []
    for one, other in nx.bridges(graph):
        side = min(below[one], below[other])
        if (smaller := min(side, sizes[cluster_key[one]] - side)) > 1:
            found.append((graph[one][other]["row"], smaller))
    bridges = np.array(found, dtype=np.int64).reshape(-1, 2)
    return bridges[:, 0], bridges[:, 1]
