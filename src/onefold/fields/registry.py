"""Every type of field: how it is cleansed and compared. A new type is one entry here, and its name in `TypeName`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import permutations
from typing import Literal, NamedTuple

import pyarrow as pa

from onefold.arrays import Ints
from onefold.declaration.field import Field, TypeName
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
_UNSETTLED_NAME = rf"{_MIXED_SCRIPTS}|[!-\-/-@\[-`{{-~]"
_UNSETTLED_COMPANY = rf"{_MIXED_SCRIPTS}|\b[a-z]\W+[a-z]\b"


@dataclass(frozen=True)
class Learning:
    """How to learn a convention that only a whole source shows."""

    survey: Callable[[pa.Array, Ints], Counter[str]]
    """From folded values, and how often each occurs, to counts that add up across partitions."""
    decide: Callable[[Counter[str], str | None], str]
    """From the counts, and the declared `format`, to the convention."""


class Leeway(NamedTuple):
    """For `unless_different`: the levels, on one of scoring's scales, at which two unequal words are still one."""

    scale: str
    levels: tuple[str, ...]
    shortest_word: int = 1


class Standard(NamedTuple):
    """For `output: standard`."""

    form: Callable[[pa.Array, pa.Array], pa.Array]
    """From values as written and their keys, null where ignored, to texts. Null where a value has no such form."""
    type: pa.DataType = pa.string()


@dataclass(frozen=True)
class FieldType:
    clean: Callable[[Batch], Cleansed]
    compared_as: str | None
    """Its row under `comparisons` in scoring/priors.yml. None if it is compared by its `parts`, or with a partner."""
    placeholders: tuple[str, ...] = _NO_VALUE
    """Phrases that stand for no value."""
    _: KW_ONLY
    longest: int | None = 1000
    """Values of more characters are no evidence."""
    keeps_letters: bool = False
    """Accents and kana are not folded."""
    learning: Learning | None = None
    learns_name_order: bool = False
    """Whether a source writes the family name first is learned from all sources together."""
    numeric_convention: str | None = None
    """The convention of values in a column of fractional numbers, whatever the source writes in text."""
    takes_any_number: bool = False
    """A value that is not text is never junk, so a field that is only carried needs no cleansing."""
    recleansed: str | None = None
    """A pattern for the few values whose key may change if cleansed again. They are cleansed until it does not."""
    is_widely_shared: bool = False
    """Strangers often have one value, so it is left out of a record's fingerprint."""
    has_loose_keys: bool = False
    """The keys table has a column `_loose_<field>`, for faulty values that scoring may still compare."""
    mark: Literal["sex", "legal form"] | None = None
    """What cleansing takes out of the key and keeps in the column `_mark_<field>`."""
    divide: Step | None = None
    """Puts `cells.BREAK` between the values of a cell that holds several."""
    carried: FieldType | None = None
    """The entry that applies under `match: false`, if it is another."""
    parts: tuple[TypeName, ...] = ()
    """The types that scoring splits a value into."""
    partner: TypeName | None = None
    """The type of the field that is compared together with this one."""
    leeway: Leeway | None = None
    """Without it, keys differ whenever they are unequal."""
    standard: Standard | None = None
    spelt_as: Literal["words", "name", "code"] = "words"
    """Which spelling of a value the golden record prefers."""
    unfit: str | None = None
    """A pattern for keys that lose to any other in the golden record, such as an initial or a name with a remark."""
    is_free_text: bool = False
    """Punctuation may matter in a value that is only carried, so it votes by its folded text and not by a key."""


def _key(_: pa.Array, keys: pa.Array) -> pa.Array:
    return keys


_NICKNAME = Leeway("given_names", ("nickname", "typo", "shortened", "initial"))
# A short word with another letter is another word: ABC and ABD.
_MISSPELLING = Leeway("names", ("typo", "shortened"), shortest_word=4)
_NUMBER = Standard(_key, pa.float64())
_name = partial(
    FieldType,
    placeholders=_NO_NAME + NAMELESS,
    recleansed=_UNSETTLED_NAME,
    leeway=_NICKNAME,
    spelt_as="name",
    unfit="^[a-zа-я]( [a-zа-я])*$",
)

FIELD_TYPES: dict[TypeName, FieldType] = {
    "given_name": _name(person.clean_name_part, "given_name", mark="sex"),
    "middle_name": _name(person.clean_name_part, "middle_name", is_widely_shared=True),
    "family_name": _name(
        person.clean_name_part, "family_name", leeway=Leeway("names", ("typo", "shortened", "initial"))
    ),
    "full_name": _name(
        person.clean_full_name,
        None,
        learns_name_order=True,
        unfit="^[a-zа-я]+$|^[a-zа-я] | [a-zа-я]$",
        mark="sex",
        parts=("given_name", "middle_name", "family_name"),
    ),
    "company_name": FieldType(
        company.clean_company,
        "company_name",
        _NO_VALUE + NAMELESS + company.PLACEHOLDERS,
        recleansed=_UNSETTLED_COMPANY,
        mark="legal form",
        unfit=r"(?:^| )(?:do not use|dnu|duplicate|dupe|obsolete|inactive|deleted)(?: |$)| (?:old|dup|copy|test)$",
        leeway=_MISSPELLING,
    ),
    "email": FieldType(
        email.clean_email,
        "email",
        (*_NO_VALUE, "no email", "noemail"),
        keeps_letters=True,
        divide=cells.emails,
        leeway=Leeway("emails", ("typo",)),
        standard=Standard(email.mailboxes),
    ),
    "phone": FieldType(
        phone.clean_phone, "phone", (*_NO_VALUE, "no phone"), divide=cells.phones, standard=Standard(phone.in_e164)
    ),
    "domain": FieldType(
        domain.clean_domain,
        "domain",
        longest=10_000,
        keeps_letters=True,
        divide=cells.domains,
        leeway=Leeway("names", ("typo",)),
        standard=Standard(_key),
    ),
    "address": FieldType(
        address.clean_address,
        "address",
        _NO_VALUE + address.PLACEHOLDERS,
        recleansed=_MIXED_SCRIPTS,
        leeway=_MISSPELLING,
    ),
    "locality": FieldType(
        address.clean_locality,
        "locality",
        (*_NO_NAME, "na"),
        recleansed=_UNSETTLED_NAME,
        is_widely_shared=True,
        leeway=_MISSPELLING,
    ),
    "postcode": FieldType(
        address.clean_postcode,
        "postcode",
        (*_NO_VALUE, "tbc"),
        is_widely_shared=True,
        divide=cells.listed,
        leeway=Leeway("postcodes", ("shortened",)),
        spelt_as="code",
    ),
    "latitude": FieldType(coordinate.clean_latitude, "latitude", partner="longitude", standard=_NUMBER),
    "longitude": FieldType(coordinate.clean_longitude, None, standard=_NUMBER),
    "date": FieldType(
        date.clean_date,
        "date",
        learning=Learning(date.survey_dates, date.open_orders),
        has_loose_keys=True,
        standard=Standard(_key, pa.date32()),
    ),
    "identifier": FieldType(
        identifier.clean_identifier, "identifier", (*_NO_VALUE, "pending"), divide=cells.listed, spelt_as="code"
    ),
    "number": FieldType(
        number.clean_number,
        "number",
        learning=Learning(number.survey_numbers, number.decimal_mark),
        numeric_convention=number.POINT,
        standard=_NUMBER,
        takes_any_number=True,
        is_widely_shared=True,
    ),
    "category": FieldType(
        text.clean_category, "category", UNKNOWN, takes_any_number=True, is_widely_shared=True, is_free_text=True
    ),
    "text": FieldType(
        text.clean_text,
        "text",
        (*_NO_NAME, "n a", "nan"),
        longest=None,
        takes_any_number=True,
        # In text that is only carried to the golden record, "none" may well be the answer.
        carried=FieldType(
            text.clean_text, None, UNKNOWN + TRIALS, longest=None, takes_any_number=True, is_free_text=True
        ),
        leeway=_MISSPELLING,
    ),
}
_REFERENCE = FieldType(text.clean_text, "reference")


def type_of(field: Field) -> FieldType:
    """A field with `references` holds entity ids, whatever its declared type."""
    if field.references:
        return _REFERENCE
    declared = FIELD_TYPES[field.type]
    return declared if field.match else declared.carried or declared
