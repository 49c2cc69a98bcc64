"""Which comparisons follow from others, as a city does from a postcode."""

import numpy as np

from onefold.arrays import Ints
from onefold.scoring import levels
from onefold.scoring.profile import Column, Profile

# Among this many records with one value, most belong to different entities.
CROWD = 25
# Each such value counts as a few pairs, so that one giant entity or junk value cannot make fields look dependent.
PAIRS_PER_VALUE = 4
PRIOR_PAIRS = 25
LEAST_LIFT = 1.5
LEAST_CHANCE = 0.2


def leaders(profile: Profile, records: Ints) -> list[tuple[int, float] | None]:
    """For each comparison, the finer one that best predicts its agreement, and the chance of agreement given that.

    `records` are a sample in random order.
    """
    codes = [column.codes[records] for column in profile.columns]
    usual = [column.summary.agreement for column in profile.columns]
    found: list[tuple[int, float] | None] = [None] * len(codes)
    best = [LEAST_LIFT * chance for chance in usual]
    for leader, column in enumerate(profile.columns):
        one, other = _crowded_pairs(column, codes[leader], profile.totals.population)
        weights = (PAIRS_PER_VALUE / np.bincount(codes[leader][one])[codes[leader][one]]).clip(max=1)
        for at, follower in enumerate(profile.columns):
            is_qualifier = column.comparison.qualifies or follower.comparison.qualifies
            if is_qualifier or (usual[at], at) <= (usual[leader], leader):
                continue
            both = (codes[at][one] >= 0) & (codes[at][other] >= 0)
            agreeing = weights[both & (codes[at][one] == codes[at][other])].sum()
            implied = column.comparison.scale is levels.POSTCODES and follower.comparison.prior.kin == "locality"
            expected = 0.9 if implied else usual[at]
            # Rounded, since the order of the sums is that of the codes.
            chance = round((agreeing + PRIOR_PAIRS * expected) / (weights[both].sum() + PRIOR_PAIRS), 9)
            if chance > max(best[at], LEAST_CHANCE):
                found[at], best[at] = (leader, float(chance)), chance
    return found


def _crowded_pairs(column: Column, codes: Ints, population: int) -> tuple[Ints, Ints]:
    """Pairs of positions that hold the same common value."""
    rows = np.flatnonzero(codes >= 0)
    rows = rows[column.frequencies[codes[rows]] * population >= CROWD + column.comparison.prior.strangers]
    rows = rows[np.argsort(codes[rows], kind="stable")]
    same = codes[rows[1:]] == codes[rows[:-1]]
    return rows[1:][same], rows[:-1][same]
