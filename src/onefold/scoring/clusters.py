"""The odds that two groups of records are one entity."""

import numpy as np

from onefold.arrays import Flags, Floats, Ints, ranges, run_starts, scramble, sorted_distinct
from onefold.scoring import levels
from onefold.scoring.compare import SAME, STEPS, Outcomes
from onefold.scoring.model import Model, Parameters, match_odds
from onefold.scoring.pairs import unpack
from onefold.scoring.priors import CLASSES, MATCHING
from onefold.scoring.profile import Profile
from onefold.scoring.totals import LEAST_POPULATION
from onefold.threads import in_threads

# A large group is judged by this many of its records.
SAMPLE_SIZE = 12
RECORD_PAIRS_PER_BATCH = 1 << 16
# The power of the mean over record pairs: 1 lets the best pair decide, and 0 is the geometric mean. Some pair of texts
# is always fairly alike, so those need the wider agreement.
POWER = 0.3
POWER_FOR_TEXTS = 0.12
MOST_SIZE_CREDIT = 15
STRANGERS_ODDS = 0.2
CONFLICT_BITS = -2
NEIGHBOUR = CLASSES.index("neighbour")


class ClusterScorer:
    """Compares groups as wholes: for each comparison, the mean evidence over the pairs of their records that have it.

    So a value that only one member has still counts, and one member that resembles a stranger counts for little.
    """

    def __init__(self, profile: Profile, model: Model, records: Ints) -> None:
        """`records` are the representatives in all groups that may come to be compared."""
        self.profile, self.model = profile, model
        self.records = records[np.argsort(scramble(profile.numbering.keys(records)))]
        self.has_title = any(column.comparison.is_title for column in profile.columns)
        self.powered = [_powered(own) for own in model.parameters]
        self.starts, self.sizes, self.record_counts = np.zeros((3, len(profile.sources)), dtype=np.int64)

    def regroup(self, labels: Ints) -> None:
        packed = np.sort(labels[self.records].astype(np.int64) << 32 | np.arange(len(self.records)))
        self.members, groups = self.records[packed & 0xFFFFFFFF], packed >> 32
        starts = np.flatnonzero(run_starts(groups))
        self.starts[groups[starts]], self.sizes[groups[starts]] = starts, np.diff(starts, append=len(groups))
        if self.has_title:
            self.record_counts = np.bincount(labels, minlength=len(labels))

    def odds(self, one: Ints, other: Ints) -> Floats:
        return self._weigh(one, other)[0]

    def oppositions(self, one: Ints, other: Ints) -> tuple[Flags, Flags]:
        """Whether the groups are plainly two entities since a field conflicts, and since they are neighbours.

        Having no field in common does not make them so. Nor do other near misses, which the parts of one large
        entity often seem to be.
        """
        odds, worst_bits, neighbour_odds = self._weigh(one, other)
        return (odds < STRANGERS_ODDS) & (worst_bits < CONFLICT_BITS), (odds < STRANGERS_ODDS) & (neighbour_odds > 1)

    def _weigh(self, one: Ints, other: Ints) -> Floats:
        """Rows of the odds of a match, the weight of the comparison most against it, and the odds of neighbours."""
        if not len(one):
            return np.zeros((3, 0))
        work = np.cumsum(self.sizes[one].clip(max=SAMPLE_SIZE) * self.sizes[other].clip(max=SAMPLE_SIZE))
        batches = np.split(np.arange(len(one)), np.flatnonzero(run_starts(work // RECORD_PAIRS_PER_BATCH))[1:])
        return np.hstack(in_threads(lambda batch: self._weigh_batch(one[batch], other[batch]), batches))

    def _sample(self, groups: Ints) -> tuple[Ints, Ints]:
        counts = np.minimum(self.sizes[groups], SAMPLE_SIZE)
        return np.repeat(np.arange(len(groups)), counts), self.members[ranges(self.starts[groups], counts)]

    def _weigh_batch(self, one: Ints, other: Ints) -> Floats:
        pairs, first = self._sample(one)
        positions, second = self._sample(other[pairs])
        pairs, first = pairs[positions], first[positions]
        left, right = np.minimum(first, second), np.maximum(first, second)
        starts = np.flatnonzero(run_starts(pairs))
        bits, worst_bits = np.zeros((len(one), len(CLASSES))), np.zeros(len(one))
        outcomes = self.model.compare(self.profile, left, right)
        self._discount_members(outcomes, pairs, starts, self.sizes[one] + self.sizes[other] - 2)
        counts = np.add.reduceat(outcomes >= STEPS, starts, axis=1, dtype=np.int32)
        for row, count, (power, ratios) in zip(outcomes, counts[:, :, None], self.powered, strict=True):
            total = np.add.reduceat(ratios.take(row, axis=0), starts)
            own = np.log2((total + (count == 0)) / np.maximum(count, 1)) / power
            bits, worst_bits = bits + own, np.minimum(worst_bits, own[:, 0])
        rates = self._rates(self.profile.sources[left], self.profile.sources[right], pairs, starts)
        odds = self.model.class_odds(bits.T, rates, self.profile.totals.population)
        if self.has_title:
            # Where a company or title has many records, it is also written in many ways, so large groups get credit.
            size = np.sqrt(self.record_counts[one] * self.record_counts[other] / 4).clip(1, MOST_SIZE_CREDIT)
            odds[np.array(CLASSES) != "variant"] *= size ** ((rates[0] - 1) / 2).clip(0, 1)
        return np.stack([self.model.limit(match_odds(odds), counts > 0), worst_bits, odds[NEIGHBOUR]])

    def _rates(self, one: Ints, other: Ints, pairs: Ints, starts: Ints) -> Floats:
        """For each class and pair of groups, the mean rate over the sources `one` and `other` of its record pairs."""
        rates = np.add.reduceat(self.model.rates_between(one, other), starts, axis=1) / np.diff(
            starts, append=len(pairs)
        )
        # Groups that each hold a record of one source are one entity only if that source repeats itself.
        sharing, source = unpack(sorted_distinct((pairs << 32 | one)[one == other]))
        repeats = np.ones(len(starts))
        np.multiply.at(repeats, sharing, (self.model.rates[0, source, source] / rates[0, sharing]).clip(max=1))
        rates[:MATCHING] *= repeats
        return rates

    def _discount_members(self, outcomes: Outcomes, pairs: Ints, starts: Ints, further: Ints) -> None:
        """A rare value is no commoner among strangers for being held by the `further` members of the two groups."""
        for row, column in zip(outcomes, self.profile.columns, strict=True):
            if column.comparison.prior.strangers >= 1:
                continue
            is_same = row // STEPS == SAME
            holding = further * np.add.reduceat(is_same, starts, dtype=np.int32) / np.diff(starts, append=len(pairs))
            rows = np.flatnonzero(is_same & (holding > 0)[pairs])
            total = max(column.summary.held, LEAST_POPULATION)
            others = 2 ** (row[rows] % STEPS / -2) * total - holding[pairs[rows]]
            steps = np.rint(-2 * np.log2(others.clip(column.comparison.prior.strangers) / total)).clip(0, STEPS - 1)
            row[rows] = np.maximum(row[rows], SAME * STEPS + steps)


def _powered(own: Parameters) -> tuple[float, Floats]:
    power = POWER_FOR_TEXTS if own.comparison.scale is levels.TEXTS else POWER
    ratios = np.ascontiguousarray(own.ratios.T**power)
    ratios[:STEPS] = 0
    return power, ratios
