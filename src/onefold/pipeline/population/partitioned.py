"""Learning from, and scoring, records that lie in several partitions."""

from collections.abc import Callable
from functools import partial
from typing import Self

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, sorted_distinct
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.numbering import ENDS, in_key_order
from onefold.pipeline.partitions.several import hash_partitioned
from onefold.pipeline.population.blocks import PartitionedBlocks
from onefold.pipeline.population.counts import counted
from onefold.pipeline.population.nearest import nearest_pairs
from onefold.pipeline.rows import selected
from onefold.scoring.blocking import BlockingRule, Names, affordable
from onefold.scoring.narrowing import narrowed_entity, narrowed_keys
from onefold.scoring.nearest import spelled_comparisons
from onefold.scoring.pairs import pack
from onefold.scoring.population import ALL, Scorer, Trial, draws
from onefold.scoring.profile import Profile, profile
from onefold.scoring.score import score
from onefold.scoring.table import from_table
from onefold.scoring.totals import Totals


class Partitioned(Scorer[Frame]):
    """A `Population` that stays with the engine. Its pairs are frames of `(left_key, right_key)`."""

    def __init__(self, keys: Frame, entity: Entity) -> None:
        self.engine, self._uncounted, self._narrowed = keys.engine, keys, dict[tuple[str, ...], Self]()
        self.keys, self.totals = counted(keys, entity)
        self.profiled = partial(_profile, self.totals)

    def without(self, idle: list[str]) -> Self:
        if idle and tuple(idle) not in self._narrowed:
            entity, keys = narrowed_entity(self.totals.entity, idle), self._uncounted
            by_keys = hash_partitioned(keys, int(self.totals.record_counts.sum()), *entity.matched)
            keys = self.engine.per_partition(lambda rows: narrowed_keys(entity, in_key_order(rows)), rows=by_keys)
            self._narrowed[tuple(idle)] = type(self)(keys, entity)
        return self._narrowed.get(tuple(idle), self)

    def drawn(self, share: float) -> Profile:
        sample = self.engine.mapped(lambda keys: keys.filter(draws(keys["record_key"].to_numpy()) < share), self.keys)
        return self.profiled(sample.read())

    def holding(self, keys: Ints) -> Profile:
        sql = "select * from keys where record_key in (select record_key from wanted)"
        return self.profiled(
            self.engine.sql(sql, keys=self.keys, wanted=pa.table({"record_key": np.unique(keys)})).read()
        )

    def trials(self, choices: list[Names], share: float) -> list[Trial]:
        blocks = PartitionedBlocks(self.keys, self.profiled, self.totals, choices)
        occupancies = blocks.occupancies()
        rules = [affordable(names, held, self.totals) for names, held in zip(choices, occupancies, strict=True)]
        steps = [step for own in rules for step in own]
        found = blocks.pairs(steps, share).read()
        pairs, numbers = _packed(found), found["step"].to_numpy()
        return [
            Trial(held, {step: pairs[numbers == steps.index(step)] for step in own})
            for held, own in zip(occupancies, rules, strict=True)
        ]

    def nearest(self, count: int, share: float) -> Ints:
        pairs = sorted_distinct(*(_packed(found.read()) for found in self._nearest(count, share)))
        return pairs[draws(pairs >> 32) < share]

    def for_clustering(self, keys: Frame) -> tuple[Frame, Callable[[pa.Table], Profile]]:
        return self.keys, self.profiled

    def _self_pairs(self) -> list[Frame]:
        sql = "select record_key as left_key, record_key as right_key from keys where represented_count > 1"
        return [self.engine.sql(sql, keys=self.keys)]

    def _blocked_pairs(self, rules: list[BlockingRule]) -> list[Frame]:
        choices = [rule.comparisons for rule in rules]
        return [selected(PartitionedBlocks(self.keys, self.profiled, self.totals, choices).pairs(rules), ENDS)]

    def _nearest_pairs(self, count: int) -> list[Frame]:
        return self._nearest(count, ALL)

    def _union(self, searches: list[Callable[[], list[Frame]]]) -> Frame:
        found = [pairs for search in searches for pairs in search()]
        named = {f"found_{number}": pairs for number, pairs in enumerate(found)}
        every = " union all ".join(f"select left_key, right_key from {name}" for name in named)
        return self.engine.stored(self.engine.sql(f"select distinct * from ({every}) as pairs", **named))

    def _score(self, pairs: Frame, model: pa.Table) -> Frame:
        """Each partition of the pairs gets the records that it names."""
        pairs = hash_partitioned(pairs, pairs.count() // 2, "left_key")
        sql = """
            select keys.*, named._partition from keys
            inner join (
                select _partition, left_key as end_key from pairs union select _partition, right_key from pairs
            ) as named on keys.record_key = named.end_key"""
        keys = self.engine.sql(sql, keys=self.keys, pairs=pairs)
        return self.engine.per_partition(partial(_score, self.totals, model), keys=keys, pairs=pairs)

    def _nearest(self, count: int, share: float) -> list[Frame]:
        searched = spelled_comparisons(self.totals.entity)
        return [nearest_pairs(self.keys, self.profiled, self.totals, names, count, share) for names in searched]


def _profile(totals: Totals, keys: pa.Table) -> Profile:
    return profile(in_key_order(keys), totals.entity, totals)


def _packed(pairs: pa.Table) -> Ints:
    return pack(*(pairs[name].to_numpy() for name in ENDS))


def _score(totals: Totals, model: pa.Table, keys: pa.Table, pairs: pa.Table) -> pa.Table:
    return score(_profile(totals, keys), _packed(pairs), from_table(model, totals.entity))
