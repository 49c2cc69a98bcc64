"""Graphs and sets as sparse matrices."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from onefold.arrays import Ints, ranges


def incidence(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix with a one wherever (row, column) is listed, however often."""
    matrix = sparse.csr_array((np.ones(len(rows), dtype=np.int32), (rows, columns)), shape=shape)
    matrix.data[:] = 1
    return matrix


def row_products(one: sparse.csr_array, other: sparse.csr_array) -> tuple[Ints, Ints, Ints]:
    """Row by row, each column of `one` with each column of `other`: the row and the two columns."""
    rows = np.arange(one.shape[0]).repeat(np.diff(one.indptr))
    sizes = np.diff(other.indptr)[rows]
    return rows.repeat(sizes), one.indices.repeat(sizes), other.indices[ranges(other.indptr[rows], sizes)]


def components(count: int, left: Ints, right: Ints) -> Ints:
    """For each of `count` nodes, the least node of its connected component."""
    # Only the linked nodes enter the graph: in a late round of merging they are few.
    is_linked = np.zeros(count, dtype=bool)
    is_linked[left] = is_linked[right] = True
    nodes, place = np.flatnonzero(is_linked), np.empty(count, dtype=np.int32)
    place[nodes] = np.arange(len(nodes))
    graph = sparse.coo_array((np.ones(len(left), dtype=bool), (place[left], place[right])), shape=(len(nodes),) * 2)
    found, labels = connected_components(graph, directed=False)
    least, component = np.empty(found, dtype=np.int64), np.arange(count)
    least[labels[::-1]] = nodes[::-1]
    component[nodes] = least[labels]
    return component
