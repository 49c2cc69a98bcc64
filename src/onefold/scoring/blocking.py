"""Which pairs of records are worth comparing.

A rule puts records that agree on a few comparisons into blocks, and drops the blocks too large for its budget.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from onefold.arrays import CHUNK, Flags, Floats, Hashes, Ints, ranges, run_starts, scramble
from onefold.scoring.comparisons import comparisons_of
from onefold.scoring.levels import DISTANCES
from onefold.scoring.profile import Profile
from onefold.scoring.totals import Totals

PAIRS_PER_RECORD = 2
LEAST_BUDGET = 30_000
SMALL_BLOCK = 5
MAX_BLOCK = 200
MAX_WIDTH = 3
# In radians, about 300 m.
GRID_CELL = 5e-5
Names = tuple[str, ...]


@dataclass(frozen=True)
class BlockingRule:
    comparisons: Names
    """Empty for the rule that pairs each record with those most like it in spelling."""
    size: int
    """The most records in a block, or the number of nearest records."""


def memberships(profile: Profile, names: Names) -> Iterator[tuple[Hashes, Ints]]:
    """Each representative with a hash of each of its blocks, in pieces that stay in the processor's cache."""
    columns = profile.columns_named(names)
    # A sum with one salt per dictionary, so that swapped names share a block.
    salts = [next(at for at, other in enumerate(profile.columns) if other.values is c.values) for c in columns]
    # Codes cost no hashing, but mean nothing in another part.
    is_whole = profile.numbering.count == profile.totals.record_counts.sum()
    for records in np.array_split(profile.representatives, len(profile.representatives) // (2 * CHUNK) + 1):
        hashes = np.zeros(len(records), dtype=np.uint64)
        for column, salt in zip(columns, salts, strict=True):
            positions, codes = column.expand(records)
            if column.comparison.scale is DISTANCES:
                positions, values = np.tile(positions, 2), grid_cells(column.values.points[codes])
            else:
                values = codes if is_whole else column.values.hashes[codes].view(np.int64)
            records, hashes = records[positions], hashes[positions] + scramble(values + np.int64(salt << 32))
        yield hashes, records


def grid_cells(points: Floats) -> Ints:
    """The cell of each point in one grid, then in a grid half a cell away, so that few borders part two near points."""
    cells = np.floor(np.r_[points, points + GRID_CELL / 2] / GRID_CELL).astype(np.int64)
    return (cells[:, 0] << 21) + (cells[:, 1] << 1) + np.repeat([0, 1], len(points))


def is_chained(names: Names, totals: Totals) -> bool:
    """Whether a block too large is linked as a chain, as it may well hold the many records of one entity.

    So it is with a title, a person's whole name, and a value that strangers seldom share.
    """
    priors = [comparison.prior for comparison in comparisons_of(totals.entity) if comparison.name in names]
    roles = sorted(prior.role for prior in priors)
    return roles == ["family", "given"] or (roles in (["title"], ["own"], ["contact"]) and priors[0].strangers < 1)


class Blocks:
    """The records that share a hash with another, block after block."""

    def __init__(self, members: Iterable[tuple[Hashes, Ints]], record_count: int, chained: bool) -> None:
        bits = np.uint64(record_count.bit_length())
        packed = np.concatenate([hashes >> bits << bits | records.view(np.uint64) for hashes, records in members])
        packed.sort()
        starts = run_starts(packed >> bits)
        is_shared = ~(starts & np.r_[starts[1:], True][: len(starts)])
        self.records = (packed[is_shared] & ((np.uint64(1) << bits) - np.uint64(1))).view(np.int64)
        self.starts = np.flatnonzero(starts[is_shared])
        self.sizes = np.diff(self.starts, append=len(self.records))
        self.keyed_count, self.chained = len(packed), chained

    @classmethod
    def of(cls, profile: Profile, names: Names) -> Blocks:
        return cls(memberships(profile, names), profile.numbering.count, is_chained(names, profile.totals))

    def occupancy(self) -> Ints:
        """How many records are in blocks of each size. The last entry is for all blocks above `MAX_BLOCK`."""
        held = np.bincount(self.sizes.clip(max=MAX_BLOCK + 1), self.sizes, MAX_BLOCK + 2).astype(np.int64)
        held[1] = self.keyed_count - len(self.records)
        return held

    def pairs(self, size: int, anchors: Flags | None = None) -> Ints:
        """Pairs in blocks of up to `size` records; with `anchors`, only those whose lesser record is one."""
        if anchors is None:
            kept = (self.sizes <= size) | self.chained
            sizes = self.sizes[kept]
            places, ends = ranges(self.starts[kept], sizes - 1), np.repeat(self.starts[kept] + sizes, sizes - 1)
            sizes = np.repeat(sizes, sizes - 1)
        else:
            places = np.flatnonzero(anchors.take(self.records))
            block = np.searchsorted(self.starts, places, side="right") - 1
            sizes, ends = self.sizes[block], self.starts[block] + self.sizes[block]
        later = (ends - places - 1).clip(0)
        later = np.where(sizes <= size, later, later.clip(max=2 * self.chained))
        left, right = np.repeat(self.records[places], later), self.records[ranges(places + 1, later)]
        return (left << 32 | right)[left != right]


def affordable(names: Names, occupancy: Ints, totals: Totals) -> list[BlockingRule]:
    """A rule on small blocks, then one on the largest that keep within the budget of pairs."""
    pair_counts = np.cumsum(occupancy[:-1] * (np.arange(MAX_BLOCK + 1) - 1) // 2)
    budget = max(PAIRS_PER_RECORD * totals.representative_count, LEAST_BUDGET)
    size = int(np.searchsorted(pair_counts, budget, side="right")) - 1
    return [BlockingRule(names, limit) for limit in dict.fromkeys((min(size, SMALL_BLOCK), size))]
