"""From the names that people use for records to record keys."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints
from onefold.declaration.entity import Entity


def locate(keys: pa.Table, entity: Entity, named: pa.Table, side: str = "") -> Ints:
    """The record key of each row of `named`, or -1 if there is no such record.

    `named` has source_name and record_id or, with `side` "left_", left_source and left_record_id.
    """
    sources, ids = named[f"{side}source" if side else "source_name"], named[f"{side}record_id"]
    found = np.full(len(named), -1)
    ranks = pc.index_in(sources, pa.array(list(entity.sources))).fill_null(-1).to_numpy()
    bounds = np.searchsorted(keys["source_rank"].to_numpy(), np.arange(len(entity.sources) + 1))
    for rank in range(len(entity.sources)):
        if len(rows := np.flatnonzero(ranks == rank)):
            start, stop = bounds[rank : rank + 2]
            position = pc.index_in(ids.take(rows), keys["record_id"][start:stop]).fill_null(-1).to_numpy()
            found[rows] = np.where(position < 0, -1, position + start)
    return found


def record_name(keys: pa.Table, entity: Entity, record_key: int) -> str:
    return f"{list(entity.sources)[keys['source_rank'][record_key].as_py()]}:{keys['record_id'][record_key].as_py()}"
