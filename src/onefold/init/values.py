"""What a column's values say that it holds, judged by the field types' own cleansers."""

from collections import Counter
from contextlib import suppress
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from onefold.declaration.field import Field, TypeName
from onefold.fields.batch import AMBIGUOUS, PLACEHOLDER
from onefold.fields.regions import regions_of
from onefold.fields.strings import among, matches
from onefold.init.headers import Meaning, meaning
from onefold.init.survey import Column
from onefold.keys.conventions import convention, survey_values
from onefold.keys.values import Cleanser, Outcome

MOST = 0.8
_YES_OR_NO = r"(?i)^(?:true|false|yes|no|y|n|t|0|1|да|нет|はい|いいえ)$"
_HOSTS = r"(?i)^(?:https?://)?(?:[\pL\d-]+\.)+\pL{2,}/?$"
_USUAL_ENDINGS = r"(?i)\.(?:com|org|net|\w\w)/?$"
_POSTCODES = r"(?i)^(?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}-\d{4}|〒?\d{3}-\d{4})$"


@cache
def cleansed(column: Column, kind: TypeName) -> Outcome:
    field = Field(type=kind)
    return Cleanser(field, convention(survey_values(column.sample, field), field))(column.sample)


def unreadable(column: Column, kind: TypeName) -> pa.Array:
    return column.sample.filter(among(cleansed(column, kind).reasons, ["malformed", "rounded", "too_long"]))


def readable_share(column: Column, kind: TypeName) -> float:
    """The share of values that the type can read, placeholders aside."""
    real = len(column.sample) - among(cleansed(column, kind).reasons, [PLACEHOLDER]).sum()
    return 1 - len(unreadable(column, kind)) / real if real else 0


def share(column: Column, pattern: str) -> float:
    """The share of values that fit a pattern, placeholders aside."""
    real = column.sample.filter(pc.is_valid(cleansed(column, "text").keys))
    return float(matches(real, pattern).mean()) if len(real) else 0


def ambiguous_date(column: Column) -> str | None:
    found = column.sample.filter(among(cleansed(column, "date").reasons, [AMBIGUOUS]))
    return pc.min(found).as_py()


def is_yes_or_no(column: Column) -> bool:
    return bool(matches(column.sample, _YES_OR_NO).all())


def is_date(column: Column) -> bool:
    reasons = cleansed(column, "date").reasons
    is_read = pc.is_null(reasons).to_numpy(zero_copy_only=False) | among(reasons, [AMBIGUOUS, PLACEHOLDER])
    is_shaped = share(column, r"\d{4}|\d\D\d\d?\D\d") >= MOST and share(column, r"^\d{1,6}$") < MOST
    return is_shaped and bool(is_read.mean() >= MOST)


def is_coordinate(column: Column, axis: TypeName) -> bool:
    """Whether the values read as degrees. A column of whole numbers is too coarse to hold positions."""
    is_read = pc.is_null(cleansed(column, axis).reasons).to_numpy(zero_copy_only=False)
    is_given = ~among(cleansed(column, axis).reasons, [PLACEHOLDER])
    return bool(is_read.sum() >= MOST * is_given.sum() and matches(column.sample, r"\d\D+\d").any())


def is_country(column: Column) -> bool:
    return bool(matches(regions_of(column.sample), ".").mean() >= MOST)


def given_name_share(column: Column) -> float:
    """The share of values with a known given name among their words."""
    keys = cleansed(column, "text").keys.drop_null().to_pylist()
    return sum(not _given_names().isdisjoint(key.split()) for key in keys) / max(len(keys), 1)


def legal_form_share(column: Column) -> float:
    """The share of values that lose something when cleansed as a company's name."""
    plain, bare = (cleansed(column, kind).keys.to_pylist() for kind in ("text", "company_name"))
    pairs = [
        (a.replace(" ", "").removeprefix("the"), b.replace(" ", ""))
        for a, b in zip(plain, bare, strict=True)
        if a and b
    ]
    return sum(len(whole) > len(rest) for whole, rest in pairs) / max(len(pairs), 1)


def is_shaped_like_names(column: Column) -> bool:
    return share(column, r"^[\pL\pM.'’-]+(?:,?[ 　][\pL\pM.'’-]+){1,3}$") >= MOST


def meaning_of_values(column: Column) -> Meaning | None:
    """A meaning guessed from the values, for a column whose header is not recognised."""
    if share(column, r"^[^@ ]+@[^@ ]+$") >= MOST:
        return meaning("email")
    if share(column, _HOSTS) >= MOST and share(column, _USUAL_ENDINGS) > 1 - MOST:
        return meaning("website")
    if is_date(column):
        return meaning("born_on") if _spans_lifetimes(column) else None
    if share(column, _POSTCODES) >= MOST:
        return meaning("postcode")
    if share(column, r"^\+?[\d ().-]{9,20}$") >= MOST and share(column, r"^\+|\d[ ).-]+\d+[ .-]\d") >= 0.3:
        return meaning("phone") if share(column, r"^\d{3}-\d\d-\d{4}$|^\d+(?:\.\d{1,3}){3}$") < MOST else None
    if share(column, r"^\d+\pL? \pL+.* \pL") >= MOST and share(column, r"^.{1,60}$") >= MOST:
        return meaning("address")
    if legal_form_share(column) >= 0.25 and share(column, r"^.{1,80}$") >= MOST:
        return meaning("company")
    if given_name_share(column) >= 0.5 and column.distinct > 3:
        if is_shaped_like_names(column):
            return meaning("full_name")
        if share(column, r"^[\pL-]+$") >= MOST:
            return meaning("first_name")
    return None


def plain_type(column: Column) -> TypeName:
    """The type of a column with no known meaning."""
    if is_date(column):
        return "date"
    is_code = share(column, r"^[\pL\d-]{6,}$") >= MOST and share(column, r"\d") >= MOST
    if is_code and column.distinct > column.filled / 5:
        return "identifier"
    if readable_share(column, "number") >= 0.9:
        return "number"
    repeats = column.distinct <= max(column.filled / 20, min(12, column.filled / 2))
    return "category" if repeats else "text"


def phone_region(phones: list[Column]) -> str | None:
    """The region for numbers without a country code: one that the other numbers name, and in which most are valid."""
    import phonenumbers

    def region(number: str, dialled_in: str | None) -> str | None:
        with suppress(phonenumbers.NumberParseException):
            parsed = phonenumbers.parse(number, dialled_in)
            return phonenumbers.region_code_for_number(parsed) if phonenumbers.is_valid_number(parsed) else None
        return None

    numbers = [n for c in phones for n in c.sample.filter(pc.is_valid(cleansed(c, "phone").keys))[:200].to_pylist()]
    national = [number for number in numbers if "+" not in number]
    named = Counter(
        found for number in sorted(numbers) if (found := region(number, None)) in phonenumbers.SUPPORTED_REGIONS
    )
    # North Americans seldom write their country code at all, so the US is tried too, with a higher bar.
    for candidate, needed in [*((str(code), 0.5) for code, _ in named.most_common(3)), ("US", 0.9)]:
        if (national or named) and sum(bool(region(n, candidate)) for n in national) >= needed * len(national):
            return candidate
    return None


def _spans_lifetimes(column: Column) -> bool:
    years = sorted(int(key[:4]) for key in cleansed(column, "date").keys.drop_null().to_pylist())
    return bool(years) and years[len(years) // 2] < 2000 and years[-1] - years[0] >= 20 and share(column, ":") < 0.5


@cache
def _given_names() -> frozenset[str]:
    from nicknames import NickNamer

    lookup = NickNamer().nickname_lookup
    return frozenset(lookup).union(*lookup.values())
