"""The ledger's stored format. docs/lasting-ids.md describes it; a change needs a new version and a migration."""

import hashlib
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

FORMAT_VERSION = 1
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
    }
)


def rows_of(kind: str, count: int, **columns: Any) -> pa.Table:
    """Ledger rows from arrays or single values. Columns not given are null."""
    columns |= {"format_version": FORMAT_VERSION, "kind": kind}

    def column(field: pa.Field) -> pa.Array:
        value = columns.get(field.name)
        if isinstance(value, pa.Array | pa.ChunkedArray):
            return value.cast(field.type)
        if isinstance(value, list | np.ndarray):
            return pa.array(value, field.type)
        return pa.repeat(pa.scalar(value, field.type), count)

    return pa.table([column(field) for field in SCHEMA], schema=SCHEMA)


def record_hashes(source_names: pa.Array, record_ids: pa.Array, salt: str = "") -> pa.Array:
    """md5 of `salt + source:id`. Without salt it is the hash that the macros compute."""
    names = pc.binary_join_element_wise(pc.binary_join_element_wise(salt, source_names, ""), record_ids, ":")
    md5 = hashlib.md5
    return pa.array([md5(name).hexdigest() for name in names.cast(pa.binary()).to_pylist()], pa.string())
