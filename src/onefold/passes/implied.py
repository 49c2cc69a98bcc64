"""Warnings about passes that add nothing, because another pass's blocks contain theirs."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints
from onefold.declaration.entity import Entity
from onefold.passes.blocks import block_numbers, key_name


def warnings(keys: pa.Table, entity: Entity) -> list[str]:
    """Judged on the records, since only they can tell that every city lies in one country."""
    if not (passes := entity.passes) or len(passes.blocks) < 2:
        return []
    numbers = [block_numbers(keys, fields, passes.blank_blocks) for fields in passes.blocks]
    names = [f"pass {position + 1} {key_name(fields)}" for position, fields in enumerate(passes.blocks)]
    found = []
    for fine, coarse in _implied(numbers):
        if coarse < fine:
            effect = "so it has no new pair to compare. Remove it, or block it on a key that cuts across the other."
        else:
            effect = (
                "which will compare the same records again. It finds nothing new, and only decides who meets first."
            )
        found.append(f"Warning: the key of {names[fine]} implies that of {names[coarse]}, {effect}")
    return found


def _implied(numbers: list[Ints]) -> Iterator[tuple[int, int]]:
    for fine, own in enumerate(numbers):
        for coarse, other in enumerate(numbers):
            # Of two passes with the same blocks, the later is the idle one.
            if coarse != fine and _lies_within(own, other) and (coarse < fine or not _lies_within(other, own)):
                yield fine, coarse
                break


def _lies_within(fine: Ints, coarse: Ints) -> bool:
    """Whether some records share a fine block, and all that do share a coarse one."""
    records = np.flatnonzero(fine >= 0)
    records = records[np.bincount(fine[records])[fine[records]] > 1]
    outer = np.zeros(len(fine), dtype=np.int64)
    outer[fine[records]] = coarse[records]
    return bool(len(records) and (coarse[records] >= 0).all() and (outer[fine[records]] == coarse[records]).all())
