"""Which given names are familiar forms of which."""

from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags


@cache
def _pairs() -> pa.Array:
    from nicknames import NickNamer

    pairs = [(name, short) for name, shorts in NickNamer().nickname_lookup.items() for short in shorts]
    return pa.array([f"{a}|{b}" for pair in pairs for a, b in (pair, pair[::-1])])


def are_nicknames(left: pa.Array, right: pa.Array) -> Flags:
    """Whether, in each pair of given-name keys, one is a familiar form of the other."""
    joined = pc.binary_join_element_wise(left.cast(pa.string()), right.cast(pa.string()), "|")
    return pc.is_in(joined, _pairs()).to_numpy(zero_copy_only=False)
