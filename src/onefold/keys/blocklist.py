"""The values that the user has listed as junk."""

from collections import defaultdict

import pyarrow as pa

from onefold.declaration.base import suggestion
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError


def blocked_values(blocklist: pa.Table | None, entity: Entity) -> dict[str, list[str]]:
    blocked: dict[str, list[str]] = defaultdict(list)
    if blocklist is None:
        return blocked
    declared = {name.lower(): name for name in entity.fields}
    listed = (blocklist[column].cast(pa.string()).to_pylist() for column in ("field", "value"))
    for name, value in zip(*listed, strict=True):
        if value is None or not value.strip():
            continue
        if str(name).strip().lower() not in declared:
            raise OnefoldError(f"The blocklist names {name!r}, which is not a field. {suggestion(name, entity.fields)}")
        blocked[declared[name.strip().lower()]].append(value.strip())
    return blocked
