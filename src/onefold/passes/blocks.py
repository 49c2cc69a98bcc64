"""The values that passes read, and the blocks that each pass makes of them."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Hashes, Ints, encode, run_starts, scramble, text_hashes, whole
from onefold.declaration.passes import Passes
from onefold.errors import OnefoldError
from onefold.similarity.measures import fold_case


def typed_values(keys: pa.Table, field: str) -> pa.Array:
    """Values as typed, with case folded. One that has no match key, such as N/A or a blocklisted one, is blank."""
    return whole(pc.if_else(keys[field].is_valid(), fold_case(keys[f"_typed_{field}"]), None))


def block_numbers(keys: pa.Table, fields: list[str], blank_blocks: bool) -> Ints:
    """Each record's block, numbered in order of first record; -1 for a record that the pass leaves out."""
    numbers: Ints = np.zeros(len(keys), dtype=np.int64)
    for field in fields:
        codes, values = encode(typed_values(keys, field))
        is_left_out = (numbers < 0) | ((codes < 0) & (not blank_blocks))
        numbers = encode(pa.array(numbers * (len(values) + 1) + codes + 1, mask=is_left_out))[0].astype(np.int64)
    return numbers


def block_hashes(keys: pa.Table, fields: list[str], blank_blocks: bool) -> tuple[Ints, Hashes]:
    """The records that take part in a pass, and a hash of each one's block that is the same in every partition."""
    rows = np.flatnonzero(block_numbers(keys, fields, blank_blocks) >= 0)
    hashes = np.full(len(rows), text_hashes(pa.array([key_name(fields)]))[0])
    for field in fields:
        hashes = scramble(hashes + text_hashes(typed_values(keys, field).take(rows).cast(pa.string())))
    return rows, hashes


def key_name(fields: list[str]) -> str:
    return f"[{', '.join(fields)}]"


def refuse_oversized(keys: pa.Table, fields: list[str], numbers: Ints, passes: Passes) -> None:
    sizes = np.bincount(numbers[numbers >= 0], minlength=1)
    if sizes.max() <= passes.max_block:
        return
    record = keys.slice(int(np.argmax(numbers == sizes.argmax())), 1)
    typed = {field: record[f"_typed_{field}"][0].as_py() for field in fields if record[field][0].is_valid}
    values = " and ".join(f"{field} is {typed[field]!r}" if field in typed else f"{field} is blank" for field in fields)
    cure = "Add a field to that key" + ("" if len(typed) == len(fields) else ", set `blank_blocks: false`")
    raise OnefoldError(
        f"The pass on {key_name(fields)} has a block of {sizes.max():,} records, where {values}, and the limit is "
        f"{passes.max_block:,}, since every pair in a block is compared. {cure} or raise `passes.max_block`."
    )


def blocks_of(numbers: Ints, records: Ints) -> Iterator[list[int]]:
    """These records, block by block and in order. Blocks of one record are left out."""
    records = records[numbers[records] >= 0]
    records = records[np.bincount(numbers[records])[numbers[records]] > 1]
    records = records[np.argsort(numbers[records], kind="stable")]
    starts = np.flatnonzero(run_starts(numbers[records])).tolist()
    for start, end in zip(starts, [*starts[1:], len(records)], strict=False):
        yield records[start:end].tolist()
