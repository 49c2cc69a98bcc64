"""Learning from, and scoring, records that lie in parts."""

from functools import partial
from typing import Self

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, sorted_distinct
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.numbering import ENDS, in_key_order
from onefold.parts import parted, selected
from onefold.parts.blocks import BlocksInParts
from onefold.parts.counts import counted
from onefold.parts.nearest import nearest_in_parts
from onefold.scoring.blocking import Names, affordable
from onefold.scoring.narrowing import narrowed_entity, narrowed_keys
from onefold.scoring.nearest import spelled_comparisons
from onefold.scoring.pairs import pack
from onefold.scoring.population import ALL, Trial, draws
from onefold.scoring.profile import Profile, profile
from onefold.scoring.score import score
from onefold.scoring.table import from_table, idle_in
from onefold.scoring.totals import Totals


class InParts:
    """A `Population`."""

    def __init__(self, keys: Frame, entity: Entity) -> None:
        self.engine, self._uncounted, self._narrowed = keys.engine, keys, dict[tuple[str, ...], Self]()
        self.keys, self.totals = counted(keys, entity)
        self.profiled = partial(_profile, self.totals)

    def without(self, idle: list[str]) -> Self:
        if idle and tuple(idle) not in self._narrowed:
            entity, keys = narrowed_entity(self.totals.entity, idle), self._uncounted
            by_keys = parted(keys, int(self.totals.record_counts.sum()), *map(keys.quote, entity.matched))
            keys = self.engine.per_part(lambda rows: narrowed_keys(entity, in_key_order(rows)), rows=by_keys)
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
        blocks = BlocksInParts(self.keys, self.profiled, self.totals, choices)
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

    def scored(self, model: pa.Table) -> Frame:
        return self.without(idle_in(model))._scored(model)

    def _scored(self, model: pa.Table) -> Frame:
        """Each part of the candidates meets the records that it names."""
        rules = from_table(model, self.totals.entity).rules
        sql = "select record_key as left_key, record_key as right_key from keys where represented_count > 1"
        found = [self.engine.sql(sql, keys=self.keys)]
        if blocking := [step for step in rules if step.comparisons]:
            choices = [step.comparisons for step in blocking]
            found.append(selected(BlocksInParts(self.keys, self.profiled, self.totals, choices).pairs(blocking), ENDS))
        found += [pairs for step in rules if not step.comparisons for pairs in self._nearest(step.size, ALL)]
        named = {f"found_{number}": pairs for number, pairs in enumerate(found)}
        every = " union all ".join(f"select left_key, right_key from {name}" for name in named)
        pairs = self.engine.stored(self.engine.sql(f"select distinct * from ({every}) as pairs", **named))

        pairs = parted(pairs, pairs.count() // 2, "left_key")
        sql = """
            select keys.*, named._part from keys
            inner join (select _part, left_key as end_key from pairs union select _part, right_key from pairs) as named
                on keys.record_key = named.end_key"""
        keys = self.engine.sql(sql, keys=self.keys, pairs=pairs)
        return self.engine.per_part(partial(_score, self.totals, model), keys=keys, pairs=pairs)

    def _nearest(self, count: int, share: float) -> list[Frame]:
        searched = spelled_comparisons(self.totals.entity)
        return [nearest_in_parts(self.keys, self.profiled, self.totals, names, count, share) for names in searched]


def _profile(totals: Totals, keys: pa.Table) -> Profile:
    return profile(in_key_order(keys), totals.entity, totals)


def _packed(pairs: pa.Table) -> Ints:
    return pack(*(pairs[name].to_numpy() for name in ENDS))


def _score(totals: Totals, model: pa.Table, keys: pa.Table, pairs: pa.Table) -> pa.Table:
    return score(_profile(totals, keys), _packed(pairs), from_table(model, totals.entity))
