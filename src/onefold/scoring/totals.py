"""What scoring knows of all of an entity's records, however few of them it holds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from onefold.arrays import Flags, Floats, Ints
from onefold.declaration.entity import Entity
from onefold.scoring.comparisons import Comparison

# A smaller table is read as a sample from this many records: that six records hold one Marsh does not make it common.
LEAST_POPULATION = 1000


class Summary(NamedTuple):
    """The values of one comparison, summed up."""

    held: int
    """How many values the records hold, exact duplicates counting once."""
    agreement: float
    """The chance that two unrelated records agree."""
    has_several: bool
    """Some record holds more than one."""


@dataclass(frozen=True)
class Totals:
    entity: Entity
    record_counts: Ints
    """By source."""
    source_sizes: Ints
    """The representatives of each source."""
    summaries: dict[str, Summary]
    gram_weights: dict[str, Floats]
    """For each comparison of text. Empty where all records are at hand to count them."""

    @property
    def representative_count(self) -> int:
        return int(self.source_sizes.sum())

    @property
    def population(self) -> int:
        return max(self.representative_count, LEAST_POPULATION)

    @property
    def duplicate_free(self) -> Flags:
        return np.array([source.duplicate_free for source in self.entity.sources.values()])

    def may_match(self, left: Ints, right: Ints) -> Flags:
        """For pairs of record keys, which run source by source: whether no duplicate-free source holds both."""
        allowed, ends = np.ones(len(left), dtype=bool), np.cumsum(self.record_counts)
        for rank in np.flatnonzero(self.duplicate_free):
            start, end = ends[rank] - self.record_counts[rank], ends[rank]
            allowed &= (left < start) | (left >= end) | (right < start) | (right >= end)
        return allowed


def frequencies_of(comparison: Comparison, counts: Ints, lengths: Ints, held: int) -> Floats:
    """For values of these counts and lengths in bytes, the chance that an unrelated record has each."""
    total = max(held, 1)
    # The two records being compared say nothing about how many others hold their value.
    others = np.maximum(counts - 2, 0) if comparison.repeats_by_chance else np.zeros(len(counts))
    frequencies = np.maximum(
        (others + comparison.prior.strangers) / max(total, LEAST_POPULATION), (others - 20) / total
    )
    if comparison.prior.strangers < 1:
        # However seldom it is seen, a short value is easy to hit on.
        per_character = 0.05 if comparison.is_title else 0.15
        frequencies = np.maximum(frequencies, (per_character ** np.arange(21))[np.minimum(lengths, 20)])
    return frequencies.astype(np.float32)


def summary_of(record_counts: Ints, frequencies: Floats, has_several: bool) -> Summary:
    """`record_counts` says how many records hold a value of each frequency."""
    held = int(record_counts.sum())
    # Rounded, so that the order of the sum does not show.
    agreement = float(np.float32((record_counts * frequencies).sum() / held)) if held else 1 / LEAST_POPULATION
    return Summary(held, agreement, has_several)
