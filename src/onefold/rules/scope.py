"""Which pairs of sources a rule may link."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags
from onefold.plan.schema import Combination


def in_scope(links: pa.Table, keys: pa.Table, combination: Combination) -> Flags:
    source_rank = keys["source_rank"].to_numpy()
    is_inside = source_rank[links["left_key"].to_numpy()] == source_rank[links["right_key"].to_numpy()]
    if combination.one_to_one:
        return ~is_inside
    return is_inside if combination.within else np.ones(len(links), dtype=bool)
