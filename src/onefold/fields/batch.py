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
    """The records may be people, who share their role mailboxes with colleagues."""
    keeps_extensions: bool = False
    """The records are people, who share a switchboard but not an extension."""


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
    """The keys that must not be cleansed again, since they have lost what showed how to read them."""
