"""Every type of field. A new type is one entry here, and its name in the declaration's `TypeName`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import permutations

import pyarrow as pa

from onefold.arrays import Ints
from onefold.declaration.field import TypeName
from onefold.fields import (
    address,
    cells,
    company,
    coordinate,
    date,
    domain,
    email,
    identifier,
    number,
    person,
    phone,
    text,
)
from onefold.fields.batch import Batch, Cleansed
from onefold.fields.placeholders import NAMELESS, NOTHING, SHORT, TRIALS, UNKNOWN
from onefold.fields.strings import Step
from onefold.fields.words import JAPANESE

_NO_NAME = UNKNOWN + TRIALS + NOTHING
_NO_VALUE = _NO_NAME + SHORT
_LATIN, _CYRILLIC, _JAPANESE = "[a-z]", "[а-я]", f"[{JAPANESE}]"
_MIXED_SCRIPTS = "|".join(f"{one}.*{other}" for one, other in permutations((_LATIN, _CYRILLIC, _JAPANESE), 2))
_MIXED_SCRIPTS += rf"|[^\x00-\x7fа-я{JAPANESE}]"
_TANGLED_NAME = rf"{_MIXED_SCRIPTS}|[!-\-/-@\[-`{{-~]"
_TANGLED_COMPANY = rf"{_MIXED_SCRIPTS}|\b[a-z]\W+[a-z]\b"


@dataclass(frozen=True)
class Learning:
    """How to learn a convention that only a whole source shows."""

    survey: Callable[[pa.Array, Ints], Counter[str]]
    """From folded values, and how often each occurs, to counts that add up across partitions."""
    decide: Callable[[Counter[str], str | None], str]
    """From the counts, and the declared `format`, to the convention."""


@dataclass(frozen=True)
class FieldType:
    clean: Callable[[Batch], Cleansed]
    placeholders: tuple[str, ...] = _NO_VALUE
    """Phrases that stand for no value."""
    longest: int | None = 1000
    """Values of more characters are no evidence."""
    keeps_letters: bool = False
    """Accents and kana are not folded."""
    learning: Learning | None = None
    tangled: str | None = None
    """A pattern for the few values whose key may change if cleansed again. They are cleansed until it does not."""
    has_marks: bool = False
    """The keys table has a column `_mark_<field>` for its cleanser's marks."""
    divide: Step | None = None
    """Puts `cells.BREAK` between the values of a cell that holds several."""


_NAME_PART = FieldType(person.clean_name_part, _NO_NAME + NAMELESS, tangled=_TANGLED_NAME)
FIELD_TYPES: dict[TypeName, FieldType] = {
    "given_name": replace(_NAME_PART, has_marks=True),
    "middle_name": _NAME_PART,
    "family_name": _NAME_PART,
    "full_name": FieldType(person.clean_full_name, _NO_NAME + NAMELESS, tangled=_TANGLED_NAME, has_marks=True),
    "company_name": FieldType(
        company.clean_company,
        _NO_VALUE + NAMELESS + company.PLACEHOLDERS,
        tangled=_TANGLED_COMPANY,
        has_marks=True,
    ),
    "email": FieldType(email.clean_email, (*_NO_VALUE, "no email", "noemail"), divide=cells.emails, keeps_letters=True),
    "phone": FieldType(phone.clean_phone, (*_NO_VALUE, "no phone"), divide=cells.phones),
    "domain": FieldType(domain.clean_domain, longest=10_000, divide=cells.domains, keeps_letters=True),
    "address": FieldType(address.clean_address, _NO_VALUE + address.PLACEHOLDERS, tangled=_MIXED_SCRIPTS),
    "locality": FieldType(address.clean_locality, (*_NO_NAME, "na"), tangled=_TANGLED_NAME),
    "postcode": FieldType(address.clean_postcode, (*_NO_VALUE, "tbc"), divide=cells.listed),
    "latitude": FieldType(coordinate.clean_latitude),
    "longitude": FieldType(coordinate.clean_longitude),
    "date": FieldType(date.clean_date, learning=Learning(date.survey_dates, date.open_orders)),
    "identifier": FieldType(identifier.clean_identifier, (*_NO_VALUE, "pending"), divide=cells.listed),
    "number": FieldType(number.clean_number, learning=Learning(number.survey_numbers, number.decimal_mark)),
    "category": FieldType(text.clean_category, UNKNOWN),
    "text": FieldType(text.clean_text, (*_NO_NAME, "n a", "nan"), longest=None),
}
CARRIED_TEXT = FieldType(text.clean_text, UNKNOWN + TRIALS, longest=None)
"""Text that is only carried to the golden record, where "none" may well be the answer."""
