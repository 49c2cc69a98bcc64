"""Putting a new record's keys among stored ones, when either may be lists."""

import pyarrow as pa

from onefold.arrays import flatten, whole
from onefold.keys.columns import as_lists


def stacked(*columns: pa.Array | pa.ChunkedArray) -> pa.Array:
    """One after another. They are lists if any of them is, as the next build's keys would be."""
    if any(pa.types.is_list(column.type) for column in columns):
        return pa.concat_arrays([as_lists(*flatten(column), len(column)) for column in columns])
    return pa.concat_arrays([whole(column) for column in columns])
