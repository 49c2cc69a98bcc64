"""A bounded sample of each source's names, the same however the records are ordered or partitioned.

It is a bottom-k sample: each partition gives the names with the smallest hashes, which include the smallest overall.
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from onefold.arrays import Hashes, scramble, utf8_bytes
from onefold.fields.strings import lengths
from onefold.keys.values import BATCH_SIZE

SAMPLE_SIZE = 2000
_LONGEST = 100
_HASH_DIGITS = 16


def sample_names(names: pa.Array) -> Counter[str]:
    """One partition's sample. Each name follows its hash, so that samples can be merged by sorting them as text."""
    sizes = lengths(names)
    names = names.filter((sizes > 0) & (sizes <= _LONGEST))
    if not len(names):
        return Counter()
    hashes = np.concatenate([_hashes(names[start : start + BATCH_SIZE]) for start in range(0, len(names), BATCH_SIZE)])
    count = 2 * SAMPLE_SIZE
    while True:
        place = min(count, len(names)) - 1
        least = names.filter(hashes <= np.partition(hashes, place)[place]).unique()
        if len(least) >= SAMPLE_SIZE or count >= len(names):
            break
        count *= 4
    found = (f"{code:016x}{name}" for code, name in zip(_hashes(least).tolist(), least.to_pylist(), strict=True))
    return Counter(sorted(found)[:SAMPLE_SIZE])


def sampled(findings: Iterable[str]) -> pa.Array:
    """The sample of the whole source, from the findings of all partitions."""
    return pa.array([finding[_HASH_DIGITS:] for finding in sorted(findings)[:SAMPLE_SIZE]], pa.string())


def _hashes(names: pa.Array) -> Hashes:
    """A hash that ignores order, case and punctuation, so that all sources sample the same people."""
    offsets, data = utf8_bytes(names)
    small = data | np.uint8(0x20)
    letters = (small * (small >= ord("a"))).astype(np.uint16)
    mixed = letters * letters * np.uint16(0x9E37)
    mixed ^= mixed >> np.uint16(7)
    return scramble(np.add.reduceat(mixed, offsets[:-1], dtype=np.uint16).astype(np.int64))
