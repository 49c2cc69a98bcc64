"""Phone numbers. The numbering plans of the phonenumbers library are applied to whole arrays at once."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags
from onefold.fields import cells
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.number import is_rounded
from onefold.fields.placeholders import counting, repeated_digit
from onefold.fields.strings import (
    digits_only,
    each,
    flags,
    holding,
    holding_bytes,
    is_any,
    is_digit,
    joined,
    lengths,
    matches,
    replace,
    split_at,
    where,
)

if TYPE_CHECKING:
    from phonenumbers import PhoneMetadata

FEWEST_DIGITS, MOST_DIGITS = 5, 20
_EXTENSION_WORDS = (
    "e?xt(?:ension|n|ensao)?|x|#|доб(?:авочный)?|вн(?:утр(?:енний)?)?|[内內][線线]|分[机機]|[转轉]|내선|poste?|anexo|ramal"
    "|int(?:erno|erne?)?|durchwahl|dw|app|nebenstelle|nst|klappe|toestel|tst|wew|ank(?:nytning)?|dahili|loc(?:al)?|linka"
)
_EXTENSION = rf"(?:{_EXTENSION_WORDS})[ .:=(#-]*\d{{1,6}}\D*$"
# Before a digit, as in 604-18O7, these are misread digits and start no remark. The last is Cyrillic.
_LIKE_DIGITS = "bilosо"
# After a whole number: 212-604-1827 after 5pm, and 212-604-1827/28 for two lines.
_REMARK = rf"^((?:\D*\d){{7}}[^\pL]*)(?:[^\PL{_LIKE_DIGITS}]|[{_LIKE_DIGITS}]+[^\d{_LIKE_DIGITS}])(?:\D*\d){{1,6}}\D*$"
_OTHER_ENDING = r"^((?:[^\d/,;]*\d){10,}[^\d/,;]*|(?:[^\d/,;+]*\d){8,}[^\d/,;]*)[/,;](?:\D*\d){0,4}\D*$"
_OPTIONAL_ZERO = r"^\D*(?:\+|00) ?(\d{1,3})[ .-]*\(0\)"
_FILLER = (
    rf"^(?:\d{{0,4}}{repeated_digit(7)}|{repeated_digit(1)}|[178]?{counting(6)}|12345|(?:123){{2,}}4?|(?:12){{4,}})$"
)
_ZERO_IS_DIALLED = "39|378|225|229|241|242"
_KEYPAD = str.maketrans("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999")


def clean_phone(batch: Batch) -> Cleansed:
    unusual = holding_bytes(batch.folded, lambda data: ~(is_digit(data) | is_any(data, " ().+-")))
    first = where(batch.folded, unusual, lambda found: replace(cells.phones(found), f"(?s){cells.BREAK}.*"))
    extended, masked = unusual.copy(), unusual.copy()
    extended[unusual] = matches(first.filter(unusual), rf"(?:\d\D*){{{FEWEST_DIGITS}}}{_EXTENSION}")
    masked[unusual] = matches(first.filter(unusual), r"xx|\*\*")
    numbers = where(first, extended, lambda found: pc.replace_substring_regex(found, _EXTENSION, ""))
    written = where(numbers, unusual, lambda found: where(found, r"[^\d ().+-]", _without_words))
    digits = digits_only(
        where(written, holding(written, "("), lambda found: where(found, _OPTIONAL_ZERO, _settle_zero))
    )
    count = lengths(digits)
    international = holding(written, "+") & (count >= FEWEST_DIGITS)
    international[international] = matches(written.filter(international), r"^\D*\+")
    national = ~international & (count >= FEWEST_DIGITS) & (count <= MOST_DIGITS)
    keys = where(digits, international, _international)
    keys = where(keys, national, lambda rest: _dialled_in(batch.convention, rest))
    if batch.field.region is None:
        keys = pc.ascii_ltrim(keys, "+")
    bare = pc.ascii_ltrim(keys, "+")
    is_filler, was_changed = matches(digits, _FILLER), flags(pc.not_equal(bare, digits))
    is_filler[was_changed] |= matches(bare.filter(was_changed), _FILLER)
    faults = {
        "rounded": is_rounded(batch.folded),
        PLACEHOLDER: is_filler,
        "masked": masked,
        "malformed": (count < FEWEST_DIGITS) | (lengths(bare) < FEWEST_DIGITS),
    }
    if batch.keeps_extensions and extended.any():
        _, extensions = split_at(first.filter(extended), lengths(numbers.filter(extended)))
        keys = where(keys, extended, lambda found: joined(found, "x", digits_only(extensions)))
    return Cleansed(keys, faults)


def in_e164(_: pa.Array, keys: pa.Array) -> pa.Array:
    """E.164 has no extension, and at most 15 digits."""
    return pc.struct_field(pc.extract_regex(keys, r"^(?P<number>\+\d{7,15})(?:x\d*)?$"), "number")


def _settle_zero(written: pa.Array) -> pa.Array:
    """The 0 of +44 (0)20 is not dialled from abroad. People write it so in Italy too, where it is."""
    from phonenumbers import NumberParseException, is_valid_number, parse

    def keep_if_valid(number: str) -> str:
        kept = number.replace("(0)", "0", 1)
        with suppress(NumberParseException):
            if is_valid_number(parse("+" + re.sub(r"\D", "", kept).lstrip("0"))):
                return kept
        return number

    written = where(written, rf"^\D*(?:\+|00) ?(?:{_ZERO_IS_DIALLED})[ .-]*\(", each(keep_if_valid))
    return replace(written, r"\(0\)")


def _without_words(folded: pa.Array) -> pa.Array:
    spelt = r"^\+?(?:1[ -])?\(?\d{3}[ )-]*(?:\d{3})?-[a-z][a-z0-9-]{3,}$"
    folded = replace(where(folded, spelt, each(lambda number: number.translate(_KEYPAD))), _REMARK, r"\1")
    return replace(folded, _OTHER_ENDING, r"\1", needs="/,;")


def _plan(region: str) -> PhoneMetadata | None:
    from phonenumbers import PhoneMetadata

    return PhoneMetadata.metadata_for_region(region)


def _dialled_in(region: str, digits: pa.Array) -> pa.Array:
    """Keys for numbers written without a plus sign."""
    plan = _plan(region) if region else None
    exit_code = f"^(?:{plan.international_prefix}|00)" if plan else "^00"
    abroad = matches(digits, rf"{exit_code}[1-9]\d{{6}}")
    if plan:
        # People write 00 in every country, but in a few it also starts national numbers.
        dialled = digits.filter(abroad)
        abroad[abroad] = matches(dialled, f"^(?:{plan.international_prefix})") | ~_fits(dialled, plan)
        digits = where(digits, ~abroad, lambda national: _national(national, plan))
    return where(digits, abroad, lambda dialled: _international(replace(dialled, exit_code)))


def _national(digits: pa.Array, plan: PhoneMetadata) -> pa.Array:
    code = str(plan.country_code)

    def without_country_code(found: pa.Array) -> pa.Array:
        rest = _without_trunk_prefix(pc.utf8_slice_codeunits(found, len(code)), plan)
        has_code = (~_fits(found, plan) & _fits(rest, plan)) | (lengths(found) > _possible_lengths(plan)[-1])
        return pc.if_else(has_code, rest, found)

    return joined(f"+{code}", _without_trunk_prefix(where(digits, f"^{code}", without_country_code), plan))


def _international(digits: pa.Array) -> pa.Array:
    """Keys for numbers that start with their country code."""
    from phonenumbers import COUNTRY_CODE_TO_REGION_CODE

    digits = pc.ascii_ltrim(digits, "0")
    starts = pc.ascii_rpad(pc.utf8_slice_codeunits(digits, 0, 3), 3, "0").cast(pa.int16()).to_numpy()
    code_of = np.zeros(1000, dtype=np.int16)
    for code in COUNTRY_CODE_TO_REGION_CODE:
        width = 10 ** (3 - len(str(code)))
        code_of[code * width : (code + 1) * width] = code
    codes = code_of[starts]
    order = np.argsort(codes, kind="stable")
    present, counts = np.unique(codes, return_counts=True)
    ordered, pieces = digits.take(order), []
    for code, count, end in zip(present.tolist(), counts, np.cumsum(counts), strict=True):
        piece = ordered[end - count : end]
        if code and (plan := _plan(COUNTRY_CODE_TO_REGION_CODE[code][0])):
            piece = joined(str(code), _without_trunk_prefix(pc.utf8_slice_codeunits(piece, len(str(code))), plan))
        pieces.append(piece)
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return joined("+", pa.concat_arrays(pieces).take(places))


def _possible_lengths(plan: PhoneMetadata) -> list[int]:
    return list(plan.general_desc.possible_length) if plan.general_desc else []


def _fits(digits: pa.Array, plan: PhoneMetadata) -> Flags:
    return matches(digits, f"^(?:{plan.general_desc and plan.general_desc.national_number_pattern})$")


def _without_trunk_prefix(digits: pa.Array, plan: PhoneMetadata) -> pa.Array:
    if not plan.national_prefix_for_parsing:
        return digits
    prefix, rule = f"^(?:{plan.national_prefix_for_parsing})", plan.national_prefix_transform_rule

    def strip(found: pa.Array) -> pa.Array:
        if plan.national_prefix_for_parsing == plan.national_prefix:
            rest = pc.utf8_slice_codeunits(found, len(plan.national_prefix or ""))
        else:
            rest = pc.replace_substring_regex(found, prefix, "")
        if rule:
            # The rule holds only where its group took part in the match.
            group = rule[rule.index("\\") :][:2]
            applies = matches(pc.replace_substring_regex(found, prefix, f"<{group}>"), r"^<\d")
            rest = pc.if_else(applies, pc.replace_substring_regex(found, prefix, rule), rest)
        better = np.isin(lengths(rest), _possible_lengths(plan)) & (_fits(rest, plan) | ~_fits(found, plan))
        shorter = better & (lengths(rest) < lengths(found))
        return where(pc.if_else(better, rest, found), shorter, lambda again: _without_trunk_prefix(again, plan))

    return where(digits, prefix, strip)
