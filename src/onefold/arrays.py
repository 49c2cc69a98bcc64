"""Steps on Arrow and numpy arrays that several stages share."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

type Ints = NDArray[np.integer[Any]]
type Floats = NDArray[np.floating[Any]]
type Flags = NDArray[np.bool_]
type Bytes = NDArray[np.uint8]
type Hashes = NDArray[np.uint64]
# So many values at a time stay in the processor's cache.
CHUNK = 1 << 14


def whole(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """As one contiguous array."""
    if not isinstance(column, pa.ChunkedArray):
        return column
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def flatten(column: pa.Array | pa.ChunkedArray) -> tuple[Ints, pa.Array]:
    """The non-null values of a plain or list column, each with its row number."""
    column = whole(column)
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        rows, values = pc.list_parent_indices(column).to_numpy(), column.flatten()
    else:
        rows, values = np.arange(len(column)), column
    if values.null_count:
        present = np.flatnonzero(values.is_valid().to_numpy(zero_copy_only=False))
        return rows[present], _only(values, present)
    return rows, values


def _only(values: pa.Array, present: Ints) -> pa.Array:
    """The values that are not null. Texts are not copied, unless a null takes up bytes."""
    if pa.types.is_string(values.type):
        offsets, data = utf8_bytes(values)
        starts = offsets[present]
        if (offsets[present + 1] - starts).sum() == len(data):
            return texts_of(np.r_[starts, offsets[-1]], data)
    return values.take(present)


def encode(values: pa.Array | pa.ChunkedArray) -> tuple[Ints, pa.Array]:
    """A code per value (-1 for null), and the distinct values in order of first appearance."""
    if isinstance(values, pa.ChunkedArray) and values.num_chunks > 1 and len(values):
        # All chunks get one dictionary, so the values need not be copied into one piece.
        chunks = values.dictionary_encode().chunks
        return np.concatenate([chunk.indices.fill_null(-1) for chunk in chunks]), chunks[-1].dictionary
    encoded = whole(values).dictionary_encode()
    codes = encoded.indices
    return (codes.fill_null(-1) if codes.null_count else codes).to_numpy(), encoded.dictionary


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, end to end."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1] if len(ends) else 0)


def run_starts(*sorted_columns: NDArray[Any]) -> Flags:
    """True on the first row, and on each row that differs from the one before it."""
    starts = np.zeros(len(sorted_columns[0]), dtype=bool)
    starts[:1] = True
    for column in sorted_columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def sorted_distinct(*parts: Ints) -> Ints:
    """Several times faster than `np.unique`, which hashes."""
    numbers = np.concatenate([np.zeros(0, dtype=np.int64), *parts])
    numbers.sort()
    return numbers[run_starts(numbers)]


def utf8_bytes(values: pa.Array) -> tuple[Ints, Bytes]:
    """Where each value starts, and all values' UTF-8 bytes end to end."""
    if not len(values):
        return np.zeros(1, dtype=np.int32), np.zeros(0, dtype=np.uint8)
    _, offset_buffer, data_buffer = values.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32, len(values) + 1, 4 * values.offset)
    return offsets - offsets[0], np.frombuffer(data_buffer or b"", np.uint8)[offsets[0] : offsets[-1]]


def texts_of(offsets: Ints, data: Bytes, is_valid: Flags | None = None) -> pa.Array:
    """The reverse of `utf8_bytes`."""
    buffers = pa.py_buffer(offsets.astype(np.int32, copy=False)), pa.py_buffer(data)
    validity = None if is_valid is None else pa.py_buffer(np.packbits(is_valid, bitorder="little"))
    return pa.StringArray.from_buffers(len(offsets) - 1, *buffers, validity)


def scramble(numbers: Ints) -> Hashes:
    """Well-spread 64-bit hashes, the same on every machine."""
    mixed = (numbers.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(32)
    mixed *= np.uint64(0xD6E8FEB86659FD93)
    return mixed ^ (mixed >> np.uint64(32))


def quick_hashes(texts: pa.Array) -> Hashes:
    """Hashes of the length and the first and last 8 bytes. They tell most texts apart, without reading them whole."""
    bounds, data = utf8_bytes(texts)
    lengths = np.diff(bounds).astype(np.uint64)
    if texts.null_count:
        lengths *= np.asarray(texts.is_valid())
    padded = np.pad(data, 8)
    words, surplus = np.ndarray(len(data) + 9, "<u8", padded, strides=(1,)), 64 - 8 * lengths.clip(max=8)
    first, last = words[8:][bounds[:-1]] << surplus, words[bounds[1:]] >> surplus
    return scramble(scramble(first ^ lengths) ^ last)


def text_hashes(texts: pa.Array) -> Hashes:
    """Hashes of texts that are the same in every partition and on every machine."""
    hashes = np.empty(len(texts), dtype=np.uint64)
    for start in range(0, len(texts), CHUNK):
        bounds, data = utf8_bytes(pc.binary_join_element_wise(texts[start : start + CHUNK].fill_null(""), "", " "))
        places = np.arange(len(data)) - np.repeat(bounds[:-1], np.diff(bounds))
        hashes[start : start + CHUNK] = np.add.reduceat(scramble(places << 8 | data), bounds[:-1])
    return hashes
