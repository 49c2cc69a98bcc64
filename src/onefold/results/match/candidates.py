"""The stored records that a new one is compared with: its exact duplicates, and those in its blocks."""

from functools import partial
from itertools import product

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, flatten, sorted_distinct, whole
from onefold.declaration.entity import Entity
from onefold.declaration.passes import Passes
from onefold.keys.columns import as_lists
from onefold.passes.blocks import typed_values
from onefold.results.match.holders import Holders, arrangements, holding_all
from onefold.results.match.record import NewRecord
from onefold.results.match.stored import StoredKeys
from onefold.results.reader import as_list
from onefold.scoring.blocking import BlockingRule, grid_cells, is_chained
from onefold.scoring.comparisons import Comparison, keys_of
from onefold.scoring.levels import DISTANCES
from onefold.scoring.totals import Totals
from onefold.scoring.values import Values

# In a chain, a record is compared with so many on either side.
CHAIN_REACH = 2


def exact_duplicates(stored: StoredKeys, entity: Entity, record: NewRecord) -> Ints:
    """The representatives with just the record's keys. Marks and parents are left for `duplicate_columns` to tell."""
    held = [(stored.holders(name), key) for name in entity.matched for key in record.keys_in(name)]
    if not held:
        return sorted_distinct()
    rows = holding_all(*zip(*held, strict=True))
    if not len(rows):
        return rows
    found = stored.take(rows, list(entity.matched))
    sizes = [np.bincount(flatten(column)[0], minlength=len(rows)) for column in found.columns]
    return rows[(np.transpose(sizes) == [len(record.keys_in(name)) for name in entity.matched]).all(axis=1)]


def compared_holders(stored: StoredKeys, comparison: Comparison) -> Holders:
    """Of the keys as scoring compares them. Mostly those are a field's own, whose index rules use too."""
    is_own = not (comparison.part or comparison.joined or f"_loose_{comparison.field}" in stored.keys.column_names)
    return stored.holders(comparison.field) if is_own else stored.holders(comparison, partial(keys_of, comparison))


def blocking_holders(stored: StoredKeys, comparison: Comparison) -> Holders:
    if comparison.scale is DISTANCES:
        return stored.holders((comparison, "cells"), partial(blocking_keys, comparison))
    return compared_holders(stored, comparison)


def blocking_keys(comparison: Comparison, keys: pa.Table) -> pa.Array:
    own = whole(keys_of(comparison, keys))
    if comparison.scale is not DISTANCES:
        return own
    rows, positions = flatten(own)
    cells = grid_cells(Values(positions).points).reshape(2, -1).T.ravel()
    return as_lists(rows.repeat(2), pa.array(cells).cast(pa.string()), len(own))


def in_blocks(
    stored: StoredKeys, totals: Totals, rules: dict[BlockingRule, list[Comparison]], record: NewRecord
) -> Ints:
    """What `Blocks.pairs` would pair the record with, under the model's blocking rules."""
    used = {comparison for comparisons in rules.values() for comparison in comparisons}
    own = {comparison: as_list(blocking_keys(comparison, record.keys)[0].as_py()) for comparison in used}
    found = []
    for rule, comparisons in rules.items():
        holders = [blocking_holders(stored, comparison) for comparison in comparisons]
        kins = [comparison.prior.kin or comparison for comparison in comparisons]
        for keys in product(*(own[comparison] for comparison in comparisons)):
            block = sorted_distinct(*(holding_all(holders, order) for order in arrangements(keys, kins)))
            if len(block) < rule.size:
                found.append(block)
            elif is_chained(rule.comparisons, totals):
                place = int(np.searchsorted(block, stored.end_of(record.source_rank)))
                found.append(block[max(place - CHAIN_REACH, 0) : place + CHAIN_REACH])
    return sorted_distinct(*found)


def typed_holders(stored: StoredKeys, field: str) -> Holders:
    return stored.holders((field, "typed"), lambda keys: typed_values(keys, field).fill_null(""))


def in_pass_blocks(stored: StoredKeys, passes: Passes, record: NewRecord) -> Ints:
    found = []
    for fields in passes.blocks:
        keys = [typed_values(record.keys, field)[0].as_py() or "" for field in fields]
        if passes.blank_blocks or all(keys):
            found.append(holding_all([typed_holders(stored, field) for field in fields], keys))
    return sorted_distinct(*found)
