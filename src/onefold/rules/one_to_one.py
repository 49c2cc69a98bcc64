"""`one_to_one`: a link is accepted only where each side has exactly one partner."""

import numpy as np

from onefold.arrays import Flags, Ints


def is_one_to_one(left: Ints, right: Ints, source_rank: Ints, duplicates: Ints, labels: Ints) -> Flags:
    """Which links of one combination may be accepted.

    `duplicates` labels the groups of duplicates inside each source, and `labels` the groups merged so far.
    """
    sources = int(source_rank.max(initial=0)) + 1
    count = len(labels)
    near, far = np.r_[left, right], np.r_[right, left]

    record_and_source = duplicates[near] * sources + source_rank[far]
    partners = np.unique(record_and_source * count + duplicates[far]) // count
    has_several = np.isin(record_and_source, partners[1:][partners[1:] == partners[:-1]])

    has_partner = np.isin(labels[near] * sources + source_rank[far], labels * sources + source_rank)
    is_that_partner = np.isin(labels[near] * count + duplicates[far], labels * count + duplicates)
    is_taken = has_partner & ~is_that_partner
    fails = has_several | is_taken
    return ~(fails[: len(left)] | fails[len(left) :])
