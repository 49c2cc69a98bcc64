"""Splitting an entity. The records of a `different` decision are its sides, and the others each take one.

Rules link all records of a key equally well, so `take_sides` goes by the likeness of their values. Scoring merges the
likeliest groups first anyway, and needs only `stand_ins` and `former_partners`.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from onefold.arrays import Flags, Floats, Ints, run_starts, sorted_distinct
from onefold.clustering.constraints import Claims, Refusal
from onefold.clustering.groups import Groups
from onefold.graphs import components, incidence
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.profile import Profile

type Likeness = Callable[[Ints, Ints, Ints], Floats]
"""Given each record's label and pairs of groups: a row per pair and a column per field, from 0 to 1 or NaN."""

# Two sides join only if they are this much more alike than those that were told apart: about a typo in one field.
CLEAR_LEAD = 0.2
# A field that only some sides have cannot tell them apart, so it counts this much as one that all have.
ONE_SIDED = 0.25
# Records further than so many links from any side take one together.
MOST_STEPS = 4


def take_sides(groups: Groups, left: Ints, right: Ints, likeness: Likeness, claims: Sequence[Claims]) -> Claims:
    """Apply links that connect records decided `different`. Gives claims that keep the sides apart from then on."""
    split = _Split(groups, left, right, likeness, claims)
    if len(split.decided[0]):
        split.join_sides()
        for _ in range(MOST_STEPS):
            # A record that is linked to one side may yet be reached by another, so it waits for those with a choice.
            while split.choose(least_sides=2):
                pass
            split.choose(least_sides=1)
        is_side = split.is_side()
        are_free = ~is_side[groups.labels[left]] & ~is_side[groups.labels[right]] & split.is_split[left]
        groups.link(left[are_free], right[are_free], claims)
        split.choose(least_sides=1)
    sides = np.flatnonzero(split.is_side())
    return Claims(Refusal.TIE, sides, np.arange(len(sides)), np.unique(split.component[sides], return_inverse=True)[1])


class _Split:
    def __init__(self, groups: Groups, left: Ints, right: Ints, likeness: Likeness, claims: Sequence[Claims]) -> None:
        self.groups, self.likeness, self.claims = groups, likeness, claims
        labels, decided = groups.labels, groups.constraints.different
        self.component = components(len(labels), labels[left], labels[right])[labels]
        self.decided = decided[:, self.component[decided[0]] == self.component[decided[1]]]
        self.is_split = np.isin(self.component, self.component[self.decided[0]])
        self.links = pack(left, right)[self.is_split[left]]

    def is_side(self) -> Flags:
        """By label."""
        return np.bincount(self.groups.labels[self.decided.ravel()], minlength=len(self.component)) > 0

    def join_sides(self) -> None:
        """Several decisions may name one side. But two sites that were each split off a third are still two."""
        labels, is_side = self.groups.labels, self.is_side()
        one, other = self._open_links(lambda one, other: is_side[one] & is_side[other])
        links, sides, partners = former_partners(labels, self.decided, one, other)
        told_apart, row = np.unique(pack(sides, partners), return_inverse=True)
        both = np.stack([self.likeness(labels, one, other)[links], self.likeness(labels, *unpack(told_apart))[row]])
        lead = np.nansum(both[0] - both[1], axis=1)
        is_clear = np.bincount(links, lead < CLEAR_LEAD, len(one)) == 0
        self.groups.link(one[is_clear], other[is_clear], self.claims)

    def choose(self, least_sides: int) -> bool:
        """Each group that is linked to so many sides joins the one that it is most like. Gives whether any did."""
        labels, is_side = self.groups.labels, self.is_side()
        one, other = self._open_links(lambda one, other: is_side[one] != is_side[other])
        choosers, sides = np.where(is_side[one], [other, one], [one, other])
        rows = np.flatnonzero(np.bincount(choosers)[choosers] >= least_sides)
        if not len(rows):
            return False
        rows = rows[np.argsort(choosers[rows])]
        choosers, sides = choosers[rows], sides[rows]
        starts, chooser = np.flatnonzero(run_starts(choosers)), np.cumsum(run_starts(choosers)) - 1
        alike = self.likeness(labels, choosers, sides) - 0.5
        is_one_sided = np.logical_or.reduceat(np.isnan(alike), starts)[chooser]
        total = np.nansum(alike * np.where(is_one_sided, ONE_SIDED, 1), axis=1).round(6)
        is_best = total == np.maximum.reduceat(total, starts)[chooser]
        is_best &= np.bincount(chooser, is_best)[chooser] == 1
        return bool((self.groups.link(choosers[is_best], sides[is_best], self.claims) == Refusal.NONE).any())

    def _open_links(self, is_wanted: Callable[[Ints, Ints], Flags]) -> tuple[Ints, Ints]:
        """The distinct pairs of linked groups that may merge."""
        one, other = (self.groups.labels[ends] for ends in unpack(self.links))
        one, other = unpack(sorted_distinct(pack(one, other)[(one != other) & is_wanted(one, other)]))
        is_allowed = self.groups.holdings(self.claims).refusals(one, other) == Refusal.NONE
        return one[is_allowed], other[is_allowed]


def former_partners(labels: Ints, different: Ints, one: Ints, other: Ints) -> tuple[Ints, Ints, Ints]:
    """For pairs of groups: a pair's position, one of its two groups, and a group decided `different` from that one."""
    ends = np.r_[one, other]
    rows, partners = _both_ways(labels[different[0]], labels[different[1]], len(labels))[ends].nonzero()
    return rows % max(len(one), 1), ends[rows], partners.astype(np.int64)


def stand_ins(profile: Profile, different: Ints, left: Ints, right: Ints) -> Claims:
    """A record linked to both records of a decision takes the side of one, if it has its values wherever they differ.

    Otherwise two such records could join each other first, on fields that only their source has.
    """
    count = len(profile.sources)
    is_named = np.bincount(different.ravel(), minlength=count) > 0
    rows = np.flatnonzero(is_named[left] != is_named[right])
    linked = _both_ways(left[rows], right[rows], count)
    decisions, records = linked[different[0]].multiply(linked[different[1]]).nonzero()
    agrees, differs = np.zeros((2, 2, len(records)), dtype=bool)
    for column in profile.columns:
        decided, own = column.codes[different[:, decisions]], column.codes[records]
        is_telling = (decided[0] != decided[1]) & (decided.min(axis=0) >= 0) & (own >= 0)
        agrees |= is_telling & (decided == own)
        differs |= is_telling & (decided != own)
    sides, rows = np.nonzero(agrees & ~differs)
    values = np.r_[np.arange(different.size), 2 * decisions[rows] + sides]
    return Claims(
        Refusal.WEAK_GROUPS, np.r_[different.T.ravel(), records[rows]], values, np.arange(different.size) // 2
    )


def _both_ways(one: Ints, other: Ints, count: int) -> sparse.csr_array:
    return incidence(np.r_[one, other], np.r_[other, one], (count, count))
