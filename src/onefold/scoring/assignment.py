"""Soft one-to-one assignment. The less a source repeats itself, the more a record's candidates in it compete."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Floats, Ints, encode
from onefold.scoring.priors import MATCHING
from onefold.scoring.totals import Totals

CONTENDERS = 2
SWEEPS = 3


def repetition(rates: Floats, totals: Totals) -> Floats:
    """For a record of each source, and each source of its matches: the prior odds of a second match against a first."""
    matches = rates[:MATCHING].sum(axis=0)
    return (np.diag(matches) * ~totals.duplicate_free / matches).clip(max=1)


class Assignment:
    """Each record has a slot for a match from each source. A pair needs two slots, one at each of its records."""

    def __init__(self, ends: Ints, sources: Ints, source_count: int) -> None:
        self.source_pairs = sources.astype(np.intp) * source_count + sources[::-1]
        self.slots = encode(pa.array(ends.ravel() * source_count + sources[::-1].ravel()))[0].reshape(2, -1)
        self.availability = np.ones(ends.shape)

    def discount(self, odds: Floats, repeats: Floats) -> Floats:
        """The factor on each pair's odds that allows for its rivals, by belief propagation from the last call's state.

        `repeats` is as `repetition` gives it.
        """
        if (repeats == 1).all():
            return np.ones(len(odds))
        odds, repeats = odds.clip(max=1e12), repeats.take(self.source_pairs)
        for _ in range(SWEEPS):
            claims = odds * self.availability[::-1]
            rivals = (np.bincount(self.slots.ravel(), claims.ravel())[self.slots] - claims).clip(0)
            self.availability = (1 + repeats * rivals) / (1 + rivals)
        return self.availability[0] * self.availability[1]

    def runners_up(self, odds: Floats, repeats: Floats) -> Floats:
        """For each pair, 0 if it is among the best few for both its slots. Otherwise, how exclusive that slot is."""
        if (repeats == 1).all():
            return np.zeros(len(odds))
        slots = self.slots.ravel()
        order = np.lexsort((-np.tile(odds, 2), slots))
        leading = np.ones(len(order), dtype=bool)
        leading[order[CONTENDERS:]] = slots[order[CONTENDERS:]] != slots[order[:-CONTENDERS]]
        return (~leading.reshape(2, -1) * (1 - repeats.take(self.source_pairs))).max(axis=0)
