"""The keys table: staged records put in tie order, cleansed and grouped with their twins."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, whole
from onefold.declaration.entity import Entity
from onefold.keys.cleanse import cleanse_partition
from onefold.keys.conventions import decide, merge, survey
from onefold.keys.locate import locate
from onefold.keys.order import tie_order
from onefold.keys.twins import first_equal_row, representatives
from onefold.threads import in_threads

# Bounds the working copies that cleansing makes.
PARTITION_ROWS = 1 << 19


def assemble_keys(
    records: pa.Table, entity: Entity, blocklist: pa.Table, overrides: pa.Table, also_keyed: list[str]
) -> pa.Table:
    """`also_keyed` names fields that need a key even if they are not matched."""
    keyed = {name: entity.fields[name].model_copy(update={"match": True}) for name in also_keyed}
    widened = entity.model_copy(update={"fields": entity.fields | keyed})
    parts = _partitions(records, tie_order(records, entity))
    del records
    conventions = decide(merge(in_threads(lambda part: survey(part, widened), parts)), widened)

    def keys_of(part: pa.Table) -> pa.Table:
        keys = cleanse_partition(part, widened, conventions, blocklist)
        for name in entity.passes.fields if entity.passes else []:
            keys = keys.append_column(f"_typed_{name}", part[name].cast(pa.string()))
        return keys.add_column(0, "source_rank", part["source_rank"]).add_column(1, "record_id", part["record_id"])

    # Each partition's raw values are let go once it is cleansed.
    keys = pa.concat_tables([keys_of(parts.pop(0)) for _ in range(len(parts))])
    return _with_record_keys(keys, entity, overrides)


def _partitions(records: pa.Table, order: Ints) -> list[pa.Table]:
    rows = np.array_split(order, len(order) // PARTITION_ROWS + 1)
    pieces = in_threads(lambda column: list(map(whole(column).take, rows)), records.columns)
    return [pa.table(list(columns), schema=records.schema) for columns in zip(*pieces, strict=True)]


def _with_record_keys(keys: pa.Table, entity: Entity, overrides: pa.Table) -> pa.Table:
    count, source_rank = len(keys), keys["source_rank"].to_numpy()
    named = np.concatenate([locate(keys, entity, overrides, side) for side in ("left_", "right_")])
    duplicate_free = np.array([source.duplicate_free for source in entity.sources.values()])
    twin_key = first_equal_row([keys[name] for name in entity.matched], count)
    representative_key = representatives(twin_key, source_rank, duplicate_free, named[named >= 0])
    columns = {
        "record_key": np.arange(count),
        "source_name": pa.DictionaryArray.from_arrays(source_rank, list(entity.sources)),
        "twin_key": twin_key,
        "representative_key": representative_key,
        "represented_count": np.bincount(representative_key, minlength=count).astype(np.int32),
    }
    return pa.table(columns | dict(zip(keys.column_names, keys.columns, strict=True)))
