"""Dates that hold month names, eras or weeks, and dates with no day."""

import datetime
import re
from contextlib import suppress
from functools import cache

from onefold.fields.folding import fold_texts
from onefold.fields.numerals import to_digits

CENTURY_PIVOT = 30
"""Two-digit years below this are 20yy. It is fixed, so that keys never change with the calendar."""
_LANGUAGES = ("en", "ru", "de", "fr", "es", "it", "pt", "nl", "pl", "sv", "da", "tr", "uk", "id")
_YEAR_BEFORE_ERA = {
    "令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867, "令": 2018, "平": 1988, "昭": 1925,
    "大": 1911, "明": 1867, "r": 2018, "h": 1988, "s": 1925, "t": 1911, "m": 1867,
    "中華民国": 1911, "中华民国": 1911, "民国": 1911,
}  # fmt: skip
_ERA = re.compile(rf"({'|'.join(_YEAR_BEFORE_ERA)})[ .]*(\d{{1,3}}(?=\D|$)|\d{{1,3}}(?=\d{{4}}$))")
# Thai years 2440 to 2599, which are 1897 to 2056. They are too far ahead to be Gregorian.
BUDDHIST = r"(?:(?:พ\.? ?ศ|b\.?e)\.? ?|\b)(24[4-9]\d|25\d\d)\b(?: ?b\.?e\b)?"
_BUDDHIST_LEAD = 543
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+")
_WEEK_DAY = re.compile(r"(\d{4})-?w(\d\d)-?(\d)")
_DAY_OF_YEAR = re.compile(r"(\d{4})-(\d{3})")
# In 7/??/1984 the numbers cannot be placed, and <1984 is a bound, not a date.
_UNCLEAR = re.compile(r"\d\D*(?:\?|xx|\*\*|__)\D*\d|[<>]")
_ROMAN_MONTHS = "i ii iii iv v vi vii viii ix x xi xii"
# Words that do not change a date. Any other may name a calendar, a quarter or a bound, so the date is not read.
_IDLE_WORDS = """
    st nd rd th of the on day de del di den der am le er el em o г год года р року r 年 月 日 号
    日生 生 日生マレ 西暦 公元 년 월 일 일생 t z utc gmt ad ce c ca circa abt about approx est born b dob
    xx tues thur thurs feira
"""
UNREAD = "no date"


def in_digits(date: str) -> str:
    """The date as year-month-day, with 0 for a missing part; or text that is no date, if it cannot be read."""
    if counted := _WEEK_DAY.fullmatch(date) or _DAY_OF_YEAR.fullmatch(date):
        return _counted(*map(int, counted.groups()))
    text = date if date.isascii() else to_digits(date.replace("元年", "1年"))
    if era := _ERA.match(text):
        rest = text[era.end() :]
        rest = f"{rest[:2]}-{rest[2:]}" if rest.isdigit() else rest
        text = f"{_YEAR_BEFORE_ERA[era[1]] + int(era[2])} 年 {rest}"
    tokens = _TOKEN.findall(text)
    numbers = [token for token in tokens if token.isascii() and token.isdigit()]
    words = [token for token in tokens if token not in numbers]
    if _UNCLEAR.search(text) or any(word not in _months() and word not in _idle_words() for word in words):
        return UNREAD
    # A Spanish Tuesday is also "mar".
    named = [word for word in words if word in _months()]
    months = [_months()[word] for word in (named[1:] if len(named) > 1 and named[0] in _idle_words() else named)]
    if months:
        if len(months) > 1 or len(numbers) not in (1, 2):
            return UNREAD
        # A Roman month stands between day and year. The X of 1984-03-X is an unknown day.
        if len(numbers) == 2 and named[-1] in _ROMAN_MONTHS.split() and tokens[1] != named[-1]:
            return UNREAD
        year_first = len(numbers[0]) == 4 or (len(numbers) == 2 and int(numbers[0]) > 31 and len(numbers[1]) < 4)
        year, day = (numbers if year_first else numbers[::-1])[0], (numbers[1:] if year_first else numbers[:-1])
        return _written(year, months[0], *day) if day or year_first else UNREAD
    if 1 <= len(numbers) <= 3 and (len(numbers[0]) == 4 or ("年" in text and len(numbers[0]) == 2)):
        return _written(*numbers)
    if len(numbers) == 2 and len(numbers[1]) == 4:
        return _written(numbers[1], numbers[0])
    return date


def in_common_era(date: str) -> str:
    """The date with its Thai year as a Gregorian one."""
    return re.sub(BUDDHIST, lambda year: str(int(year[1]) - _BUDDHIST_LEAD), date).removesuffix(" be")


def _counted(year: int, *counts: int) -> str:
    """The date of an ISO week and weekday, or of a day of the year."""
    with suppress(ValueError, OverflowError):
        if len(counts) == 2:
            return datetime.date.fromisocalendar(year, *counts).isoformat()
        day = datetime.date(year, 1, 1) + datetime.timedelta(counts[0] - 1)
        if day.year == year:
            return day.isoformat()
    return UNREAD


def _written(year: str, month: str = "0", day: str = "0") -> str:
    if len(year) == 2:
        year = ("20" if int(year) < CENTURY_PIVOT else "19") + year
    # 1984-85 is a span of years.
    return f"{year}-{month}-{day}" if len(year) == 4 and (day != "0" or int(month[:3]) <= 12) else UNREAD


@cache
def _idle_words() -> frozenset[str]:
    from babel.dates import get_day_names

    languages = (*_LANGUAGES, "ja", "ko", "zh")
    tables = [get_day_names("wide", locale=language) for language in languages]
    tables += [get_day_names("abbreviated", locale=language) for language in languages]
    days = [name for table in tables for name in table.values()]
    return frozenset(_TOKEN.findall(" ".join(fold_texts(_IDLE_WORDS, *days))))


@cache
def _months() -> dict[str, str]:
    from babel.dates import get_month_names

    months = {"sept": "9", "сен": "9", "ноя": "11", "фев": "2", "janner": "1", "mrz": "3", "setiembre": "9"}
    months |= {numeral: str(month) for month, numeral in enumerate(_ROMAN_MONTHS.split(), 1)}
    for language in _LANGUAGES:
        for names in (
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
            get_month_names("abbreviated", "format", language),
        ):
            for month, name in zip(names, fold_texts(*names.values()), strict=True):
                months.setdefault(name.rstrip("."), str(month))
    return months
