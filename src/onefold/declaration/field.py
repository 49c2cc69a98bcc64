"""One field of an entity."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Annotated, Any, Literal

import pydantic
from pydantic import AfterValidator, BeforeValidator, field_validator

from onefold.declaration.base import Block, OneOrMore, suggestion
from onefold.declaration.check_formats import OWN_FORMATS, format_names, stdnum_format

TypeName = Literal[
    "given_name", "middle_name", "family_name", "full_name", "company_name", "email", "phone", "domain",
    "address", "locality", "postcode", "latitude", "longitude", "date", "identifier", "number", "category", "text",
]  # fmt: skip
Keep = Literal[
    "most_common", "most_recent", "oldest", "most_trusted", "longest", "shortest", "largest", "smallest",
    "any_true", "all_true", "concatenate", "all",
]  # fmt: skip

POOLING = ("concatenate", "all")
DATE_ORDERS = ("ymd", "dmy", "mdy")
DECIMAL_MARKS = ("decimal_point", "decimal_comma")
NAME_ORDERS = ("given_first", "family_first")
STANDARD_TYPES = ("email", "phone", "domain", "date", "number", "latitude", "longitude")
_TYPES_OF_OPTION = {
    "check": ("identifier",), "region": ("phone",), "format": ("date", "number", "full_name"),
    "legal_forms": ("company_name",),
}  # fmt: skip


def date_order(layout: str) -> str:
    """The order of day, month and year in a format such as dmy, DD/MM/YYYY or %d.%m.%Y."""
    letters = re.sub("[^dmy]", "", re.sub("%[bh]", "m", layout.replace("%e", "%d").lower()))
    return "".join(dict.fromkeys(letters))


def _known_check(name: str) -> str:
    name = name.lower()
    if name not in OWN_FORMATS and stdnum_format(name) is None:
        names = format_names()
        same_country = [other for other in names if other.split(".")[0] == name.split(".")[0]]
        near = dict.fromkeys([*get_close_matches(name, names, n=5), *same_country, "luhn", "iban", *OWN_FORMATS])
        raise ValueError(f"{name!r} is not a format. {suggestion(name, near)[:-1]}, and the rest of python-stdnum.")
    return name


def _known_region(region: Any) -> Any:
    from phonenumbers import SUPPORTED_REGIONS

    if region is False:
        raise ValueError('YAML reads NO as false; for Norway, write "NO" in quotes')
    if region is not None and str(region).upper() not in SUPPORTED_REGIONS:
        hint = "Did you mean 'GB'? " if str(region).upper() == "UK" else ""
        hint = hint or suggestion(region, sorted(SUPPORTED_REGIONS)).partition("Allowed")[0]
        raise ValueError(f"{region!r} is not a country code. {hint}Use the two letters of ISO 3166, such as US or JP.")
    return region and region.upper()


def _as_text(word: Any) -> Any:
    if isinstance(word, bool):
        raise ValueError(f"YAML reads yes, no, on and off as true or false, here {word}; put the word in quotes")
    return word if word is None or isinstance(word, dict | list) else str(word)


Words = Annotated[
    list[Annotated[str, BeforeValidator(_as_text)]],
    BeforeValidator(lambda words: words if isinstance(words, list | tuple) else [words]),
]


class RegionByRow(Block):
    field: str
    """The field that holds each record's country."""
    default: Annotated[str | None, BeforeValidator(_known_region)] = None
    """The country of records that name none."""


class Reference(Block):
    entity: str
    """The entity that this field's values belong to."""
    source: str | dict[str, str]
    """The source of that entity whose ids this field holds, or one for each source of this entity."""

    def source_for(self, own_source: str) -> str | None:
        return self.source.get(own_source) if isinstance(self.source, dict) else self.source


class Field(Block):
    type: TypeName = "text"
    """How values are cleansed and compared."""
    match: bool = True
    """False carries the field to the golden record without comparing it."""
    keep: OneOrMore[Keep] = pydantic.Field(default=["most_common"])
    """Which value the golden record shows; later entries break ties."""
    group: str | None = None
    """Fields of one group come from one record. Address fields form a group unasked."""
    trust: OneOrMore[str] = pydantic.Field(default=[])
    """The sources that this field trusts most, in order. The others follow in the entity's order."""
    output: Literal["as_typed", "standard"] = "as_typed"
    """`standard` publishes a phone in E.164, a bare domain, a lower-case mailbox, or a SQL date or number."""
    description: str | None = None
    """Describes the golden column in dbt docs."""
    meta: dict[str, Any] = pydantic.Field(default={})
    """The golden column's `meta` in dbt."""
    unique: bool = False
    """One entity never holds two different valid values."""
    clean: bool = True
    """False compares the value as it is."""
    history: bool = False
    """Former values match too."""
    check: Annotated[str, AfterValidator(_known_check)] | None = None
    """A python-stdnum format, or `ru.snils` or `vin`."""
    region: str | RegionByRow | None = None
    """The country of phone numbers written without a country code."""
    format: str | dict[str, str] | None = None
    """For all sources or for each: the order of a date (DD/MM/YYYY) or name (family_first), or the decimal mark."""
    placeholders: Words = pydantic.Field(default=[])
    """More words that stand for no value."""
    legal_forms: Words = pydantic.Field(default=[])
    """More legal forms to drop from company names."""
    references: Reference | None = None
    """The values are record ids of another entity, and are replaced by its entity ids."""

    @property
    def is_pooled(self) -> bool:
        """The golden record shows the values of all records."""
        return bool(set(self.keep) & set(POOLING))

    @property
    def has_own_choice(self) -> bool:
        return self.keep != ["most_common"] or bool(self.trust)

    @property
    def is_interpreted(self) -> bool:
        """What a value means decides the golden record, so it must be read even if it is not matched."""
        return self.output == "standard" or bool({"largest", "smallest"} & set(self.keep))

    def can_follow(self, lead: Field) -> bool:
        """Whether the other field may choose this one's golden value."""
        return not self.has_own_choice or (self.keep, self.trust) == (lead.keep, lead.trust)

    def format_in(self, source: str) -> str | None:
        return self.format.get(source) if isinstance(self.format, dict) else self.format

    @field_validator("region", mode="before")
    @classmethod
    def _region_exists(cls, region: Any) -> Any:
        # Checked before the union is tried, so that a mistake gives one message and not one per branch.
        if isinstance(region, dict | RegionByRow):
            return RegionByRow.model_validate(region)
        return _known_region(region)

    def _faults(self) -> list[str]:
        return [*self._misplaced_options(), *self._unknown_formats(), *self._missing_standard()]

    def _missing_standard(self) -> Iterator[str]:
        if self.output != "standard":
            return
        if self.type not in STANDARD_TYPES or self.references:
            yield f".output: only the types {', '.join(STANDARD_TYPES)} have a standard form; remove `output`"
        elif not self.clean:
            yield ".output: the standard form comes from cleansing; remove `output` or `clean: false`"
        elif self.type == "phone" and not self.region:
            yield ".output: E.164 needs each number's country; add a `region`, such as `region: US`"

    def _misplaced_options(self) -> Iterator[str]:
        for option in (*_TYPES_OF_OPTION, "placeholders"):
            if not getattr(self, option):
                continue
            types = _TYPES_OF_OPTION.get(option, (self.type,))
            if self.type not in types:
                yield f".{option}: applies to type {' or '.join(types)}, not {self.type}; change `type` or remove it"
            elif self.references:
                yield f".{option}: a field with `references` holds ids, which are compared as they are; remove it"
            elif not self.clean and option != "check":
                yield f".{option}: has no effect with `clean: false`; remove one of them"

    def _unknown_formats(self) -> Iterator[str]:
        layouts = self.format.values() if isinstance(self.format, dict) else [self.format] if self.format else []
        for layout in layouts:
            if self.type == "number" and layout not in DECIMAL_MARKS:
                yield f".format: {layout!r} is not a decimal mark. {suggestion(layout, DECIMAL_MARKS)}"
            if self.type == "full_name" and layout not in NAME_ORDERS:
                yield f".format: {layout!r} is not an order of names. {suggestion(layout, NAME_ORDERS)}"
            if self.type == "date" and date_order(layout) not in DATE_ORDERS:
                yield f".format: {layout!r} is not an order of dates; write DD/MM/YYYY, MM/DD/YYYY or YY/MM/DD"
