"""A dimension on which unequal values need not conflict, such as a name and its nickname."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from onefold.arrays import Flags, Ints, run_starts
from onefold.graphs import incidence


@dataclass(frozen=True)
class Tolerance:
    differ: Callable[[Ints, Ints], Flags]
    """Which pairs of values conflict. That is not transitive: an initial fits both Anna and Alice."""
    includes: sparse.csr_array
    """For each value, the values that it contains: itself and, if it is a list, its items."""

    def disputed(self, sets: sparse.csr_array, held: sparse.csr_array) -> Flags:
        """For each set of groups, whether it has two conflicting values that no one of its groups holds together.

        `sets` is sets by groups, and `held` groups by values. Each round compares one value of every set with its
        others, and a set leaves at its first conflict. So only values that all fit each other are compared pairwise.
        """
        holds = held @ self.includes
        disputed = np.zeros(sets.shape[0], dtype=bool)
        owners, values = (sets @ held).nonzero()
        while not (is_pivot := run_starts(owners)).all():
            pivot = np.zeros(len(disputed), dtype=np.int64)
            pivot[owners[is_pivot]] = values[is_pivot]
            owners, values = owners[~is_pivot], values[~is_pivot]
            conflicts = self.differ(pivot[owners], values)
            suspects, row = np.unique(owners[conflicts], return_inverse=True)
            if len(suspects):
                beside_pivot = _held_beside(pivot[suspects], sets[suspects], holds)
                disputed[suspects[row[beside_pivot[row, values[conflicts]] == 0]]] = True
            owners, values = owners[~disputed[owners]], values[~disputed[owners]]
        return disputed


def _held_beside(value: Ints, sets: sparse.csr_array, holds: sparse.csr_array) -> sparse.csr_array:
    """For each set, all the values of those of its groups that hold its `value`."""
    rows, groups = sets.nonzero()
    has_value = holds[groups, value[rows]] > 0
    found = incidence(rows[has_value], groups[has_value], sets.shape) @ holds
    # Sorted rows are searched by bisection.
    found.sum_duplicates()
    return found
