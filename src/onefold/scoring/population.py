"""All of an entity's records, as scoring asks about them. What learning reads is bounded, so they may lie anywhere."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, Protocol, Self

import numpy as np
import pyarrow as pa
from scipy import sparse

from onefold.arrays import Floats, Ints, scramble, sorted_distinct
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.scoring.blocking import BlockingRule, Blocks, Names, affordable
from onefold.scoring.narrowing import narrowed_entity, narrowed_keys
from onefold.scoring.nearest import search, search_vectors
from onefold.scoring.pairs import pack
from onefold.scoring.profile import Profile, profile
from onefold.scoring.score import score
from onefold.scoring.table import from_table, idle_in
from onefold.scoring.totals import Totals
from onefold.threads import in_threads

PAIRS_AT_A_TIME = 1 << 17
ALL = 2.0
"""A sampling rate that keeps every record."""


def draws(keys: Ints) -> Floats:
    """A number from 0 to 1 for each record. A sample of some share holds the records whose draw is below it."""
    return scramble(keys) / 2.0**64


class Trial(NamedTuple):
    """Blocking on some comparisons, tried out."""

    occupancy: Ints
    pairs: dict[BlockingRule, Ints]
    """For each rule that is affordable, the packed pairs whose lesser record is in the sample."""


class Population(Protocol):
    @property
    def totals(self) -> Totals: ...

    def without(self, idle: list[str]) -> Self:
        """The same records, as if these fields were not matched."""

    def drawn(self, share: float) -> Profile:
        """At least the records of a sample."""

    def holding(self, keys: Ints) -> Profile:
        """At least these records."""

    def trials(self, choices: list[Names], share: float) -> list[Trial]: ...

    def nearest(self, count: int, share: float) -> Ints:
        """The packed pairs of each record of a sample with its nearest, where it is the lesser of the two."""

    def scored(self, model: pa.Table) -> pa.Table | Frame:
        """The links and near misses among representatives. One with itself links its exact duplicates."""


class Whole:
    """A population that is all in memory."""

    def __init__(self, read_keys: Callable[[], pa.Table], entity: Entity) -> None:
        """The keys come through a function, as they take more memory than their profile and are seldom read twice."""
        self._read_keys, self._narrowed = read_keys, dict[tuple[str, ...], Self]()
        self.profile = profile(read_keys(), entity)
        self.totals = self.profile.totals

    def without(self, idle: list[str]) -> Self:
        if idle and tuple(idle) not in self._narrowed:
            entity = narrowed_entity(self.totals.entity, idle)
            self._narrowed[tuple(idle)] = type(self)(lambda: narrowed_keys(entity, self._read_keys()), entity)
        return self._narrowed.get(tuple(idle), self)

    def drawn(self, share: float) -> Profile:
        return self.profile

    def holding(self, keys: Ints) -> Profile:
        return self.profile

    def trials(self, choices: list[Names], share: float) -> list[Trial]:
        anchors = draws(np.arange(self.profile.numbering.count)) < share

        def trial(names: Names) -> Trial:
            blocks = Blocks.of(self.profile, names)
            occupancy = blocks.occupancy()
            rules = affordable(names, occupancy, self.totals)
            return Trial(occupancy, {step: blocks.pairs(step.size, anchors) for step in rules})

        return in_threads(trial, choices)

    def nearest(self, count: int, share: float) -> Ints:
        records = self.profile.representatives
        seekers = np.flatnonzero(draws(records) < share)
        pairs = sorted_distinct(*(search(vectors, records, seekers, count, self.totals) for vectors in self._vectors))
        return pairs[draws(pairs >> 32) < share]

    def candidates(self, rules: list[BlockingRule]) -> Ints:
        """The packed pairs of the rules, and each representative of exact duplicates with itself."""

        def run(rule: BlockingRule) -> Ints:
            if rule.comparisons:
                return Blocks.of(self.profile, rule.comparisons).pairs(rule.size)
            return self.nearest(rule.size, ALL)

        with_duplicates = np.flatnonzero(self.profile.standing_for > 1)
        return sorted_distinct(*in_threads(run, rules), pack(with_duplicates, with_duplicates))

    def scored(self, model: pa.Table) -> pa.Table:
        whole, learned = self.without(idle_in(model)), from_table(model, self.totals.entity)
        pairs = whole.candidates(learned.rules)
        parts = np.array_split(pairs, len(pairs) // PAIRS_AT_A_TIME + 1)
        return pa.concat_tables(in_threads(lambda part: score(whole.profile, part, learned), parts))

    @cached_property
    def _vectors(self) -> list[sparse.csr_array]:
        return search_vectors(self.profile)
