"""Where a field's values lie in the table of records."""

from collections.abc import Iterator
from itertools import count, takewhile

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, flatten, texts_of, utf8_bytes


def columns_of(records: pa.Table, name: str) -> list[str]:
    """The field's own column, its further columns, and its former values."""
    present = set(records.column_names)
    further = takewhile(present.__contains__, (f"_{position}_{name}" for position in count(2)))
    return [name, *further, *({f"_former_{name}"} & present)]


def values_of(column: pa.Array | pa.ChunkedArray) -> tuple[Ints, pa.Array]:
    """The non-null values of a plain or list column, each with its row."""
    rows, values = flatten(column)
    return rows, values.dictionary_decode() if pa.types.is_dictionary(values.type) else values


def split_by(labels: Ints, values: pa.Array) -> Iterator[tuple[int, Ints, pa.Array]]:
    """For each label, the positions that have it and the values there."""
    counts = np.bincount(labels)
    if np.count_nonzero(counts) == 1:
        yield int(labels[0]), np.arange(len(labels)), values
        return
    order, ends = np.argsort(labels.astype(np.int16), kind="stable"), np.cumsum(counts)
    for label in np.flatnonzero(counts):
        positions = order[ends[label] - counts[label] : ends[label]]
        yield int(label), positions, values.take(positions)


def spread(texts: pa.Array, rows: Ints, row_count: int) -> pa.Array:
    """A column with these texts in these ascending rows, and null elsewhere. Their bytes are not copied."""
    if len(rows) == row_count:
        return texts
    if texts.null_count == len(texts):
        return pa.nulls(row_count, texts.type)
    offsets, data = utf8_bytes(texts)
    lengths, is_valid = np.zeros(row_count + 1, dtype=np.int32), np.zeros(row_count, dtype=bool)
    lengths[1:][rows], is_valid[rows] = np.diff(offsets), texts.is_valid().to_numpy(zero_copy_only=False)
    return texts_of(np.cumsum(lengths, dtype=np.int32), data, is_valid)


def as_lists(sorted_rows: Ints, values: pa.Array, row_count: int) -> pa.Array:
    """A list of values per row; null for a row with none."""
    counts = np.bincount(sorted_rows, minlength=row_count)
    offsets = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, values, mask=pa.array(counts == 0))
