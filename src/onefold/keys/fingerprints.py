"""Short hashes of each record's values, by which a later build tells how the records have changed.

They are made from the values as staged, in lower case, so that no change to cleansing or to a field's name moves them.
The ledger stores fingerprints: how they are computed is part of its format.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Hashes, Ints, quick_hashes, scramble, whole
from onefold.declaration.entity import Entity
from onefold.fields.registry import type_of
from onefold.keys.columns import values_of
from onefold.keys.values import as_text
from onefold.threads import in_threads

# A fingerprint is a Bloom filter of a few values. With more, two strangers would share too many bits.
WIDTH, BITS_PER_VALUE, MOST_FIELDS = 63, 2, 6


def fingerprint_columns(records: pa.Table, entity: Entity) -> dict[str, Ints]:
    """`_fingerprint` tells whether an id still names its record. `_digest` changes with any matched value."""
    names = sorted(name for name, field in entity.matched.items() if not field.references)
    telling = ([name for name in names if not type_of(entity.fields[name]).is_widely_shared] or names)[:MOST_FIELDS]
    hashed = names if entity.scoring else telling
    fingerprints = np.zeros(len(records), dtype=np.uint64)
    digests = quick_hashes(whole(records["record_id"])) + records["source_rank"].to_numpy().astype(np.uint64)
    for name, hashes in zip(hashed, in_threads(_value_hashes, [records[name] for name in hashed]), strict=True):
        digests = scramble(digests ^ hashes)
        if name in telling:
            fingerprints |= _bits(hashes)
    columns: dict[str, Ints] = {"_fingerprint": fingerprints.view(np.int64)}
    return columns | {"_digest": digests.view(np.int64)} if entity.scoring else columns


def are_of_other_records(one: Ints, other: Ints) -> Flags:
    """Whether two fingerprints share under half of the sparser one's values. Gaining or losing a value never does."""
    return 2 * np.bitwise_count(one & other) < np.minimum(np.bitwise_count(one), np.bitwise_count(other))


def _bits(hashes: Hashes) -> Hashes:
    places = hashes.view(np.uint16).reshape(-1, 4)[:, :BITS_PER_VALUE].T % WIDTH
    return np.bitwise_or.reduce((hashes != 0).astype(np.uint64) << places)


def _value_hashes(column: pa.ChunkedArray) -> Hashes:
    """0 for no value. The values of a list are combined in any order."""
    rows, values = values_of(column)
    hashes = np.zeros(len(column), dtype=np.uint64)
    if len(values):
        np.add.at(hashes, rows, quick_hashes(pc.utf8_lower(as_text(values))))
    return hashes
