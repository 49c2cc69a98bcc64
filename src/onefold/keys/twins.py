"""Records with identical match keys, which count once and link through one representative."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, encode, whole


def first_equal_row(columns: Iterable[pa.Array | pa.ChunkedArray], count: int) -> Ints:
    """For each row, the first row with the same value in every column."""
    first = np.arange(count)
    rows, codes = first.copy(), np.zeros(count, dtype=np.int64)
    for column in columns:
        values = whole(column if len(rows) == count else column.take(rows))
        if pa.types.is_list(values.type):
            values = pc.binary_join(values, "\x00")
        own, distinct = encode(values)
        codes = encode(pa.array(codes * (len(distinct) + 1) + own + 1))[0].astype(np.int64)
        # A row that is already alone needs no further column.
        shared = np.bincount(codes)[codes] > 1
        rows, codes = rows[shared], codes[shared]
    least = np.empty(count, dtype=np.int64)
    least[codes[::-1]] = rows[::-1]
    first[rows] = least[codes]
    return first


def representatives(twin_key: Ints, source_rank: Ints, duplicate_free: Flags, overridden: Ints) -> Ints:
    """For each record, the first of its twins in its own source.

    A record named in an override stands for itself. So does the first twin in a duplicate-free source: with two
    representatives there, a record that matches them is seen to be tied.
    """
    count = len(twin_key)
    alone = np.full(count, -1)
    alone[overridden] = overridden
    first = first_equal_row([pa.array(twin_key), pa.array(source_rank), pa.array(alone)], count)
    leads = np.flatnonzero(duplicate_free[source_rank] & (first == np.arange(count)))
    if len(leads):
        first[leads] += count
        first = first_equal_row([pa.array(first)], count)
    return first
