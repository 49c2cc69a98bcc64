"""The odds that two groups of records are one entity."""

import numpy as np

from onefold.arrays import Floats, Ints, ranges, run_starts
from onefold.scoring import levels
from onefold.scoring.compare import STEPS, compare
from onefold.scoring.model import Evidence, Model, match_odds
from onefold.scoring.priors import CLASSES
from onefold.scoring.profile import Profile
from onefold.scoring.threads import each
from onefold.scoring.values import scramble

# A large group is judged by this many of its records.
WITNESSES = 6
GROUP_PAIRS_PER_BATCH = 1 << 14
POWER = 0.3
TPOWER = 0.05
SIZE = 0.0
USIZE = 0.0


class Judge:
    """Compares groups as wholes: for each aspect, the mean evidence over the pairs of their records that have it.

    So a value that only one member has still counts, and one member that resembles a stranger counts for little.
    """

    def __init__(self, profile: Profile, model: Model, records: Ints) -> None:
        self.profile, self.model = profile, model
        self.records = records[np.argsort(scramble(records))]
        self.powered = [_powered(evidence) for evidence in model.evidence]
        self.starts, self.sizes = np.zeros((2, len(profile.sources)), dtype=np.int32)

    def regroup(self, labels: Ints) -> None:
        packed = np.sort(labels[self.records].astype(np.int64) << 32 | np.arange(len(self.records)))
        self.members, groups = self.records[packed & 0xFFFFFFFF], packed >> 32
        starts = np.flatnonzero(run_starts(groups))
        self.starts[groups[starts]], self.sizes[groups[starts]] = starts, np.diff(starts, append=len(groups))

    def odds(self, one: Ints, other: Ints) -> Floats:
        batches = [slice(at, at + GROUP_PAIRS_PER_BATCH) for at in range(0, len(one), GROUP_PAIRS_PER_BATCH)]
        return np.concatenate([np.zeros(0), *each(lambda batch: self._odds(one[batch], other[batch]), batches)])

    def _witnesses(self, groups: Ints) -> tuple[Ints, Ints]:
        counts = np.minimum(self.sizes[groups], WITNESSES)
        return np.repeat(np.arange(len(groups)), counts), self.members[ranges(self.starts[groups], counts)]

    def _odds(self, one: Ints, other: Ints) -> Floats:
        pairs, first = self._witnesses(one)
        positions, second = self._witnesses(other[pairs])
        pairs, first = pairs[positions], first[positions]
        left, right = np.minimum(first, second), np.maximum(first, second)
        starts = np.flatnonzero(run_starts(pairs))
        bits = np.zeros((len(one), len(CLASSES)))
        cells = self.model.discount(compare(self.profile, left, right))
        for row, (power, ratios) in zip(cells, self.powered, strict=True):
            count = np.add.reduceat(row >= STEPS, starts, dtype=np.int32)[:, None]
            total = np.add.reduceat(ratios.take(row, axis=0), starts)
            bits += np.log2((total + (count == 0)) / np.maximum(count, 1)) / power
        rates = self.model.rates[self.profile.sources[left], self.profile.sources[right]]
        rates = np.add.reduceat(rates, starts) / np.diff(starts, append=len(pairs))[:, None]
        odds = np.exp2(bits.clip(-900, 900)) * rates / self.profile.population
        size = 1.0 * self.sizes[one] * self.sizes[other]
        odds[:, -1] /= size**SIZE
        odds *= size[:, None] ** USIZE
        return match_odds(odds)


def _powered(evidence: Evidence) -> tuple[float, Floats]:
    power = TPOWER if evidence.aspect.trait.scale is levels.TEXTS else POWER
    ratios = (evidence.ratios.T**power).copy()
    ratios[:STEPS] = 0
    return power, ratios
