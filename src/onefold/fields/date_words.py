"""Dates that hold month names or Japanese eras, and dates with no day."""

import re
from functools import cache

from onefold.fields.folding import fold_texts
from onefold.fields.numerals import to_digits

CENTURY_PIVOT = 30
"""Two-digit years below this are 20yy. It is fixed, so that keys never change with the calendar."""
_LANGUAGES = ("en", "ru", "de", "fr", "es", "it", "pt", "nl")
_YEAR_BEFORE_ERA = {
    "令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867, "令": 2018, "平": 1988, "昭": 1925,
    "大": 1911, "明": 1867, "r": 2018, "h": 1988, "s": 1925, "t": 1911, "m": 1867,
}  # fmt: skip
_ERA = re.compile(rf"({'|'.join(_YEAR_BEFORE_ERA)})[ .]*(\d\d?)(?=\D|$|\d{{4}}$)")
_TOKEN = re.compile(r"[0-9]+|[^\W\d]+")


def in_digits(date: str) -> str:
    """The date as year-month-day, with 0 for a missing part; or the text itself, if it cannot be read."""
    text = date if date.isascii() else to_digits(date.replace("元年", "1年"))
    if era := _ERA.match(text):
        rest = text[era.end() :]
        rest = f"{rest[:2]}-{rest[2:]}" if rest.isdigit() else rest
        text = f"{_YEAR_BEFORE_ERA[era[1]] + int(era[2])}年{rest}"
    tokens = _TOKEN.findall(text)
    numbers = [token for token in tokens if token.isascii() and token.isdigit()]
    months = [month for token in tokens if (month := _months().get(token))] if len(numbers) < len(tokens) else []
    if months and len(numbers) in (1, 2):
        year_first = len(numbers[0]) == 4 or (len(numbers) == 2 and int(numbers[0]) > 31 and len(numbers[1]) < 4)
        year, day = (numbers if year_first else numbers[::-1])[0], (numbers[1:] if year_first else numbers[:-1])
        # The last name is the month: a Spanish Tuesday is also "mar".
        return _written(year, months[-1], *day) if day or year_first else date
    if 1 <= len(numbers) <= 3 and (len(numbers[0]) == 4 or ("年" in text and len(numbers[0]) == 2)):
        return _written(*numbers)
    if len(numbers) == 2 and len(numbers[1]) == 4:
        return _written(numbers[1], numbers[0])
    return date


def _written(year: str, month: str = "0", day: str = "0") -> str:
    if len(year) == 2:
        year = ("20" if int(year) < CENTURY_PIVOT else "19") + year
    return f"{year}-{month}-{day}" if len(year) == 4 else "no date"


@cache
def _months() -> dict[str, str]:
    from babel.dates import get_month_names

    months = {"sept": "9", "сен": "9", "ноя": "11", "фев": "2"}
    for language in _LANGUAGES:
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "format", language),
        ):
            for month, name in zip(names, fold_texts(*names.values()), strict=True):
                months.setdefault(name.rstrip("."), str(month))
    return months
