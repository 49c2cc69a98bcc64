"""Pairs as single integers, which sort and compare fast."""

import numpy as np

from onefold.arrays import Ints

NO_PAIRS: Ints = np.zeros((2, 0), dtype=np.int64)
"""Unpacked, a pair is a column."""


def pack(left: Ints, right: Ints) -> Ints:
    """Each unordered pair as one number."""
    return np.minimum(left, right).astype(np.int64) << 32 | np.maximum(left, right)


def unpack(pairs: Ints) -> tuple[Ints, Ints]:
    return pairs >> 32, pairs & 0xFFFFFFFF
