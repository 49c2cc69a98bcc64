"""Groups of records, merged by links from the strongest to the weakest."""

from collections.abc import Sequence

import numpy as np

from onefold.arrays import Flags, Ints
from onefold.clustering.constraints import Claims, Constraints, Holdings, Refusal
from onefold.graphs import components, incidence


class Groups:
    """Disjoint groups of the records `0..count-1`. A group's label is its lowest record."""

    def __init__(self, count: int, constraints: Constraints | None = None) -> None:
        self.labels: Ints = np.arange(count)
        self.constraints = constraints or Constraints()

    def holdings(self, claims: Sequence[Claims] = ()) -> Holdings:
        return self.constraints.plus(claims).held_by(self.labels)

    def force(self, left: Ints, right: Ints) -> None:
        """Merge the groups of each pair of records, whatever the constraints say."""
        if len(left):
            self.labels = components(len(self.labels), self.labels[left], self.labels[right])[self.labels]

    def link(self, left: Ints, right: Ints, claims: Sequence[Claims] = ()) -> Ints:
        """Apply equally strong links between records, and give the `Refusal` of each.

        No link goes before another, so the result does not depend on their order. `claims` constrain these links only.
        """
        refusals = np.zeros(len(left), dtype=np.int8)
        constraints = self.constraints.plus(claims)
        if not constraints:
            self.force(left, right)
            return refusals
        pending = np.flatnonzero(self.labels[left] != self.labels[right])
        while len(pending):
            holdings = constraints.held_by(self.labels)
            refusals[pending] = holdings.refusals(self.labels[left[pending]], self.labels[right[pending]])
            pending = pending[refusals[pending] == Refusal.NONE]
            one, other = self.labels[left[pending]], self.labels[right[pending]]
            safe = _safe_links(holdings, one, other)
            if safe.any():
                self.force(one[safe], other[safe])
                pending = pending[self.labels[left[pending]] != self.labels[right[pending]]]
            elif len(pending):
                tied = _tied_links(holdings, one, other)
                refusals[pending[tied]] = Refusal.TIE
                pending = pending[~tied]
        return refusals


def _safe_links(holdings: Holdings, one: Ints, other: Ints) -> Flags:
    """Links that decide no conflict: their ends agree on every dimension that is contested in their component."""
    count = holdings.values.shape[0]
    component = components(count, one, other)
    linked = np.zeros(count, dtype=bool)
    linked[one] = linked[other] = True
    nodes = np.flatnonzero(linked)
    disputed = holdings.contested(incidence(component[nodes], nodes, (count, count)))[component[one]]
    safe = np.diff(disputed.indptr) == 0
    doubtful = np.flatnonzero(~safe)
    differing = abs(holdings.values[one[doubtful]] - holdings.values[other[doubtful]])
    sides = (differing @ holdings.constraints.value_dimensions).multiply(disputed[doubtful])
    safe[doubtful] = sides.sum(axis=1) == 0
    return safe


def _tied_links(holdings: Holdings, one: Ints, other: Ints) -> Flags:
    """Links from a group to neighbours that cannot merge with each other; all links, if there is no such group."""
    count = holdings.values.shape[0]
    neighbourhoods = incidence(np.r_[one, other, one, other], np.r_[other, one, one, other], (count, count))
    disputed = holdings.contested(neighbourhoods)
    blame = disputed[one].multiply(holdings.counts[other]) + disputed[other].multiply(holdings.counts[one])
    tied = blame.sum(axis=1) > 0
    return tied if tied.any() else ~tied
