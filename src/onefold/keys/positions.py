"""Placeholders that only a latitude and a longitude together show."""

from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from onefold.declaration.entity import Entity
from onefold.fields.batch import PLACEHOLDER
from onefold.fields.strings import among
from onefold.keys.values import Column


def ignore_null_island(entity: Entity, fields: dict[str, list[Column]]) -> None:
    """The position 0, 0 is what a geocoder gives when it finds nothing. One 0 is the equator or Greenwich."""
    for match in (True, False):
        latitudes, longitudes = (
            [fields[name] for name, field in entity.fields.items()
             if name in fields and (field.type, field.match, field.clean) == (kind, match, True)]
            for kind in ("latitude", "longitude")
        )  # fmt: skip
        for one, other in zip(latitudes, longitudes, strict=False):
            for place, (north, east) in enumerate(zip(one, other, strict=False)):
                one[place], other[place] = _unless_both_zero(north, east), _unless_both_zero(east, north)


def _unless_both_zero(column: Column, other: Column) -> Column:
    outcome = column.outcome
    both = among(outcome.keys, ["0"])
    both[both] = np.isin(column.rows[both], other.rows[among(other.outcome.keys, ["0"])])
    if not both.any():
        return column
    keys, reasons = pc.if_else(both, None, outcome.keys), pc.if_else(both, PLACEHOLDER, outcome.reasons)
    return replace(column, outcome=replace(outcome, keys=keys, reasons=reasons))
