"""The values that compete within each entity, and the steps that narrow them down to one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Floats, Ints, encode, run_starts, whole
from onefold.fields.strings import flags

NONE = -1
_MOST_COMPARED = 2
Score = Callable[[Ints], Floats | Ints | Flags]
"""For some candidates, how good each is. Higher is better."""


@dataclass(frozen=True)
class Candidates:
    """One for each record, and one more for each further column of a field.

    They are numbered by entity, and within it in the order that breaks ties: the more trusted source, the more recent
    record, the lower id. A set of candidates is an ascending array of their numbers, here called `rows`.
    """

    entity_count: int
    entity: Ints
    source: Ints
    recency: Floats
    member: Ints
    """The record's row in the table of members."""
    width: int = 1
    """How many candidates each record has."""

    @classmethod
    def of_members(cls, members: pa.Table, entity: Ints) -> Self:
        source, recency = members["source_rank"].to_numpy(), members["_recency"].fill_null(-np.inf).to_numpy()
        order = np.lexsort((members["record_key"].to_numpy(), -recency, entity.astype(np.int64) << 6 | source))
        return cls(
            int(entity.max(initial=-1)) + 1, entity[order], source[order], recency[order], order.astype(np.int32)
        )

    def widened(self, width: int) -> Self:
        if width == 1:
            return self
        entity, source, member = (np.repeat(own, width) for own in (self.entity, self.source, self.member))
        return type(self)(self.entity_count, entity, source, np.repeat(self.recency, width), member, width)

    @cached_property
    def all(self) -> Ints:
        return np.arange(len(self.entity), dtype=np.int32)

    def contested(self, rows: Ints) -> Flags:
        """Whether each has a rival in its entity."""
        is_first = run_starts(self.entity[rows])
        return ~(is_first & np.roll(is_first, -1))

    def narrow(self, rows: Ints, score: Score, codes: Ints | None = None) -> Ints:
        """The best of each entity. Only those with rivals are scored, and with `codes`, only rivals that disagree."""
        contested = self.contested(rows) if codes is None else self.disagree(codes, rows)
        if not contested.any():
            return rows
        rivals = rows[contested]
        scores, is_first = score(rivals), run_starts(self.entity[rivals])
        is_kept = ~contested
        is_kept[contested] = scores == np.maximum.reduceat(scores, np.flatnonzero(is_first))[np.cumsum(is_first) - 1]
        return rows[is_kept]

    def first(self, rows: Ints) -> Ints:
        """For each entity, the first of its rows, or NONE."""
        firsts, found = rows[run_starts(self.entity[rows])], np.full(self.entity_count, NONE, dtype=np.int32)
        found[self.entity[firsts]] = firsts
        return found

    def first_alike(self, rows: Ints, values: pa.Array) -> Ints:
        """For each of the rows, the first of them in its entity that has an equal value."""
        entity = self.entity[rows]
        is_first, position = run_starts(entity), np.arange(len(rows))
        # Comparing costs less than hashing. So the first values of an entity are compared with all that follow them.
        firsts, pending = rows.copy(), position
        for _ in range(_MOST_COMPARED):
            leaders = pending[np.maximum.accumulate(np.arange(len(pending)) * is_first)][~is_first]
            pending = pending[~is_first]
            is_alike = are_equal(values.take(pending), values.take(leaders))
            firsts[pending[is_alike]] = rows[leaders[is_alike]]
            pending = pending[~is_alike]
            is_first = run_starts(entity[pending])
        codes, distinct = encode(values.take(pending))
        pairs = entity[pending].astype(np.int64) * (len(distinct) + 1) + codes + 1
        _, first_of_pair, pair = np.unique(pairs, return_index=True, return_inverse=True)
        firsts[pending] = rows[pending[first_of_pair[pair]]]
        return firsts

    def votes(self, codes: Ints, rows: Ints) -> Ints:
        """For each of the rows, how many sources hold its value. `codes` number the values of all candidates."""
        voters, own = np.zeros(len(codes) + 1, dtype=np.int64), codes[rows]
        np.bitwise_or.at(voters, own, np.int64(1) << self.source[rows])
        return np.bitwise_count(voters[own])

    def disagree(self, codes: Ints, rows: Ints) -> Flags:
        """For each of the rows, whether those of its entity have more than one code."""
        entity, is_split = self.entity[rows], np.zeros(self.entity_count, dtype=bool)
        is_split[entity[run_starts(codes[rows]) & ~run_starts(entity)]] = True
        return is_split[entity]


def are_equal(one: pa.Array, other: pa.Array) -> Flags:
    """A null equals nothing."""
    return flags(whole(pc.equal(one, other)).fill_null(False))


def value_starts(values: pa.Array | pa.ChunkedArray) -> Flags:
    """As `run_starts`, for Arrow's values."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = ~are_equal(values[1:], values[:-1])
    return starts


def take_or_null(values: pa.Array, positions: Ints) -> pa.Array:
    return values.take(pa.array(positions, mask=positions == NONE))
