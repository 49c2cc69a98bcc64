"""What a type's cleanser is given, and what it gives back."""

from dataclasses import dataclass, field

import pyarrow as pa

from onefold.arrays import Flags
from onefold.declaration.field import Field

PLACEHOLDER = "placeholder"
AMBIGUOUS = "ambiguous"


@dataclass(frozen=True)
class Batch:
    """Non-null values of one field, all written under one convention."""

    written: pa.Array
    folded: pa.Array
    field: Field
    convention: str = ""
    """What the values cannot say themselves: a phone region, the order of a date or a name, or a decimal mark."""
    of_people: bool = False
    """The records may be people, so a role mailbox such as info@ is no evidence."""
    keeps_extensions: bool = False
    """Phone keys keep their extension, since colleagues share the rest of the number."""


@dataclass(frozen=True)
class Cleansed:
    keys: pa.Array
    """One per value. An empty key with no fault is a placeholder."""
    faults: dict[str, Flags] = field(default_factory=dict)
    """For each reason, the values that are no evidence. The first reason that applies is reported."""
    loose: pa.Array | None = None
    """What scoring may still compare of a value with a fault."""
    marks: pa.Array | None = None
    """What the key leaves out though it tells two entities apart, such as a legal form; null for nothing."""
    is_final: Flags | None = None
    """Keys that a second cleansing would damage: SAS Quillon Inc keeps SAS only because of the Inc, now gone."""
