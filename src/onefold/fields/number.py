"""Numbers, as plain decimals. They stay text throughout, so no digit is lost."""

from collections import Counter
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, utf8_bytes
from onefold.declaration.field import DECIMAL_MARKS
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.strings import each, is_any, is_digit, joined, matches, replace, where, without

POINT, COMMA = DECIMAL_MARKS
_CURRENCY = r"(?:[a-z]{0,2}\$|usd|eur|gbp|jpy|rub|chf|cny|cad|aud|inr|kr|zl|руб(?:лей|ля|ль)?|р|円|%)\.?"
_FLOATING = r"^(?:-?\d+\.0|\d\.\d+[eE]\+\d\d?)$"
_EXPONENT = r"^-?\d+(?:\.\d+)?e[+-]?\d{1,2}$"


def _written_with(decimal: str, thousands: str) -> str:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:(?:[{thousands}]\d\d)*|(?:[{thousands}]\d{{3}})*)[{thousands}]\d{{3}}"
    return rf"^-?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)$"


_WITH_POINT, _WITH_COMMA = _written_with(".", ","), _written_with(",", ".")


def survey_numbers(folded: pa.Array, counts: Ints) -> Counter[str]:
    """How many values can be read with only one decimal mark."""
    bare = _bare(folded)
    point, comma = matches(bare, _WITH_POINT), matches(bare, _WITH_COMMA)
    return Counter({POINT: int(counts[point & ~comma].sum()), COMMA: int(counts[comma & ~point].sum())})


def decimal_mark(survey: Counter[str], declared: str | None) -> str:
    return declared or (COMMA if survey[COMMA] > survey[POINT] else POINT)


def clean_number(batch: Batch) -> Cleansed:
    bare = _bare(batch.folded)
    point, comma = matches(bare, _WITH_POINT), matches(bare, _WITH_COMMA)
    by_comma = comma & (~point | (batch.convention == COMMA))
    numbers = where(bare, by_comma, lambda found: pc.replace_substring(without(found, "."), ",", "."))
    numbers = without(numbers, ",")
    negative = matches(numbers, "^-.*[1-9]")
    numbers = pc.ascii_ltrim(numbers, "-0")
    numbers = where(numbers, r"\.", lambda found: pc.ascii_rtrim(pc.ascii_rtrim(found, "0"), "."))
    numbers = where(numbers, r"^(?:\.|$)", lambda found: joined("0", found))
    numbers = where(numbers, negative, lambda found: joined("-", found))
    faults = {PLACEHOLDER: ~matches(batch.folded, r"[a-z0-9\x{80}-\x{10ffff}]"), "malformed": ~point & ~comma}
    return Cleansed(numbers, faults)


def is_rounded(folded: pa.Array) -> Flags:
    """Whether a spreadsheet has turned a long code into 7.91e+10, which many codes share."""
    return matches(folded, r"^\d(?:[.,]\d+)?e\+\d+$")


def restore_integers(values: pa.Array) -> pa.Array:
    """Undo what a floating-point column does to a code: 1040.0, and 7.9126041827e+10 if no digit is lost."""

    def expand(value: str) -> str:
        number = Decimal(value)
        return f"{number:f}" if number.as_tuple().exponent == 0 else value

    def restore(found: pa.Array) -> pa.Array:
        found = where(found, r"\.0$", lambda whole: pc.utf8_slice_codeunits(whole, 0, -2))
        return where(found, "[eE]", each(expand))

    offsets, data = utf8_bytes(values)
    if not len(data):
        return values
    ends_in_digit = is_digit(data[offsets[1:] - 1]) & is_any(data, ".").any()
    return where(values, ends_in_digit, lambda found: where(found, _FLOATING, restore))


def _bare(folded: pa.Array) -> pa.Array:
    """Digits, marks and a leading minus, where the rest is currency and spacing."""
    return where(without(folded, " '"), r"[^0-9.,]", _without_signs)


def _without_signs(numbers: pa.Array) -> pa.Array:
    numbers = where(numbers, "[^0-9.,$-]", lambda found: replace(found, _CURRENCY))
    numbers = replace(replace(without(numbers, "$"), r"^\+|[.,]-$"), r"^\((.*)\)$|^([\d.,]+)-$", r"-\1\2")
    return where(numbers, _EXPONENT, each(_without_exponent))


def _without_exponent(value: str) -> str:
    # Four decimals cannot be taken for a group of thousands.
    plain = f"{Decimal(value):f}"
    return plain + "0000" if "." in plain else plain
