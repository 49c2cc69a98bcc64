"""The keys table: staged records put in tie order, cleansed and grouped with their twins."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, whole
from onefold.declaration.entity import Entity
from onefold.keys.cleanse import cleanse_partition
from onefold.keys.conventions import Conventions, decide, merge, survey
from onefold.keys.locate import locate
from onefold.keys.order import tie_order
from onefold.keys.twins import twin_columns
from onefold.threads import in_threads

# Bounds the working copies that cleansing makes.
PARTITION_ROWS = 1 << 19


@dataclass(frozen=True)
class Keying:
    """The steps from records to keys, for all of an entity's records or for some."""

    entity: Entity
    blocklist: pa.Table
    overrides: pa.Table
    also_keyed: list[str]
    """Fields that need a key even if they are not matched."""

    @cached_property
    def widened(self) -> Entity:
        keyed = {name: self.entity.fields[name].model_copy(update={"match": True}) for name in self.also_keyed}
        return self.entity.model_copy(update={"fields": self.entity.fields | keyed})

    def cleansed(self, records: pa.Table, conventions: Conventions) -> pa.Table:
        keys = cleanse_partition(records, self.widened, conventions, self.blocklist)
        for name in self.entity.passes.fields if self.entity.passes else []:
            keys = keys.append_column(f"_typed_{name}", records[name].cast(pa.string()))
        return keys.add_column(0, "source_rank", records["source_rank"]).add_column(
            1, "record_id", records["record_id"]
        )

    def with_twins(self, keys: pa.Table) -> pa.Table:
        """`keys` are in order of `record_key`, and hold all twins of each record."""
        entity = self.entity
        named = np.concatenate([locate(keys, entity, self.overrides, side) for side in ("left_", "right_")])
        columns = {
            "record_key": keys["record_key"],
            "source_name": pa.DictionaryArray.from_arrays(keys["source_rank"].to_numpy(), list(entity.sources)),
            **twin_columns(keys, entity, named[named >= 0]),
        }
        return pa.table(columns | dict(zip(keys.column_names, keys.columns, strict=True)))


def assemble_keys(records: pa.Table, keying: Keying) -> pa.Table:
    parts = _partitions(records, tie_order(records, keying.entity))
    del records
    conventions = decide(merge(in_threads(lambda part: survey(part, keying.widened), parts)), keying.widened)
    # Each partition's raw values are let go once it is cleansed.
    keys = pa.concat_tables([keying.cleansed(parts.pop(0), conventions) for _ in range(len(parts))])
    return keying.with_twins(keys.append_column("record_key", [np.arange(len(keys))]))


def _partitions(records: pa.Table, order: Ints) -> list[pa.Table]:
    rows = np.array_split(order, len(order) // PARTITION_ROWS + 1)
    pieces = in_threads(lambda column: list(map(whole(column).take, rows)), records.columns)
    return [pa.table(list(columns), schema=records.schema) for columns in zip(*pieces, strict=True)]
