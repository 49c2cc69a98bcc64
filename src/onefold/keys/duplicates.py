"""Exact duplicates: records with the same keys and marks. They count once, through one representative."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, encode, quick_hashes, whole
from onefold.declaration.entity import Entity
from onefold.keys.parents import family_positions
from onefold.numbering import Numbering
from onefold.threads import in_threads

SKETCH_ROWS = 1 << 16


def duplicate_columns(keys: pa.Table, entity: Entity, overridden: Ints) -> dict[str, Ints]:
    """Each record's first exact duplicate, its representative, and how many records it represents.

    `keys` are in order of `record_key`, and hold all exact duplicates of each record.
    """
    count, numbering = len(keys), Numbering(keys)
    marks = [keys[name] for field in entity.matched if (name := f"_mark_{field}") in keys.column_names]
    compared = [keys[name] for name in entity.matched] + [mark for mark in marks if mark.null_count < count]
    if entity.parent:
        # A representative stands for its duplicates under the constraints too, so they must be constrained alike.
        compared.append(family_positions(keys))
    first_duplicate = first_equal_row(compared, count)
    duplicate_free = np.array([source.duplicate_free for source in entity.sources.values()])
    chosen = representatives(first_duplicate, keys["source_rank"].to_numpy(), duplicate_free, overridden)
    return {
        "first_duplicate_key": numbering.keys(first_duplicate),
        "representative_key": numbering.keys(chosen),
        "represented_count": np.bincount(chosen, minlength=count).astype(np.int32),
    }


def first_equal_row(columns: Sequence[pa.Array | pa.ChunkedArray], count: int) -> Ints:
    """For each row, the first row with the same value in every column."""
    first, sketches = np.arange(count), _sketches(columns, count)
    ordered = np.sort(sketches)
    is_shared = pc.is_in(pa.array(sketches), pa.array(ordered[1:][ordered[1:] == ordered[:-1]]))
    rows, codes = np.flatnonzero(np.asarray(is_shared)), encode(pa.array(sketches).filter(is_shared))[0]
    for column in columns:
        values = whole(column.filter(is_shared))
        own, distinct = encode(pc.binary_join(values, "\x00") if pa.types.is_list(values.type) else values)
        codes = encode(pa.array(codes.astype(np.int64) * (len(distinct) + 1) + own + 1))[0]
    least = np.empty(count, dtype=np.int64)
    least[codes[::-1]] = rows[::-1]
    first[rows] = least[codes]
    return first


def _sketches(columns: Sequence[pa.Array | pa.ChunkedArray], count: int) -> Ints:
    """A quick hash of each row's texts, which tells most rows apart."""
    texts = [column for column in columns if pa.types.is_string(column.type) and column.null_count < count]

    def of_rows(start: int) -> Ints:
        sketches = np.zeros(min(SKETCH_ROWS, count - start), dtype=np.uint64)
        for column in texts:
            sketches = sketches * np.uint64(31) + quick_hashes(whole(column[start : start + SKETCH_ROWS]))
        return sketches.view(np.int64)

    return np.concatenate(in_threads(of_rows, range(0, max(count, 1), SKETCH_ROWS)))


def representatives(first_duplicate: Ints, source_rank: Ints, duplicate_free: Flags, overridden: Ints) -> Ints:
    """For each record, the first of its exact duplicates in its own source.

    A record named in an override stands for itself. So does the first duplicate in a duplicate-free source: with two
    representatives there, a record that matches them is seen to be tied.
    """
    count = len(first_duplicate)
    can_be_represented = np.bincount(first_duplicate, minlength=count)[first_duplicate] > 1
    can_be_represented[overridden] = False

    def first_in_source() -> tuple[Ints, Ints]:
        rows = np.flatnonzero(can_be_represented)
        return rows, rows[first_equal_row([pa.array(first_duplicate[rows]), pa.array(source_rank[rows])], len(rows))]

    _, chosen = first_in_source()
    can_be_represented[chosen[duplicate_free[source_rank[chosen]]]] = False
    rows, chosen = first_in_source()
    representative_key = np.arange(count)
    representative_key[rows] = chosen
    return representative_key
