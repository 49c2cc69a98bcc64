"""All of an entity's records, as learning asks about them. Every answer is bounded, so they may lie anywhere."""

from typing import NamedTuple, Protocol

import numpy as np

from onefold.arrays import Floats, Ints, scramble
from onefold.scoring.blocking import Blocks, Names, Pass, affordable
from onefold.scoring.nearest import nearest_pairs
from onefold.scoring.profile import Profile
from onefold.scoring.totals import Totals
from onefold.threads import in_threads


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
        """As `nearest_pairs`, with a sample for anchors."""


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
        return nearest_pairs(self.profile, count, lots(np.arange(self.profile.numbering.count)) < share)
