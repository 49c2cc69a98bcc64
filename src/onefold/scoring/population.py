"""All of an entity's records, as scoring asks about them. What learning reads is bounded, so they may lie anywhere."""

from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa
from scipy import sparse

from onefold.arrays import Floats, Ints, scramble, sorted_distinct
from onefold.engines import Frame
from onefold.scoring.blocking import Blocks, Names, Pass, affordable
from onefold.scoring.nearest import search, search_vectors
from onefold.scoring.pairs import pack
from onefold.scoring.profile import Profile
from onefold.scoring.score import score
from onefold.scoring.table import from_table
from onefold.scoring.totals import Totals
from onefold.threads import in_threads

PAIRS_AT_A_TIME = 1 << 17
ALL = 2.0
"""A share that every lot is below."""


def lots(keys: Ints) -> Floats:
    """A number from 0 to 1 for each record. A sample of some share holds the records whose lot is below it."""
    return scramble(keys) / 2.0**64


class Trial(NamedTuple):
    """Blocking on some aspects, tried out."""

    occupancy: Ints
    pairs: dict[Pass, Ints]
    """For each pass that is affordable, the packed pairs whose lesser record is in the sample."""


class Population(Protocol):
    @property
    def totals(self) -> Totals: ...

    def drawn(self, share: float) -> Profile:
        """At least the records of a sample."""

    def holding(self, keys: Ints) -> Profile:
        """At least these records."""

    def trials(self, choices: list[Names], share: float) -> list[Trial]: ...

    def nearest(self, count: int, share: float) -> Ints:
        """The packed pairs of each record of a sample with its nearest, where it is the lesser of the two."""

    def scored(self, model: pa.Table) -> pa.Table | Frame:
        """The links and near misses among representatives. One with itself says that its twins match each other."""


class Whole:
    """A population that is all in memory."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self.totals = profile, profile.totals

    def drawn(self, share: float) -> Profile:
        return self.profile

    def holding(self, keys: Ints) -> Profile:
        return self.profile

    def trials(self, choices: list[Names], share: float) -> list[Trial]:
        anchors = lots(np.arange(self.profile.numbering.count)) < share

        def trial(names: Names) -> Trial:
            blocks = Blocks.of(self.profile, names)
            occupancy = blocks.occupancy()
            passes = affordable(names, occupancy, self.totals)
            return Trial(occupancy, {step: blocks.pairs(step.size, anchors) for step in passes})

        return in_threads(trial, choices)

    def nearest(self, count: int, share: float) -> Ints:
        records = self.profile.representatives
        seekers = np.flatnonzero(lots(records) < share)
        pairs = sorted_distinct(*(search(vectors, records, seekers, count, self.totals) for vectors in self._vectors))
        return pairs[lots(pairs >> 32) < share]

    def candidates(self, passes: list[Pass]) -> Ints:
        """The packed pairs of the passes, and each representative of twins with itself."""

        def run(step: Pass) -> Ints:
            return (
                Blocks.of(self.profile, step.aspects).pairs(step.size) if step.aspects else self.nearest(step.size, ALL)
            )

        with_twins = np.flatnonzero(self.profile.standing_for > 1)
        return sorted_distinct(*in_threads(run, passes), pack(with_twins, with_twins))

    def scored(self, model: pa.Table) -> pa.Table:
        learned = from_table(model, self.totals.entity)
        pairs = self.candidates(learned.passes)
        parts = np.array_split(pairs, len(pairs) // PAIRS_AT_A_TIME + 1)
        return pa.concat_tables(in_threads(lambda part: score(self.profile, part, learned), parts))

    @cached_property
    def _vectors(self) -> list[sparse.csr_array]:
        return search_vectors(self.profile)
