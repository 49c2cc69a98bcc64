"""Short hashes of each record's values, by which a later build tells how the records have changed.

They are made from the values as staged, in lower case, so that no change to cleansing or to a field's name moves them.
The ledger stores fingerprints: how they are computed is part of its format.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Hashes, Ints, quick_hashes, whole
from onefold.declaration.entity import Entity
from onefold.fields.registry import type_of
from onefold.keys.columns import values_of
from onefold.keys.values import as_text
from onefold.threads import in_threads

# A fingerprint is a Bloom filter of a few values. With more, two strangers would share too many bits.
WIDTH, BITS_PER_VALUE, MOST_FIELDS = 63, 2, 6
ROWS_AT_A_TIME = 1 << 15


def fingerprint_columns(records: pa.Table, entity: Entity) -> dict[str, Ints]:
    """`_fingerprint` tells whether an id still names its record. `_digest` changes with any matched value."""
    names = sorted(name for name, field in entity.matched.items() if not field.references)
    telling = ([name for name in names if not type_of(entity.fields[name]).is_widely_shared] or names)[:MOST_FIELDS]

    def of_rows(start: int) -> Hashes:
        rows = records[start : start + ROWS_AT_A_TIME]
        fingerprints = np.zeros(len(rows), dtype=np.uint64)
        digests = quick_hashes(whole(rows["record_id"])) + rows["source_rank"].to_numpy().astype(np.uint64)
        for name in names if entity.scoring else telling:
            hashes = _value_hashes(rows[name])
            digests = digests * np.uint64(31) + hashes
            if name in telling:
                fingerprints |= _bits(hashes)
        return np.stack([fingerprints, digests])

    found = np.hstack(in_threads(of_rows, range(0, max(len(records), 1), ROWS_AT_A_TIME))).view(np.int64)
    return {"_fingerprint": found[0], "_digest": found[1]} if entity.scoring else {"_fingerprint": found[0]}


def are_of_other_records(one: Ints, other: Ints) -> Flags:
    """Whether two fingerprints share under half of the sparser one's values. Gaining or losing a value never does."""
    return 2 * np.bitwise_count(one & other) < np.minimum(np.bitwise_count(one), np.bitwise_count(other))


def _bits(hashes: Hashes) -> Hashes:
    bits, is_value = np.zeros_like(hashes), (hashes != 0).astype(np.uint64)
    for part in hashes.view(np.uint16).reshape(-1, 4).T[:BITS_PER_VALUE]:
        bits |= is_value << part % WIDTH
    return bits


def _value_hashes(column: pa.ChunkedArray) -> Hashes:
    """0 for no value. The values of a list are combined in any order."""
    if pa.types.is_string(column.type):
        texts = whole(column)
        return quick_hashes(pc.utf8_lower(texts)) * np.asarray(texts.is_valid())
    rows, values = values_of(column)
    hashes = np.zeros(len(column), dtype=np.uint64)
    if len(values):
        np.add.at(hashes, rows, _value_hashes(as_text(values)))
    return hashes
