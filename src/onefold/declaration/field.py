"""One field of an entity."""

from typing import Literal

import pydantic

from onefold.declaration.base import Block, OneOrMore

TypeName = Literal[
    "given_name", "middle_name", "family_name", "full_name", "company_name", "email", "phone", "domain",
    "address", "locality", "postcode", "date", "identifier", "number", "category", "text",
]  # fmt: skip
Keep = Literal[
    "most_common", "most_recent", "oldest", "most_trusted", "longest", "shortest", "largest", "smallest",
    "any_true", "all_true", "concatenate", "all",
]  # fmt: skip


class RegionByRow(Block):
    field: str
    """The field that holds each record's country."""
    default: str | None = None
    """The country of records that name none."""


class Reference(Block):
    entity: str
    """The entity that this field's values belong to."""
    source: str
    """The source of that entity whose ids this field holds."""


class Field(Block):
    type: TypeName = "text"
    """How values are cleansed and compared."""
    match: bool = True
    """False carries the field to the golden record without comparing it."""
    keep: OneOrMore[Keep] = pydantic.Field(default=["most_common"])
    """Which value the golden record shows; later entries break ties."""
    group: str | None = None
    """Fields of one group all come from one record."""
    unique: bool = False
    """One entity never holds two different valid values."""
    clean: bool = True
    """False compares the value as it is."""
    history: bool = False
    """Former values match too."""
    check: str | None = None
    """A python-stdnum format, or `ru.snils` or `vin`."""
    region: str | RegionByRow | None = None
    """The country of phone numbers written without a country code."""
    format: str | dict[str, str] | None = None
    """How dates are written, for all sources or for each."""
    placeholders: list[str] = pydantic.Field(default=[])
    """More words that stand for no value."""
    legal_forms: list[str] = pydantic.Field(default=[])
    """More legal forms to drop from company names."""
    references: Reference | None = None
    """The values are record ids of another entity, and are replaced by its entity ids."""
