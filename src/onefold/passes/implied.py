"""Warnings about passes that add nothing, because another pass's blocks contain theirs.

This is read from the records: only they can show, for example, that every city lies in one country.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from onefold.declaration.entity import Entity
from onefold.passes.blocks import block_numbers, key_name

CROSSINGS = pa.schema({"fine": pa.int32(), "coarse": pa.int32()})


def crossings(keys: pa.Table, entity: Entity) -> pa.Table:
    """The pairs of passes (fine, coarse) where some records share a block of the first but not of the second.

    A pass is listed with itself if any records share a block of it. The partitions' results combine by union.
    """
    assert entity.passes
    numbers = [block_numbers(keys, fields, entity.passes.blank_blocks) for fields in entity.passes.blocks]
    found = []
    for fine, own in enumerate(numbers):
        records = np.flatnonzero(own >= 0)
        records = records[np.bincount(own[records])[own[records]] > 1]
        for coarse, other in enumerate(numbers if len(records) else []):
            outer = np.zeros(len(own), dtype=np.int64)
            outer[own[records]] = other[records]
            if coarse == fine or (other[records] < 0).any() or (outer[own[records]] != other[records]).any():
                found.append({"fine": fine, "coarse": coarse})
    return pa.Table.from_pylist(found, CROSSINGS)


def warnings(crossed: pa.Table, entity: Entity) -> list[str]:
    assert entity.passes
    names = [f"pass {position + 1} {key_name(fields)}" for position, fields in enumerate(entity.passes.blocks)]
    found = []
    for fine, coarse in _implied({(row["fine"], row["coarse"]) for row in crossed.to_pylist()}, len(names)):
        if coarse < fine:
            effect = "so it has no new pair to compare. Remove it, or block it on a key that cuts across the other."
        else:
            effect = (
                "which will compare the same records again. It finds nothing new, and only decides who meets first."
            )
        found.append(f"Warning: the key of {names[fine]} implies that of {names[coarse]}, {effect}")
    return found


def _implied(crossed: set[tuple[int, int]], count: int) -> Iterator[tuple[int, int]]:
    def lies_within(fine: int, coarse: int) -> bool:
        return (fine, fine) in crossed and (fine, coarse) not in crossed

    for fine in range(count):
        for coarse in range(count):
            # Of two passes with the same blocks, the later is the redundant one.
            if lies_within(fine, coarse) and (coarse < fine or not lies_within(coarse, fine)):
                yield fine, coarse
                break
