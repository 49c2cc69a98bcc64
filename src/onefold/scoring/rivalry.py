"""A record has at most one match in a duplicate-free source, so its candidates there compete for it."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats, Ints, encode

CONTENDERS = 2


class Rivalry:
    """A seat is one record's place for a match from one source. Each pair bids for two seats."""

    def __init__(self, ends: Ints, sources: Ints, duplicate_free: Flags) -> None:
        records, sought = ends.ravel(), sources[::-1].ravel()
        self.limited = duplicate_free[sought].reshape(2, -1)
        self.seats = encode(pa.array(records * len(duplicate_free) + sought))[0].reshape(2, -1)
        self.vacancy = np.ones(ends.shape)

    def __bool__(self) -> bool:
        return bool(self.limited.any())

    def settle(self, odds: Floats) -> Floats:
        """Each pair's odds once its rivals are allowed for, by belief propagation from the last call's state."""
        odds = odds.clip(max=1e12)
        for _ in range(3):
            bids = odds * self.vacancy[::-1] * self.limited
            rivals = np.bincount(self.seats.ravel(), bids.ravel())[self.seats] - bids
            self.vacancy = 1 / (1 + rivals.clip(0))
        return odds * self.vacancy[0] * self.vacancy[1]

    def contenders(self, odds: Floats) -> Flags:
        """Whether each pair is among the best few for both of its seats."""
        seats = self.seats.ravel()
        order = np.lexsort((-np.tile(odds, 2), seats))
        leading = np.ones(len(order), dtype=bool)
        leading[order[CONTENDERS:]] = seats[order[CONTENDERS:]] != seats[order[:-CONTENDERS]]
        return np.logical_and(*(leading.reshape(2, -1) | ~self.limited))
