"""Merge groups along scored pairs, on the evidence of the groups as wholes."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats, Ints, run_starts, scramble, sorted_distinct, whole
from onefold.clustering.constraints import Refusal
from onefold.clustering.groups import Groups
from onefold.clustering.sides import former_partners, stand_ins
from onefold.graphs import components
from onefold.scoring.clusters import ClusterScorer
from onefold.scoring.model import Model
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.profile import Profile
from onefold.scoring.score import min_probability
from onefold.scoring.table import from_table

CERTAIN = 0.99
# Odds within this factor of each other are a tie.
TIE = 1.02
# The same between neighbours, such as two flats: a record that lacks what tells them apart fits both about as well.
NEIGHBOURS_TIE = 2
# Two groups that were each split off a third need this many times the odds that either has with that one.
SPLIT_OFF_LEAD = 4


def merge_scored(groups: Groups, profile: Profile, model: pa.Table | Model, pairs: pa.Table) -> Ints:
    """Merge `groups` in place, and give the `Refusal` of each row of `pairs`."""
    left, right, scores = (whole(pairs[name]).to_numpy() for name in ("left_key", "right_key", "score"))
    least = min_probability(profile.entity)
    constraints = groups.constraints
    if constraints.different.size:
        good = scores >= least
        groups.constraints = constraints.plus([stand_ins(profile, constraints.different, left[good], right[good])])
    certain = scores >= max(CERTAIN, least)
    _merge_cliques(groups, profile, left[certain], right[certain])

    links = _between_groups(groups, pack(left, right))
    involved = np.zeros(len(groups.labels), dtype=bool)
    involved[np.concatenate(unpack(links))] = involved[groups.labels[constraints.different]] = True
    records = profile.representatives[involved[groups.labels[profile.representatives]]]
    scorer = ClusterScorer(profile, from_table(model, profile.entity), records)
    tied = _merge_best_first(groups, scorer, links, least / (1 - least))

    refusals = np.zeros(len(left), dtype=np.int8)
    apart = np.flatnonzero((scores >= least) & (groups.labels[left] != groups.labels[right]))
    one, other = groups.labels[left[apart]], groups.labels[right[apart]]
    doubt = np.where(np.isin(pack(one, other), tied), Refusal.TIE, Refusal.WEAK_GROUPS)
    refusals[apart] = np.maximum(groups.holdings().refusals(one, other), doubt)
    groups.constraints = constraints
    return refusals


def _between_groups(groups: Groups, pairs: Ints) -> Ints:
    one, other = (groups.labels[records] for records in unpack(pairs))
    return sorted_distinct(pack(one, other)[one != other])


def _merge_cliques(groups: Groups, profile: Profile, left: Ints, right: Ints) -> None:
    """Most entities need no cluster scoring: their near-certain pairs form a clique, with none leading out of it."""
    count = len(groups.labels)
    one, other = groups.labels[left], groups.labels[right]
    one, other = one[one != other], other[one != other]
    component = components(count, one, other)
    sizes = np.bincount(groups.labels[profile.representatives], minlength=count)
    needed = (np.bincount(component, sizes, count) ** 2 - np.bincount(component, sizes**2, count)) / 2
    allowed = groups.holdings().refusals(one, other) == Refusal.NONE
    complete = (np.bincount(component[one], allowed, count) == needed)[component[one]]
    groups.link(one[complete], other[complete])


def _merge_best_first(groups: Groups, scorer: ClusterScorer, links: Ints, least_odds: float) -> Ints:
    """Merge in rounds until no link is good enough, and give the links that a tie kept apart."""
    odds = np.full(len(links), np.nan)
    tied = np.zeros(len(links), dtype=bool)
    while True:
        scorer.regroup(groups.labels)
        one, other = unpack(links)
        new = np.flatnonzero(np.isnan(odds))
        allowed = new[groups.holdings().refusals(one[new], other[new]) == Refusal.NONE]
        odds[new] = 0
        odds[allowed] = scorer.odds(one[allowed], other[allowed])
        good = np.flatnonzero(odds >= least_odds)
        good = good[~_are_split_off(groups, scorer, one[good], other[good], odds[good], least_odds)]
        if tied[good].all():
            return links[tied]
        chosen, new_ties = _choose(groups, scorer, one[good], other[good], odds[good], tied[good], least_odds)
        tied[good[new_ties]] = True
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


def _are_split_off(
    groups: Groups, scorer: ClusterScorer, one: Ints, other: Ints, odds: Floats, least_odds: float
) -> Flags:
    """Whether both groups are decided `different` from a third, which one of them is about as like as the other."""
    found = np.zeros(len(one), dtype=bool)
    if groups.constraints.different.size:
        links, sides, partners = former_partners(groups.labels, groups.constraints.different, one, other)
        _, row, counts = np.unique(links.astype(np.int64) << 32 | partners, return_inverse=True, return_counts=True)
        # A group of exact duplicates may have no record that is scored.
        is_shared = (counts[row] == 2) & (scorer.sizes[partners] > 0)
        told_apart, row = np.unique(pack(sides, partners)[is_shared], return_inverse=True)
        links, theirs = links[is_shared], scorer.odds(*unpack(told_apart))[row]
        found[links[(theirs >= least_odds) & (odds[links] < SPLIT_OFF_LEAD * theirs)]] = True
    return found


class Options(NamedTuple):
    """Each link twice, with either group as the one that chooses. Sorted by that group, then by falling odds."""

    links: Ints
    choosers: Ints
    partners: Ints
    odds: Floats


def _choose(
    groups: Groups, scorer: ClusterScorer, one: Ints, other: Ints, odds: Floats, tied: Flags, least_odds: float
) -> tuple[Ints, Ints]:
    """The links to apply in this round, and the links found to be ties."""
    ranking = np.lexsort((scramble(pack(*map(scorer.profile.numbering.keys, (one, other)))), -odds))
    order = np.sort(np.c_[one[ranking], other[ranking]].ravel() << 32 | np.arange(2 * len(one)))
    choosers, links = order >> 32, ranking[(order & 0xFFFFFFFF) // 2]
    options = Options(links, choosers, one[links] + other[links] - choosers, odds[links])
    proposed = _propose(options, tied, scorer.sizes)
    new_ties = _ties(groups, scorer, options, np.flatnonzero(proposed[links]), max(least_odds, 1))
    proposed[new_ties] = False
    return np.flatnonzero(proposed), new_ties


def _propose(options: Options, tied: Flags, sizes: Ints) -> Flags:
    """The mutually best links. A large group that has one also takes further groups that chose it."""
    links, choosers, partners, odds = options
    open_rows = np.flatnonzero(~tied[links])
    best = open_rows[run_starts(choosers[open_rows])]
    proposed = np.bincount(links[best], minlength=len(tied)) == 2
    settled = np.zeros(len(sizes), dtype=bool)
    settled[choosers[proposed[links]]] = True
    # A large group grows by up to half at once, or its rounds would be as many as its records.
    late = best[~settled[choosers[best]] & settled[partners[best]]]
    late = late[np.lexsort((-odds[late], partners[late]))]
    total = np.cumsum(sizes[choosers[late]])
    taken = total - np.maximum.accumulate(np.where(run_starts(partners[late]), total - sizes[choosers[late]], 0))
    proposed[links[late[2 * taken <= sizes[partners[late]]]]] = True
    return proposed


def _ties(groups: Groups, scorer: ClusterScorer, options: Options, rows: Ints, strictness: float) -> Ints:
    """The links among `rows` whose chooser has a second partner, about as likely, that cannot join the first."""
    links, choosers, partners, odds = options
    rivals = np.c_[np.searchsorted(choosers, choosers[rows]), rows - 1, rows + 1, rows + 2].clip(0, len(links) - 1)
    rows, rivals = unpack(sorted_distinct((rows[:, None] << 32 | rivals).ravel()))
    lead = odds[rows] / odds[rivals] / strictness
    close = (choosers[rivals] == choosers[rows]) & (rivals != rows) & (lead < NEIGHBOURS_TIE)
    rows, one, other = rows[close], partners[rows[close]], partners[rivals[close]]
    conflict, are_neighbours = scorer.oppositions(one, other)
    are_refused = groups.holdings().refusals(one, other) != Refusal.NONE
    is_tie = ((lead[close] < TIE) & (are_refused | conflict)) | (are_neighbours & ~are_refused)
    return sorted_distinct(links[rows[is_tie]])
