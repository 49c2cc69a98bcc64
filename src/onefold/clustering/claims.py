"""An entity's `unique` fields, `duplicate_free` sources and `different` overrides as constraints."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints, encode, flatten
from onefold.clustering.constraints import Claims, Constraints, Refusal
from onefold.declaration.entity import Entity


def is_duplicate_free(keys: pa.Table, entity: Entity) -> Flags:
    """For each record, whether its source is."""
    return np.array([source.duplicate_free for source in entity.sources.values()])[keys["source_rank"].to_numpy()]


def constraints_of(keys: pa.Table, entity: Entity, different: Ints) -> Constraints:
    records = np.flatnonzero(is_duplicate_free(keys, entity))
    ends = np.arange(different.size)
    claims = [
        Claims(Refusal.DUPLICATE_FREE, records, np.arange(len(records)), keys["source_rank"].to_numpy()[records]),
        Claims(Refusal.OVERRIDE, different.T.ravel(), ends, ends // 2),
    ]
    for name, field in entity.fields.items():
        if field.unique:
            rows, values = flatten(keys[name])
            codes, distinct = encode(values)
            claims.append(Claims(Refusal.UNIQUE, rows, codes, np.zeros(len(distinct), dtype=np.int64)))
    return Constraints(claims)
