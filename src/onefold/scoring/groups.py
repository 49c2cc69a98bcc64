"""The odds that two groups of records are one entity."""

import numpy as np

from onefold.arrays import Floats, Ints, ranges, run_starts
from onefold.scoring.compare import STEPS, compare
from onefold.scoring.model import Model, match_odds
from onefold.scoring.priors import CLASSES
from onefold.scoring.profile import Profile
from onefold.scoring.values import scramble

# A large group is judged by this many of its records.
WITNESSES = 6
PAIRS_PER_BATCH = 1 << 15
POWER = 1.0
SIZE = 0.0


class Judge:
    """Compares groups as wholes: for each aspect, the mean evidence over the pairs of their records that have it.

    So a value that only one member has still counts, and one member that resembles a stranger counts for little.
    """

    def __init__(self, profile: Profile, model: Model, records: Ints) -> None:
        self.profile, self.model = profile, model
        self.records = records[np.argsort(scramble(records))]

    def regroup(self, labels: Ints) -> None:
        packed = np.sort(labels[self.records].astype(np.int64) << 32 | np.arange(len(self.records)))
        self.members, self.labels = self.records[packed & 0xFFFFFFFF], packed >> 32

    def sizes(self, groups: Ints) -> Ints:
        return np.searchsorted(self.labels, groups, side="right") - np.searchsorted(self.labels, groups)

    def odds(self, one: Ints, other: Ints) -> Floats:
        batches = [slice(start, start + PAIRS_PER_BATCH) for start in range(0, len(one), PAIRS_PER_BATCH)]
        return np.concatenate([np.zeros(0), *(self._odds(one[batch], other[batch]) for batch in batches)])

    def _witnesses(self, groups: Ints) -> tuple[Ints, Ints]:
        counts = np.minimum(self.sizes(groups), WITNESSES)
        return np.repeat(np.arange(len(groups)), counts), self.members[
            ranges(np.searchsorted(self.labels, groups), counts)
        ]

    def _odds(self, one: Ints, other: Ints) -> Floats:
        pairs, first = self._witnesses(one)
        positions, second = self._witnesses(other[pairs])
        pairs, first = pairs[positions], first[positions]
        left, right = np.minimum(first, second), np.maximum(first, second)
        starts = np.flatnonzero(run_starts(pairs))
        bits = np.zeros((len(one), len(CLASSES)))
        cells = self.model.discount(compare(self.profile, left, right))
        for row, evidence in zip(cells, self.model.evidence, strict=True):
            ratios = evidence.ratios.T.copy() ** POWER
            ratios[:STEPS] = 0
            count = np.add.reduceat(row >= STEPS, starts, dtype=np.int32)[:, None]
            bits += (
                np.log2((np.add.reduceat(ratios.take(row, axis=0), starts) + (count == 0)) / np.maximum(count, 1))
                / POWER
            )
        rates = self.model.rates[self.profile.sources[left], self.profile.sources[right]]
        rates = np.add.reduceat(rates, starts) / np.diff(starts, append=len(pairs))[:, None]
        return (
            match_odds(np.exp2(bits.clip(-900, 900)) * rates / self.profile.population)
            * (1.0 * self.sizes(one) * self.sizes(other)) ** SIZE
        )
