"""An entity without its idle fields. Records that differ only in those become exact duplicates."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa

from onefold.declaration.entity import Entity
from onefold.keys.duplicates import duplicate_columns

RULES_REPRESENTATIVE = "_rules_representative_key"


def narrowed_entity(entity: Entity, idle: Collection[str]) -> Entity:
    carried = {name: entity.fields[name].model_copy(update={"match": False}) for name in idle}
    return entity.model_copy(update={"fields": entity.fields | carried, "kind": entity.resolved_kind})


def narrowed_keys(entity: Entity, keys: pa.Table) -> pa.Table:
    """`keys` are in order, and hold all records that are equal in the matched fields of the narrowed `entity`.

    Rules may still name an idle field, so their representatives are kept beside the new ones.
    """
    keys = keys.append_column(RULES_REPRESENTATIVE, keys["representative_key"])
    for name, column in duplicate_columns(keys, entity, np.zeros(0, dtype=np.int64)).items():
        keys = keys.set_column(keys.column_names.index(name), name, [column])
    return keys


def as_rules_see(keys: pa.Table) -> pa.Table:
    if RULES_REPRESENTATIVE not in keys.column_names:
        return keys
    return keys.drop_columns("representative_key").rename_columns({RULES_REPRESENTATIVE: "representative_key"})
