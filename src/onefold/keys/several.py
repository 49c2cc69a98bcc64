"""The keys of cells that hold several values."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints, run_starts
from onefold.declaration.field import Field
from onefold.fields.cells import BREAK, are_lists
from onefold.fields.registry import type_of
from onefold.fields.strings import flags, holding
from onefold.keys.values import Column, Outcome


def may_hold_several(field: Field) -> bool:
    return field.match and field.clean and type_of(field).divide is not None


def count_several(cells: pa.Array, field: Field) -> int:
    if not _is_text(cells):
        return 0
    return int((holding(_divided(cells, field), BREAK) | are_lists(cells.cast(pa.string()))).sum())


def cleanse_cells(rows: Ints, cells: pa.Array, field: Field, cleanse: Callable[[Ints, pa.Array], Outcome]) -> Column:
    """A cell is ignored only if all of its values are, so that the golden record may still show it."""
    if not _is_text(cells):
        return Column(rows, cells, cleanse(rows, cells))
    lists = pc.split_pattern(_divided(cells, field), BREAK)
    cell_of = pc.list_parent_indices(lists).to_numpy()
    outcome = cleanse(rows[cell_of], lists.flatten())
    keyed = np.flatnonzero(flags(outcome.keys.is_valid()))
    is_first = run_starts(cell_of[keyed])
    chosen = lists.offsets.to_numpy()[:-1].copy()
    chosen[cell_of[keyed[is_first]]] = keyed[is_first]
    others = keyed[~is_first]
    return Column(rows, cells, outcome.take(chosen), [(rows[cell_of[others]], outcome.keys.take(others))])


def _is_text(cells: pa.Array) -> bool:
    return len(cells) > 0 and (pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type))


def _divided(cells: pa.Array, field: Field) -> pa.Array:
    divide = type_of(field).divide
    assert divide is not None
    return divide(cells.cast(pa.string()))
