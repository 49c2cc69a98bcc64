"""Dates, as yyyy-mm-dd.

A source's order of day, month and year is learned for each shape of date in it. The convention that results lists,
shape by shape, the orders that the source's values leave open.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, encode
from onefold.declaration.field import DATE_ORDERS, date_order
from onefold.fields.batch import AMBIGUOUS, PLACEHOLDER, Batch, Cleansed
from onefold.fields.date_words import BUDDHIST, CENTURY_PIVOT, in_common_era, in_digits
from onefold.fields.strings import each, groups, joined, lengths, matches, replace, where

SHAPES = ("separated", "dotted", "compact")
_CUSTOMARY = {"dotted": "dmy", "compact": "ymd"}
# An order is ruled out when the values against it outnumber those for it by this much; the rest are typing errors.
_CLEAR_MAJORITY = 9
_TIME = (
    r"(?:t|[ ,]+(?:(?:at|a|as|um|om|alle|a las|kl\.?|в) )?)\d{1,2}(?::\d\d|時)[\d:.,時分秒]*(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:z|[a-z]{2,3}t|utc|msk))?(?: ?[+-]\d\d:?\d*)?(?: \((?:[a-z]{2,4}t|utc|[^()]* time)\))?(?: uhr)?"
)
_ASIDES = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[ ,.]+| ?г(?:ода?)?\.?(?: ?р(?:ождения)?\.?)?$"
_SEPARATED = r"^(?P<a>\d{1,4})(?P<mark>[-/. ]+)(?P<b>\d{1,2})[-/., ]+(?P<c>\d{1,4})$"
_PLACEHOLDERS = (0, 1_01_01, 1111_11_11, 1753_01_01, 1899_12_30, 1899_12_31, 1900_01_00, 1900_01_01, 1970_01_01)
# Placeholders that would pass for Thai years.
_FAR_FUTURE = r"^(?:2500\D0?1\D0?1|0?1\D0?1\D2500|2[45]99\D12\D31|(?:31\D12|12\D31)\D2[45]99)$"
_DAYS = np.array([0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0])


@dataclass(frozen=True)
class _Readings:
    shapes: Ints
    """Positions in SHAPES."""
    dates: Ints
    """For each order and value, the number yyyymmdd, or -1 if the digits do not fit the order."""
    valid: Flags


def survey_dates(folded: pa.Array, counts: Ints) -> Counter[str]:
    """How many values of each shape are valid under each set of orders."""
    codes, distinct = encode(_bare(folded))
    readings = _read(distinct)
    # A leading four-digit year says nothing of how the source writes its other dates.
    telling = ~matches(distinct, r"^\d{4}\D")
    kinds = readings.shapes * 8 + np.array([1, 2, 4]) @ (readings.valid & telling)
    totals = np.bincount(kinds[codes], counts)
    survey: Counter[str] = Counter()
    for kind in np.flatnonzero(totals):
        orders = [order for bit, order in enumerate(DATE_ORDERS) if kind >> bit & 1]
        survey[" ".join([SHAPES[kind // 8], *orders])] = int(totals[kind])
    return survey


def open_orders(survey: Counter[str], declared: str | None) -> str:
    if declared:
        return " ".join([date_order(declared)] * len(SHAPES))
    found = []
    for shape in SHAPES:
        own = Counter({kind: count for kind, count in survey.items() if kind.startswith(shape)})
        orders = _not_ruled_out(list(DATE_ORDERS), own)
        # Sources that write 19840307 beside 07/03/1984 are common, so that shape's custom beats the other shapes.
        if shape != "compact" or "ymd" not in orders:
            orders = _not_ruled_out(orders, survey)
        if _CUSTOMARY.get(shape) in orders and not _is_mixed(orders, own):
            orders = [_CUSTOMARY[shape]]
        found.append(",".join(orders))
    return " ".join(found)


def _against(order: str, rival: str, survey: Counter[str]) -> int:
    return sum(count for kind, count in survey.items() if rival in kind and order not in kind)


def _is_mixed(orders: list[str], survey: Counter[str]) -> bool:
    return any(_against(order, rival, survey) for order in orders for rival in orders)


def _not_ruled_out(orders: list[str], survey: Counter[str]) -> list[str]:
    def loses(order: str, rival: str) -> bool:
        return _against(order, rival, survey) > _CLEAR_MAJORITY * _against(rival, order, survey)

    return [order for order in orders if not any(loses(order, rival) for rival in orders)] or orders


def clean_date(batch: Batch) -> Cleansed:
    codes, distinct = encode(_bare(batch.folded))
    distinct = where(replace(distinct, _FAR_FUTURE, "9999-12-31"), BUDDHIST, each(in_common_era))
    distinct = replace(distinct, r"^(\d{4})年(\d\d?)月(\d\d?)日$", r"\1-\2-\3")
    distinct = where(distinct, r"[^0-9/., \-]|^\d{4}(?:\D\d{1,3})?$|^\d\d?\D\d{4}$", each(in_digits))
    # 198403 is a month, since no order makes a day of it.
    distinct = replace(distinct, r"^(19(?:3[2-9]|[4-9]\d))(0[1-9]|1[0-2])$", r"\1-\2-0")
    readings = _read(distinct)
    by_shape = (batch.convention or open_orders(Counter(), None)).split()
    is_open = np.array([[order in orders for orders in by_shape] for order in DATE_ORDERS])[:, readings.shapes]
    # The source's order comes first; a date that is valid in one other order only is still that date.
    usable = readings.valid & np.where((readings.valid & is_open).any(axis=0), is_open, True)
    latest = np.where(usable, readings.dates, -1).max(axis=0)
    unclear = (usable & (readings.dates != latest)).any(axis=0)
    ambiguous = unclear & (usable & is_open).any(axis=0)
    valid = (latest >= 0) & ~unclear
    likeliest = np.argmax((readings.dates >= 0) * (1 + is_open), axis=0)
    dates = np.where(valid, latest, readings.dates[likeliest, np.arange(len(distinct))])
    junk = np.isin(dates, _PLACEHOLDERS) | (dates >= 9999_00_00) | (dates == 2999_12_31)
    junk |= matches(distinct, r"^[0\W]*$|^9{6,}$")
    faults = {
        PLACEHOLDER: junk,
        AMBIGUOUS: ambiguous,
        "malformed": dates < 0,
        "partial_date": dates % 100 == 0,
        "impossible_date": ~valid,
    }
    text = _iso(np.maximum(dates, 0))
    loose = pc.if_else(~valid & ~junk & (dates >= 0), text, None)
    return Cleansed(text.take(codes), {reason: found[codes] for reason, found in faults.items()}, loose.take(codes))


def _bare(folded: pa.Array) -> pa.Array:
    """Without the time of day, the weekday and the Russian for "year" or "year of birth"."""
    folded = where(folded, r"^\d{4}-\d\d-\d\d[ t+]\d\d", lambda stamps: pc.utf8_slice_codeunits(stamps, 0, 10))
    folded = where(folded, "[:時]", lambda found: replace(found, _TIME))
    folded = pc.replace_substring(replace(folded, _ASIDES), "\\", "/")
    return pc.ascii_trim(replace(folded, r"^(\d{8})t?\d{6}z?$", r"\1"), " .,*")


def _read(bare: pa.Array) -> _Readings:
    compact = matches(bare, r"^(?:\d{6}|\d{8})$")
    texts = groups(replace(bare, r"^(\d\d)(\d\d)(\d\d)$", r"\1-\2-\3"), _SEPARATED)
    mark = texts.pop(1)
    (a, b, c), (wide_a, _, wide_c) = map(_integers, texts), map(lengths, texts)
    eight = compact & (lengths(bare) == 8)
    digits = _integers(pc.if_else(eight, bare, ""))
    year_first, year_last = (wide_a == 4) | (wide_a == 2), (wide_c == 4) | (wide_c == 2)
    dates = np.stack([
        np.where(year_first & (wide_c <= 2), _year(a, wide_a) * 10000 + b * 100 + c, -1),
        np.where(year_last & (wide_a <= 2), _year(c, wide_c) * 10000 + b * 100 + a, -1),
        np.where(year_last & (wide_a <= 2), _year(c, wide_c) * 10000 + a * 100 + b, -1),
    ])  # fmt: skip
    year, first, second = digits % 10000 * 10000, digits // 1000000, digits // 10000 % 100
    dates = np.where(eight, np.stack([digits, year + second * 100 + first, year + first * 100 + second]), dates)
    # With no separators, only a likely year shows where the year is.
    valid = _is_valid(dates) & (~eight | ((dates >= 1700_00_00) & (dates < 2200_00_00)))
    return _Readings(np.where(compact, 2, matches(mark, r"\.")), dates, valid)


def _integers(digits: pa.Array) -> Ints:
    return pc.ascii_lpad(digits, 1, "0").cast(pa.int32()).to_numpy()


def _year(year: Ints, width: Ints) -> Ints:
    return np.where(width == 4, year, year + np.where(year < CENTURY_PIVOT, 2000, 1900))


def _is_valid(dates: Ints) -> Flags:
    year, month, day = dates // 10000, np.minimum(dates // 100 % 100, 13), dates % 100
    leap = (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0))
    return (year > 0) & (day > 0) & (day <= _DAYS[month] + (leap & (month == 2)))


def _iso(dates: Ints) -> pa.Array:
    parts = ((dates // 10000, 4), (dates // 100 % 100, 2), (dates % 100, 2))
    return joined(
        *(pc.ascii_lpad(pa.array(part).cast(pa.string()), width, "0") for part, width in parts), separator="-"
    )
