"""The ledger's stored format. docs/lasting-ids.md describes it; a change needs a new version and a migration."""

from typing import Any

import numpy as np
import pyarrow as pa

FORMAT_VERSION = 2
PIECE_ROWS = 1 << 17
SCHEMA = pa.schema(
    {
        "format_version": pa.int32(),
        "run_number": pa.int32(),
        "kind": pa.string(),
        "source_name": pa.string(),
        "record_id": pa.string(),
        "entity_id": pa.string(),
        "merged_into": pa.string(),
        "merged_in_run": pa.int32(),
        "live_entity_id": pa.string(),
        "record_hash": pa.string(),
        "request_hash": pa.string(),
        "build": pa.string(),
        "built_at": pa.timestamp("us"),
        "record_count": pa.int64(),
        "entity_count": pa.int64(),
        "new_entity_count": pa.int64(),
        "merge_count": pa.int64(),
        "split_count": pa.int64(),
        "largest_entity": pa.int64(),
        # Since format 2.
        "fingerprint": pa.int64(),
        "field": pa.string(),
        "former_name": pa.string(),
        "owner": pa.string(),
    }
)


def rows_of(kind: str, count: int, **columns: Any) -> pa.Table:
    """Ledger rows from arrays or single values. Columns not given are null."""
    columns |= {"format_version": FORMAT_VERSION, "kind": kind}

    def column(field: pa.Field) -> pa.Array | pa.ChunkedArray:
        value = columns.get(field.name)
        if isinstance(value, pa.Array | pa.ChunkedArray):
            return value.cast(field.type)
        if isinstance(value, list | np.ndarray):
            return pa.array(value, field.type)
        # The chunks share one short buffer, so a constant column takes almost no memory.
        piece = pa.repeat(pa.scalar(value, field.type), min(count, PIECE_ROWS))
        return pa.chunked_array([piece] * (count // PIECE_ROWS + 1))[:count]

    return pa.table([column(field) for field in SCHEMA], schema=SCHEMA)
