"""An entity's `parent` as claims that keep each record apart from all its ancestors.

A dimension for each ancestor would take quadratic space in a long chain. Instead the parents of each tree are numbered
depth first, so that those at or below one of them form a range, which is split into aligned blocks as in a segment
tree. A block is a dimension. A record claims one value on the blocks of its own range, and the other on the blocks that
hold its parent. So it has a logarithmic number of claims, and siblings have the same ones towards their ancestors.
"""

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from onefold.arrays import Flags, Ints, sorted_distinct
from onefold.clustering.constraints import NOTHING, Claims, Constraints, Refusal
from onefold.graphs import components, incidence

ANCESTOR, DESCENDANT = 0, 1


def parent_claims(parent: Ints, labels: Ints) -> Claims:
    """`parent` is each record's parent, or -1. `labels` are the groups that `same` overrides make.

    A group on both sides of a dimension claims a value of its own there. So an override that joins a parent to one
    child does not let in the other children.
    """
    records, blocks, sides = _sides(parent)
    count, dimensions = len(parent), np.unique(blocks, return_inverse=True)[1]
    holders = dimensions * count + labels[records]
    is_on_both = np.isin(holders, np.intersect1d(holders[sides == ANCESTOR], holders[sides == DESCENDANT]))
    named = dimensions * (count + 2) + np.where(is_on_both, labels[records] + 2, sides)
    distinct, values = np.unique(named, return_inverse=True)
    return Claims(Refusal.PARENT, records, values, distinct // (count + 2))


def are_in_line(parent: Ints, labels: Ints, left: Ints, right: Ints) -> Flags:
    """For each pair of records, whether the group of one holds an ancestor of a record in the group of the other."""
    holdings = Constraints([parent_claims(parent, labels)]).held_by(labels)
    return holdings.refusals(labels[left], labels[right]) == Refusal.PARENT


def _sides(parent: Ints) -> tuple[Ints, Ints, Ints]:
    """Each claim's record, block and side."""
    children = np.flatnonzero(parent >= 0)
    parents = sorted_distinct(parent[children])
    node = np.full(len(parent) + 1, -1)
    node[parents] = np.arange(len(parents))
    offset, position, start, stop = _ranges(node[parent[parents]])
    above = node[parent[children]]
    found = [(NOTHING, NOTHING, NOTHING)]
    for level in range(int(stop.max(initial=0)).bit_length()):
        # A range takes the block at either end whose neighbour in the next larger block lies outside it.
        first, last = (np.flatnonzero((start < stop) & (bound % 2 == 1)) for bound in (start, stop))
        owners = np.r_[first, last]
        owned = offset[owners] + np.r_[start[first], stop[last] - 1]
        holding = offset[above] + (position[above] >> level)
        is_below = np.isin(holding, owned)
        for records, blocks, side in (
            (parents[owners], owned, ANCESTOR),
            (children[is_below], holding[is_below], DESCENDANT),
        ):
            found.append((records, blocks + level * len(parents), np.full(len(records), side)))
        start, stop = (start + 1) // 2, stop // 2
    records, blocks, sides = map(np.concatenate, zip(*found, strict=True))
    return records, blocks, sides


def _ranges(parent: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """For each node: how many nodes earlier trees have, its position in its tree, and the range at or below it.

    Positions count within a tree, so that its blocks do not depend on which other trees share its partition.
    """
    count = len(parent)
    nodes, in_circle = np.arange(count), _in_circle(parent)
    # A circle is cut above its least node, and then all trees hang from one more node, which is numbered `count`.
    is_root = (parent < 0) | (in_circle & (components(count, nodes[in_circle], parent[in_circle]) == nodes))
    above = np.where(is_root, count, parent)
    order = breadth_first_order(incidence(above, nodes, (count + 1, count + 1)), count, return_predecessors=False)
    steps = list(zip(order[1:].tolist(), above[order[1:]].tolist(), strict=True))
    sizes, ahead, roots, positions = [1] * (count + 1), [0] * count, nodes.tolist(), [0] * count
    for node, upper in reversed(steps):
        ahead[node] = sizes[upper]
        sizes[upper] += sizes[node]
    for node, upper in steps:
        if upper < count:
            roots[node], positions[node] = roots[upper], positions[upper] + ahead[node]
    size, root, position = (np.array(column, dtype=np.int64) for column in (sizes, roots, positions))
    # Each node of a circle is above the whole tree.
    top = np.where(in_circle, root, nodes)
    return np.array(ahead, dtype=np.int64)[root] - 1, position, position[top], position[top] + size[top]


def _in_circle(parent: Ints) -> Flags:
    """Whoever climbs more steps than there are nodes ends at a root or in a circle."""
    reached = np.where(parent < 0, np.arange(len(parent)), parent)
    for _ in range(len(parent).bit_length()):
        reached = reached[reached]
    return (np.bincount(reached, minlength=len(parent)) > 0) & (parent >= 0)
