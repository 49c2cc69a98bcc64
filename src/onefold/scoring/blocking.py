"""Which pairs of records are worth comparing.

A pass puts records that agree on a few aspects into blocks, and drops the blocks too large for its budget. Where that
leaves many records out, finer passes add one more aspect.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from onefold.arrays import Flags, Ints, ranges, run_starts
from onefold.scoring.nearest import nearest_pairs, spelled_columns
from onefold.scoring.profile import Column, Profile
from onefold.scoring.values import CHUNK, Hashes, scramble
from onefold.threads import in_threads

PAIRS_PER_RECORD = 2
LEAST_BUDGET = 30_000
SMALL_BLOCK = 5
MAX_BLOCK = 200
MAX_PASSES_OF_A_WIDTH = {1: 32, 2: 28, 3: 16}
MAX_WIDTH = max(MAX_PASSES_OF_A_WIDTH)


@dataclass(frozen=True)
class Pass:
    aspects: tuple[str, ...]
    """Empty for the pass that pairs each record with those most like it in spelling."""
    size: int
    """The most records in a block, or the number of nearest records."""


class Blocks:
    """The representatives that agree with another on all of `columns`, block after block."""

    def __init__(self, profile: Profile, columns: list[Column]) -> None:
        bits = np.uint64(len(profile.sources).bit_length())
        # A sum with one salt per dictionary, so that swapped names share a block.
        salts = [next(at for at, other in enumerate(profile.columns) if other.values is c.values) for c in columns]

        def hashed(records: Ints) -> Hashes:
            hashes = np.zeros(len(records), dtype=np.uint64)
            for column, salt in zip(columns, salts, strict=True):
                positions, codes = column.expand(records)
                records, hashes = records[positions], hashes[positions] + scramble(codes + np.int64(salt << 32))
            return hashes >> bits << bits | records.view(np.uint64)

        # In pieces that stay in the processor's cache.
        pieces = np.array_split(profile.representatives, len(profile.representatives) // (2 * CHUNK) + 1)
        packed = np.concatenate([hashed(piece) for piece in pieces])
        packed.sort()
        starts = run_starts(packed >> bits)
        is_shared = ~(starts & np.r_[starts[1:], True][: len(starts)])
        self.records = (packed[is_shared] & ((np.uint64(1) << bits) - np.uint64(1))).view(np.int64)
        self.starts = np.flatnonzero(starts[is_shared])
        self.sizes = np.diff(self.starts, append=len(self.records))
        self.keyed_count = len(packed)
        # The many records of one company or title would otherwise be in no block at all.
        self.chained = len(columns) == 1 and columns[0].aspect.is_title

    def largest_within(self, budget: int) -> int:
        """The largest block size that keeps the pass within `budget` pairs."""
        sizes = np.arange(MAX_BLOCK + 1)
        blocks = np.bincount(self.sizes[self.sizes <= MAX_BLOCK], minlength=MAX_BLOCK + 1)
        return int(np.searchsorted(np.cumsum(blocks * sizes * (sizes - 1) // 2), budget, side="right")) - 1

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


def propose(profile: Profile, anchors: Flags) -> Iterator[tuple[Pass, Ints]]:
    """Every pass that might be of use, with the pairs it finds for the anchors."""
    count = len(profile.representatives)
    if spelled_columns(profile):
        nearest = Pass((), int(np.clip(100_000 // max(count, 1), 5, 30)))
        yield nearest, nearest_pairs(profile, nearest.size, anchors)
    usable = [column for column in profile.columns if column.aspect.part != "numbers" and (column.codes >= 0).any()]
    usable.sort(key=lambda column: (column.aspect.trait.role == "detail", column.agreement))

    def attempt(chosen: tuple[int, ...]) -> tuple[bool, dict[Pass, Ints]]:
        blocks = Blocks(profile, [usable[at] for at in chosen])
        size = blocks.largest_within(max(PAIRS_PER_RECORD * count, LEAST_BUDGET))
        names = tuple(usable[at].aspect.name for at in chosen)
        found = {Pass(names, limit): blocks.pairs(limit, anchors) for limit in (min(size, SMALL_BLOCK), size)}
        return blocks.sizes[blocks.sizes > size].sum() > 0.05 * blocks.keyed_count, found

    crowded: set[tuple[int, ...]] = {()}
    for width in MAX_PASSES_OF_A_WIDTH:
        choices = sorted(combinations(range(len(usable)), width), key=sum)
        choices = [chosen for chosen in choices if crowded.issuperset(combinations(chosen, width - 1))]
        choices = choices[: MAX_PASSES_OF_A_WIDTH[width]]
        for chosen, (is_crowded, found) in zip(choices, in_threads(attempt, choices), strict=True):
            crowded.update([chosen] * bool(is_crowded))
            yield from found.items()


def candidates(profile: Profile, passes: list[Pass]) -> list[Ints]:
    """The packed pairs of each pass."""
    by_name = {column.aspect.name: column for column in profile.columns}

    def run(step: Pass) -> Ints:
        if not step.aspects:
            return nearest_pairs(profile, step.size)
        return Blocks(profile, [by_name[name] for name in step.aspects]).pairs(step.size)

    return in_threads(run, passes)
