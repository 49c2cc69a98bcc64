"""The steps that turn staged records into the keys table."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from onefold.arrays import whole
from onefold.declaration.entity import Entity
from onefold.keys.cleanse import cleanse_partition
from onefold.keys.conventions import STORED_CONVENTIONS, Conventions, conventions_column
from onefold.keys.duplicates import duplicate_columns
from onefold.keys.fingerprints import fingerprint_columns
from onefold.keys.locate import locate
from onefold.keys.order import tie_order
from onefold.numbering import in_key_order
from onefold.threads import in_threads

# Bounds the working copies that cleansing makes.
PIECE_ROWS = 1 << 19


@dataclass(frozen=True)
class KeyMaker:
    """Its steps take all of an entity's records, or one partition of them."""

    entity: Entity
    blocklist: pa.Table
    overrides: pa.Table

    def match_keys(self, records: pa.Table, conventions: Conventions) -> pa.Table:
        keys = cleanse_partition(records, self.entity, conventions, self.blocklist)
        for name in self.entity.passes.fields if self.entity.passes else []:
            keys = keys.append_column(f"_typed_{name}", records[name].cast(pa.string()))
        return keys

    def cleansed(self, records: pa.Table, conventions: Conventions) -> pa.Table:
        """The match keys, with what names and fingerprints each record."""
        keys = self.match_keys(records, conventions)
        for name, column in fingerprint_columns(records, self.entity).items():
            keys = keys.append_column(name, [column])
        return keys.add_column(0, "source_rank", records["source_rank"]).add_column(
            1, "record_id", records["record_id"]
        )

    def with_duplicates(self, conventions: Conventions, keys: pa.Table) -> pa.Table:
        """`keys` hold all exact duplicates of each record."""
        entity, keys = self.entity, in_key_order(keys)
        named = np.concatenate([locate(keys, entity, self.overrides, side) for side in ("left_", "right_")])
        columns = {
            "record_key": keys["record_key"],
            "source_name": pa.DictionaryArray.from_arrays(keys["source_rank"].to_numpy(), list(entity.sources)),
            **duplicate_columns(keys, entity, named[named >= 0]),
            STORED_CONVENTIONS: conventions_column(conventions, keys["record_key"].to_numpy()),
        }
        return pa.table(columns | dict(zip(keys.column_names, keys.columns, strict=True)))


def in_record_order(entity: Entity, records: pa.Table) -> pa.Table:
    """One checked row for each record, by source and id, in chunks of at most `PIECE_ROWS`."""
    order = tie_order(records, entity)
    chunks = np.array_split(order, len(order) // PIECE_ROWS + 1)
    columns = in_threads(lambda column: pa.chunked_array(map(whole(column).take, chunks)), records.columns)
    return pa.table(columns, schema=records.schema)
