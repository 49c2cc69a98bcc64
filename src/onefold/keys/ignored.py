"""The values that are no evidence, listed by record with their reasons."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, encode, whole
from onefold.fields.strings import replace
from onefold.keys.columns import as_lists
from onefold.keys.duplicates import first_equal_row
from onefold.keys.values import as_text

ENTRY = pa.struct([(name, pa.string()) for name in ("field", "column_name", "value", "reason")])


@dataclass(frozen=True)
class Ignored:
    """The ignored values of one column."""

    field: str
    column_name: str
    """The staged column. Survivorship goes by this name, and never compares the values."""
    rows: Ints
    values: pa.Array
    reasons: pa.Array


def ignored_column(found: list[Ignored], row_count: int) -> pa.Array:
    """A list per record, in order of field, with each column's value once; null where nothing is ignored."""
    found = [part for part in found if len(part.rows)]
    if not found:
        return pa.nulls(row_count, pa.list_(ENTRY))
    rows = np.concatenate([part.rows for part in found])
    entries = pa.concat_arrays([_entries(part) for part in found])
    first = first_equal_row([pa.array(rows), entries.field("column_name"), entries.field("value")], len(rows))
    kept = np.flatnonzero(first == np.arange(len(rows)))
    kept = kept[np.argsort(rows[kept], kind="stable")]
    return as_lists(rows[kept], whole(entries.take(kept)), row_count)


def _entries(part: Ignored) -> pa.Array:
    names = [pa.repeat(name, len(part.rows)) for name in (part.field, part.column_name)]
    return pa.StructArray.from_arrays([*names, _shown(part.values), part.reasons], fields=list(ENTRY))


def _shown(values: pa.Array) -> pa.Array:
    """The values as text for people to read: 0.0 keeps its point, and a timestamp has no trailing zeros."""
    if pa.types.is_floating(values.type):
        codes, distinct = encode(values)
        return pa.array([str(number) for number in distinct.to_numpy()], pa.string()).take(codes)
    if pa.types.is_timestamp(values.type):
        text = replace(as_text(values), r"\.0+($|[Z+-])|(\.\d*[1-9])0+($|[Z+-])", r"\1\2\3")
        return replace(replace(text, "Z$", "+00"), r"([+-]\d\d)00$", r"\1")
    return values.cast(pa.string()) if pa.types.is_decimal(values.type) else as_text(values)
