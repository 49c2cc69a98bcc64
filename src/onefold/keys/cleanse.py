"""The match keys of an entity's records."""

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import encode, flatten, whole
from onefold.declaration.entity import Entity
from onefold.declaration.field import Field

IGNORED = pa.list_(pa.struct([("field", pa.string()), ("value", pa.string()), ("reason", pa.string())]))


def clean_values(values: pa.Array, field: Field) -> pa.Array:
    """The key of each value, or null where it is no evidence."""
    codes, distinct = encode(whole(values).cast(pa.string()))
    if field.clean and not field.references:
        distinct = pc.utf8_lower(pc.utf8_normalize(distinct, "NFKC"))
        if field.type in ("phone", "identifier", "postcode"):
            distinct = pc.replace_substring_regex(distinct, r"[^\pL\pN]+", "")
        elif field.type not in ("email", "date", "number", "domain"):
            distinct = pc.utf8_trim_whitespace(pc.replace_substring_regex(distinct, r"[^\pL\pN\pM]+", " "))
        distinct = pc.if_else(pc.equal(distinct, ""), None, distinct)
    return distinct.take(pa.array(codes, mask=codes < 0))


def make_keys(records: pa.Table, entity: Entity, blocklist: pa.Table | None = None) -> pa.Table:
    """One row of keys per record."""
    count, keys = records.num_rows, {}
    for name, field in entity.matched.items():
        columns = [c for c in records.column_names if c == name or (c[0] == "_" and c.split("_", 2)[-1] == name)]
        if len(columns) == 1:
            keys[name] = clean_values(records[name], field)
        else:
            found: list[set[str]] = [set() for _ in range(count)]
            for column in columns:
                rows, values = flatten(records[column])
                for row, key in zip(rows, clean_values(values, field).to_pylist(), strict=True):
                    found[row] |= {key} - {None}
            keys[name] = pa.array([sorted(row) or None for row in found], pa.list_(pa.string()))
        if field.type == "date":
            keys[f"_loose_{name}"] = pa.nulls(count, pa.string())
    return pa.table(keys | {"_ignored": pa.nulls(count, IGNORED)})
