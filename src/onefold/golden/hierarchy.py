"""From each entity's parent to the top of its tree."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import whole


def tops(edges: pa.Table) -> pa.Table:
    """`edges` has entity_id and parent_entity_id. The top of a circle, and of all below it, is its lowest id."""
    children, parents = whole(edges["entity_id"]), whole(edges["parent_entity_id"])
    ids = pa.concat_arrays([children, parents]).unique().sort()
    child, parent = (pc.index_in(own, ids).to_numpy() for own in (children, parents))
    ancestor, lowest = np.arange(len(ids)), np.arange(len(ids))
    ancestor[child] = parent
    # Each round doubles the steps taken, until they lead to a root or all the way round a circle.
    for _ in range(len(ids).bit_length()):
        lowest, ancestor = np.minimum(lowest, lowest[ancestor]), ancestor[ancestor]
    top, is_in_circle = ids.take(lowest[ancestor[child]]), np.isin(child, ancestor)
    return pa.table({"entity_id": children, "top_entity_id": top, "_is_in_circle": is_in_circle})
