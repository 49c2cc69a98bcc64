"""Text columns too large for one Arrow array, whose offsets end at 2 GiB."""

import hashlib
from itertools import compress

import pyarrow as pa
import pyarrow.compute as pc

from onefold.engines import PART_RECORDS
from onefold.errors import OnefoldError

# Leaves room for cleansing, which can lengthen a text.
MOST_BYTES = 3 << 29
# Scoring compares the first 300 characters. A field that is only carried needs no more than a placeholder's length.
LENGTHS, CARRIED_LENGTHS = (10_000, 1000, 300), (300, 48)
HASH_BYTES = 8


def within_limit(name: str, column: pa.ChunkedArray, is_matched: bool) -> pa.ChunkedArray:
    """A column of `large_string` as `string`. If it does not fit, long values are cut and end in a hash of the whole.

    So equal values stay equal and others unequal. Golden records take their values from the sources, uncut.
    """
    if column.nbytes <= MOST_BYTES:
        return column.cast(pa.string())
    for length in LENGTHS if is_matched else CARRIED_LENGTHS:
        starts = pc.utf8_slice_codeunits(column, 0, length)
        is_cut = pc.less(pc.binary_length(starts), pc.binary_length(column)).fill_null(False)
        if starts.nbytes + (2 * HASH_BYTES + 1) * pc.sum(is_cut).as_py() <= MOST_BYTES:
            cut = compress(column, is_cut.to_numpy())
            hashes = pa.array(
                [hashlib.blake2b(v.as_buffer(), digest_size=HASH_BYTES).hexdigest() for v in cut], pa.string()
            )
            starts, is_cut = starts.cast(pa.string()).combine_chunks(), is_cut.combine_chunks()
            return pa.chunked_array(
                [pc.replace_with_mask(starts, is_cut, pc.binary_join_element_wise(starts.filter(is_cut), hashes, " "))]
            )
    raise OnefoldError(
        f"Field {name!r} holds {column.nbytes / 2**30:.1f} GiB of text, which is more than one process takes. "
        f"Set {PART_RECORDS}=1000000 in the environment, so that records are read in parts, or build on Spark."
    )
