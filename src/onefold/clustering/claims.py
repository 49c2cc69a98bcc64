"""An entity's `unique` fields, `duplicate_free` sources, `parent` and `different` overrides as constraints."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints, encode, flatten
from onefold.clustering.constraints import Claims, Constraints, Refusal
from onefold.clustering.hierarchy import parent_claims
from onefold.declaration.entity import Entity
from onefold.graphs import components
from onefold.keys.parents import parent_places
from onefold.scoring.pairs import NO_PAIRS


def is_duplicate_free(keys: pa.Table, entity: Entity) -> Flags:
    """For each record, whether its source is."""
    return np.array([source.duplicate_free for source in entity.sources.values()])[keys["source_rank"].to_numpy()]


def constraints_of(keys: pa.Table, entity: Entity, different: Ints, same: Ints = NO_PAIRS) -> Constraints:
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
    if entity.parent:
        claims.append(parent_claims(parent_places(keys, keys), components(len(keys), *same)))
    return Constraints(claims)
