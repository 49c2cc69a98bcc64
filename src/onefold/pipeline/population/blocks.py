"""Blocking over several partitions: records are partitioned by the hashes of their blocks."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints
from onefold.engines import Frame
from onefold.pipeline.partitions.components import NARROW_ROWS_PER_RECORD
from onefold.pipeline.partitions.several import hash_partitioned
from onefold.scoring.blocking import MAX_BLOCK, BlockingRule, Blocks, Names, is_chained, memberships
from onefold.scoring.pairs import unpack
from onefold.scoring.population import draws
from onefold.scoring.profile import Profile
from onefold.scoring.totals import Totals

PAIRS = pa.schema({"step": pa.int32(), "left_key": pa.int64(), "right_key": pa.int64()})


class PartitionedBlocks:
    """The blocks of several candidate blocking rules. Each choice is the comparisons that one rule blocks on."""

    def __init__(self, keys: Frame, profiled: Callable[[pa.Table], Profile], totals: Totals, choices: list[Names]):
        self.choices, self.chained = choices, [is_chained(names, totals) for names in choices]
        members = keys.engine.mapped(partial(_members, profiled, choices), keys)
        self.members = hash_partitioned(members, members.count() // NARROW_ROWS_PER_RECORD, "block")

    def occupancies(self) -> Ints:
        """`Blocks.occupancy` over all partitions, with a row per choice."""
        found = self.members.engine.per_partition(partial(_occupancies, self.chained), members=self.members)
        sums = found.query("select place, cast(sum(held) as bigint) as held from frame group by place")
        held = np.zeros(len(self.choices) * (MAX_BLOCK + 2), dtype=np.int64)
        held[sums["place"].to_numpy()] = sums["held"].to_numpy()
        return held.reshape(len(self.choices), -1)

    def pairs(self, rules: list[BlockingRule], share: float | None = None) -> Frame:
        """`step` is a place in `rules`. With `share`, only the pairs whose lesser record is in that sample."""
        wanted = [(self.choices.index(step.comparisons), step.size) for step in rules]
        return self.members.engine.per_partition(partial(_pairs, self.chained, wanted, share), members=self.members)


def _members(profiled: Callable[[pa.Table], Profile], choices: list[Names], keys: pa.Table) -> pa.Table:
    """An oversized block keeps just enough members to be seen as such, since all would overload one partition."""
    profile, found = profiled(keys), []
    for number, names in enumerate(choices):
        hashes, records = map(np.concatenate, zip(*memberships(profile, names), strict=True))
        order = np.argsort(hashes)
        hashes, records, kept = hashes[order], records[order], np.ones(len(order), dtype=bool)
        if not is_chained(names, profile.totals):
            kept[MAX_BLOCK + 1 :] = hashes[MAX_BLOCK + 1 :] != hashes[: -MAX_BLOCK - 1]
        left_out = np.zeros(kept.sum(), dtype=np.int32)
        left_out[:1] = len(kept) - len(left_out)
        columns = {
            "choice": np.full(len(left_out), number, dtype=np.int32),
            "block": hashes[kept].view(np.int64),
            "record_key": profile.numbering.keys(records[kept]),
            "left_out": left_out,
        }
        found.append(pa.table(columns))
    return pa.concat_tables(found)


def _blocks(chained: list[bool], members: pa.Table) -> Iterator[tuple[Blocks, Ints]]:
    """For each choice, its blocks and the record key of each place in them."""
    choice, hashes, records = (members[name].to_numpy() for name in ("choice", "block", "record_key"))
    for number, is_a_chain in enumerate(chained):
        keys, places = np.unique(records[choice == number], return_inverse=True)
        yield Blocks([(hashes[choice == number].view(np.uint64), places)], len(keys), is_a_chain), keys


def _occupancies(chained: list[bool], members: pa.Table) -> pa.Table:
    held = np.array([blocks.occupancy() for blocks, _ in _blocks(chained, members)])
    np.add.at(held[:, -1], members["choice"].to_numpy(), members["left_out"].to_numpy())
    return pa.table({"place": np.flatnonzero(held), "held": held[held > 0]})


def _pairs(chained: list[bool], wanted: list[tuple[int, int]], share: float | None, members: pa.Table) -> pa.Table:
    found = [PAIRS.empty_table()]
    for number, (blocks, keys) in enumerate(_blocks(chained, members)):
        anchors = None if share is None else draws(keys) < share
        for step, (choice, size) in enumerate(wanted):
            if choice == number:
                left, right = unpack(blocks.pairs(size, anchors))
                found.append(pa.table([np.full(len(left), step), keys[left], keys[right]], schema=PAIRS))
    return pa.concat_tables(found)
