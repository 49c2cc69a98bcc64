"""All of an entity's records, as scoring asks about them. What learning reads is bounded, so they may lie anywhere."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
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

    def for_clustering(self, keys: Frame) -> tuple[Frame, Callable[[pa.Table], Profile]]:
        """The keys to cluster, which have at least the columns of `keys`, and how to profile one partition of them."""


class Scorer[Pairs](ABC):
    """Which pairs a model scores. A subclass finds and scores them where its records lie."""

    totals: Totals

    def scored(self, model: pa.Table) -> pa.Table | Frame:
        narrowed = self.without(idle_in(model))
        return narrowed._score(narrowed.candidates(from_table(model, self.totals.entity).rules), model)

    def candidates(self, rules: list[BlockingRule]) -> Pairs:
        """The pairs of the rules, and each representative of exact duplicates with itself."""
        searches: list[Callable[[], list[Pairs]]] = []
        if blocking := [rule for rule in rules if rule.comparisons]:
            searches.append(partial(self._blocked_pairs, blocking))
        searches += [partial(self._nearest_pairs, rule.size) for rule in rules if not rule.comparisons]
        return self._union([*searches, self._self_pairs])

    @abstractmethod
    def without(self, idle: list[str]) -> Self: ...

    @abstractmethod
    def _blocked_pairs(self, rules: list[BlockingRule]) -> list[Pairs]: ...

    @abstractmethod
    def _nearest_pairs(self, count: int) -> list[Pairs]: ...

    @abstractmethod
    def _self_pairs(self) -> list[Pairs]: ...

    @abstractmethod
    def _union(self, searches: list[Callable[[], list[Pairs]]]) -> Pairs:
        """The distinct pairs that the searches find."""

    @abstractmethod
    def _score(self, pairs: Pairs, model: pa.Table) -> pa.Table | Frame: ...


class Whole(Scorer[Ints]):
    """A population that is all in memory. Its pairs are packed into integers."""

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

    def for_clustering(self, keys: Frame) -> tuple[Frame, Callable[[pa.Table], Profile]]:
        # Not through `self`, whose search vectors would then stay in memory.
        own = self.profile
        return keys, lambda _: own

    def _blocked_pairs(self, rules: list[BlockingRule]) -> list[Ints]:
        return in_threads(lambda rule: Blocks.of(self.profile, rule.comparisons).pairs(rule.size), rules)

    def _nearest_pairs(self, count: int) -> list[Ints]:
        return [self.nearest(count, ALL)]

    def _self_pairs(self) -> list[Ints]:
        with_duplicates = np.flatnonzero(self.profile.standing_for > 1)
        return [pack(with_duplicates, with_duplicates)]

    def _union(self, searches: list[Callable[[], list[Ints]]]) -> Ints:
        return sorted_distinct(*(pairs for found in in_threads(lambda run: run(), searches) for pairs in found))

    def _score(self, pairs: Ints, model: pa.Table) -> pa.Table:
        learned = from_table(model, self.totals.entity)
        batches = np.array_split(pairs, len(pairs) // PAIRS_AT_A_TIME + 1)
        return pa.concat_tables(in_threads(lambda batch: score(self.profile, batch, learned), batches))

    @cached_property
    def _vectors(self) -> list[sparse.csr_array]:
        return search_vectors(self.profile)
