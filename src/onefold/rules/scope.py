"""Which pairs of a block a combination may link."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags
from onefold.plan.schema import Combination


def in_scope(links: pa.Table, members: pa.Table, keys: pa.Table, combination: Combination) -> Flags:
    left, right = links["left_key"].to_numpy(), links["right_key"].to_numpy()
    allowed = np.ones(len(links), dtype=bool)
    if combination.one_to_one or combination.within:
        source_rank = keys["source_rank"].to_numpy()
        allowed = (source_rank[left] != source_rank[right]) == combination.one_to_one
    if combination.only_swapped:
        name_order = np.zeros(len(keys), dtype=np.int32)
        np.maximum.at(name_order, members["record_key"].to_numpy(), members["name_order"].to_numpy())
        allowed &= name_order[left] != name_order[right]
    return allowed
