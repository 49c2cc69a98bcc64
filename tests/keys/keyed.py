"""Keys from rows written in a test."""

import pyarrow as pa
from entities import make_keys

from onefold.declaration.entity import Entity


def entity_of(fields, sources=("crm", "web", "shop")):
    return Entity.model_validate({"fields": fields, "sources": {name: {"ref": name, "id": "id"} for name in sources}})


def records_of(columns):
    count = len(next(iter(columns.values())))
    return pa.table({"source_rank": pa.array([0] * count, pa.int32())} | columns)


def keys_of(fields, blocklist=None, **columns):
    listed = blocklist and pa.table(list(zip(*blocklist, strict=True)), names=["field", "value"])
    return make_keys(records_of(columns), entity_of(fields), listed).to_pydict()


def outcomes(field, values):
    """For each value its key, or its reason between asterisks."""
    fields, columns = {"x": field}, {"x": pa.array(values, pa.string())}
    if partner := {"latitude": "longitude", "longitude": "latitude"}.get(field.get("type")):
        fields["y"], columns["y"] = {"type": partner}, pa.nulls(len(values))
    keys = keys_of(fields, **columns)
    return [key or f"*{ignored[0]['reason']}*" for key, ignored in zip(keys["x"], keys["_ignored"], strict=True)]
