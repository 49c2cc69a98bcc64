"""Merge groups along scored pairs, on the evidence of the groups as wholes."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats, Ints, run_starts, whole
from onefold.clustering.constraints import Refusal
from onefold.clustering.groups import Groups, components
from onefold.declaration.entity import Entity
from onefold.scoring.groups import Judge
from onefold.scoring.pairs import distinct, pack, unpack
from onefold.scoring.profile import Profile, profile
from onefold.scoring.score import min_probability
from onefold.scoring.table import from_table
from onefold.scoring.values import scramble

CERTAIN = 0.99
# Odds within this factor of each other are a tie.
TIE = 1.1


def merge_scored(groups: Groups, keys: pa.Table, entity: Entity, model: pa.Table, pairs: pa.Table) -> Ints:
    """Merge `groups` in place, and give the `Refusal` of each row of `pairs`."""
    left, right, scores = (whole(pairs[name]).to_numpy() for name in ("left_key", "right_key", "score"))
    least = min_probability(entity)
    counted = profile(keys, entity)
    certain = scores >= max(CERTAIN, least)
    _merge_cliques(groups, counted, left[certain], right[certain])

    links = _between_groups(groups, pack(left, right))
    involved = np.zeros(keys.num_rows, dtype=bool)
    involved[np.concatenate(unpack(links))] = True
    records = counted.representatives[involved[groups.labels[counted.representatives]]]
    tied = _merge_best_first(groups, Judge(counted, from_table(model, entity), records), links, least / (1 - least))

    refusals = np.zeros(len(left), dtype=np.int8)
    apart = np.flatnonzero((scores >= least) & (groups.labels[left] != groups.labels[right]))
    one, other = groups.labels[left[apart]], groups.labels[right[apart]]
    doubt = np.where(np.isin(pack(one, other), tied), Refusal.TIE, Refusal.WEAK_GROUPS)
    refusals[apart] = np.maximum(groups.holdings().refusals(one, other), doubt)
    return refusals


def _between_groups(groups: Groups, pairs: Ints) -> Ints:
    one, other = (groups.labels[records] for records in unpack(pairs))
    return distinct([pack(one, other)[one != other]])


def _merge_cliques(groups: Groups, counted: Profile, left: Ints, right: Ints) -> None:
    """Most entities need no weighing: each of their records is certain of every other, and of nothing else."""
    count = len(groups.labels)
    one, other = groups.labels[left], groups.labels[right]
    one, other = one[one != other], other[one != other]
    component = components(count, one, other)
    sizes = np.bincount(groups.labels[counted.representatives], minlength=count)
    needed = (np.bincount(component, sizes, count) ** 2 - np.bincount(component, sizes**2, count)) / 2
    allowed = groups.holdings().refusals(one, other) == Refusal.NONE
    complete = (np.bincount(component[one], allowed, count) == needed)[component[one]]
    groups.link(one[complete], other[complete])


def _merge_best_first(groups: Groups, judge: Judge, links: Ints, least_odds: float) -> Ints:
    """Merge in rounds until no link is good enough, and give the links that a tie kept apart."""
    odds = np.full(len(links), np.nan)
    tied = np.zeros(len(links), dtype=bool)
    while True:
        judge.regroup(groups.labels)
        one, other = unpack(links)
        new = np.flatnonzero(np.isnan(odds))
        allowed = new[groups.holdings().refusals(one[new], other[new]) == Refusal.NONE]
        odds[new] = 0
        odds[allowed] = judge.odds(one[allowed], other[allowed])
        good = np.flatnonzero(odds >= least_odds)
        if tied[good].all():
            return links[tied]
        chosen, torn = _choose(groups, judge, one[good], other[good], odds[good], tied[good], least_odds)
        tied[good[torn]] = True
        chosen = good[chosen]
        before = groups.labels
        tied[chosen[groups.link(one[chosen], other[chosen]) != Refusal.NONE]] = True
        changed = np.zeros(len(before), dtype=bool)
        moved = np.flatnonzero(groups.labels != before)
        changed[before[moved]] = changed[groups.labels[moved]] = True
        stale = changed[one] | changed[other]
        renewed = _between_groups(groups, links[stale])
        links = np.r_[links[~stale], renewed]
        odds = np.r_[odds[~stale], np.full(len(renewed), np.nan)]
        tied = np.r_[tied[~stale], np.zeros(len(renewed), dtype=bool)]


def _choose(
    groups: Groups, judge: Judge, one: Ints, other: Ints, odds: Floats, tied: Flags, least_odds: float
) -> tuple[Ints, Ints]:
    """The links to apply in this round, and the links found to be ties."""
    links = np.tile(np.arange(len(one)), 2)
    suitors, sought = np.r_[one, other], np.r_[other, one]
    order = np.lexsort((scramble(pack(one, other))[links], -odds[links], suitors))
    links, suitors, sought = links[order], suitors[order], sought[order]

    open_rows = np.flatnonzero(~tied[links])
    best = open_rows[run_starts(suitors[open_rows])]
    is_mutual = np.bincount(links[best], minlength=len(one)) == 2
    settled = np.zeros(len(groups.labels), dtype=bool)
    settled[one[is_mutual]] = settled[other[is_mutual]] = True
    # A large group takes in several small ones at once, or its rounds would be as many as its records.
    late = best[~settled[suitors[best]] & settled[sought[best]]]
    late = late[np.lexsort((-odds[links[late]], sought[late]))]
    weight = judge.sizes[suitors[late]]
    total = np.cumsum(weight)
    taken = total - np.maximum.accumulate(np.where(run_starts(sought[late]), total - weight, 0))
    proposals = np.r_[best[is_mutual[links[best]]], late[2 * taken <= judge.sizes[sought[late]]]]

    # A proposal fails if the suitor has a rival offer, about as good, from a group that cannot join the one sought.
    rivals = np.searchsorted(suitors, suitors[proposals])[:, None] + np.arange(3)
    rows, rivals = np.repeat(proposals, 3), rivals.ravel().clip(max=len(links) - 1)
    close = (suitors[rivals] == suitors[rows]) & (rivals != rows)
    close &= odds[links[rows]] < max(least_odds, 1) * TIE * odds[links[rivals]]
    rows, rivals = rows[close], rivals[close]
    apart = groups.holdings().refusals(sought[rows], sought[rivals]) != Refusal.NONE
    apart[~apart] = judge.odds(sought[rows[~apart]], sought[rivals[~apart]]) < 0.01
    torn = distinct([links[rows[apart]]])
    chosen = distinct([links[proposals]])
    return chosen[~np.isin(chosen, torn)], torn
