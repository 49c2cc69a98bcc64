"""The whole-array paths agree with libraries that take one value at a time."""

import datetime
import random
from importlib import import_module

import phonenumbers
import pyarrow as pa
import pytest
from keys.keyed import keys_of, outcomes
from phonenumbers import PhoneNumberFormat, PhoneNumberType

from onefold.declaration.check_formats import format_names, stdnum_format
from onefold.fields.check_digits import passes
from onefold.fields.nicknames import are_nicknames, nickname_codes


def test_phones_of_every_region_agree_with_phonenumbers():
    dice, rows = random.Random(1), []
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        for kind in (PhoneNumberType.FIXED_LINE, PhoneNumberType.MOBILE, PhoneNumberType.TOLL_FREE):
            if number := phonenumbers.example_number_for_type(region, kind):
                number.national_number += dice.randrange(1000, 9999) - number.national_number % 10000
                if phonenumbers.is_valid_number(number) and number.national_number > 9999:
                    rows += [(written, region) for written in spellings(number)]
                    home = dice.choice(["US", "RU", "JP", "AU", "BR"])
                    rows.append((phonenumbers.format_out_of_country_calling_number(number, home), home))
    written, regions = map(list, zip(*rows, strict=True))
    fields = {"phone": {"type": "phone", "region": {"field": "country"}}, "country": {"match": False}}
    found = keys_of(fields, phone=written, country=regions)["phone"]
    expected = [phonenumbers.format_number(phonenumbers.parse(*row), PhoneNumberFormat.E164) for row in rows]
    assert len(rows) > 2500
    assert [(row, key) for row, key, right in zip(rows, found, expected, strict=True) if key != right] == []


@pytest.mark.parametrize(("written", "region"), [("011 421 2/212 388 60", "US"), ("8~10 421 2/212 388 60", "RU")])
def test_a_slash_after_an_exit_code_parts_no_numbers(written, region):
    assert keys_of({"phone": {"type": "phone", "region": region}}, phone=[written])["phone"] == ["+421221238860"]


def spellings(number):
    national = phonenumbers.format_number(number, PhoneNumberFormat.NATIONAL)
    international = phonenumbers.format_number(number, PhoneNumberFormat.INTERNATIONAL)
    return [national, international, international.lstrip("+"), f"{national} ext. 12"]


@pytest.mark.parametrize(
    ("name", "widths"),
    [("ean", (8, 11, 12, 13, 14)), ("jp.cn", (12, 13)), ("luhn", (1, 2, 15, 16, 40)), ("ru.inn", (10, 11, 12)),
     ("us.ein", (8, 9)), ("us.ssn", (8, 9))],
)  # fmt: skip
def test_check_digits_agree_with_stdnum(name, widths):
    dice = random.Random(2)
    codes = ["".join(dice.choices("0123456789", k=width)) for width in widths for _ in range(3000)]
    expected = [import_module(f"stdnum.{name}").is_valid(code) for code in codes]
    assert sum(expected) > 100
    assert passes(pa.array(codes), name).tolist() == expected


def test_ogrn_is_the_last_digit_of_a_remainder():
    # python-stdnum 2.2 refuses the fifteen-digit numbers whose remainder is 10, 11 or 12.
    dice = random.Random(3)
    for start, divisor in ((10**11, 11), (3 * 10**13, 13)):
        bodies = [start + dice.randrange(10**11) for _ in range(200)]
        assert passes(pa.array([f"{body}{body % divisor % 10}" for body in bodies]), "ru.ogrn").all()
        assert not passes(pa.array([f"{body}{(body % divisor % 10 + 1) % 10}" for body in bodies]), "ru.ogrn").any()


def test_every_stdnum_format_can_be_named_and_survives_junk():
    junk = ["?", "0", "ab", "१२३", "12-3/4", "x" * 30, "9081726354" * 2, "ж1²"]
    for name in format_names():
        assert name in ("ru.snils", "vin") or stdnum_format(name)
        assert outcomes({"type": "identifier", "check": name}, junk)[0] == "*placeholder*"


@pytest.mark.parametrize(
    "layout", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%m.%d.%Y", "%Y%m%d", "%d%m%Y", "%m%d%Y", "%m-%d-%y", "%y/%m/%d",
               "%y%m%d", "%d %B %Y", "%a %b %d %H:%M:%S %Y", "%d-%b-%y", "%d%b%Y", "%m/%d/%Y %I:%M %p", "%Y年%m月%d日"],
)  # fmt: skip
def test_dates_are_read_back_from_any_layout(layout):
    dice = random.Random(4)
    days = [datetime.date(1971, 1, 1) + datetime.timedelta(dice.randrange(20000)) for _ in range(400)]
    assert outcomes({"type": "date"}, [day.strftime(layout) for day in days]) == [day.isoformat() for day in days]


@pytest.mark.parametrize("marks", [",.", ".,", " ,", "'."])
def test_numbers_are_read_back_with_any_marks(marks):
    dice = random.Random(5)
    numbers = [round(dice.uniform(-1, 1) * 10 ** dice.randrange(8), dice.randrange(4)) for _ in range(400)]
    written = [f"{number:,}".removesuffix(".0").translate(str.maketrans(",.", marks)) for number in numbers]
    assert [float(key) for key in outcomes({"type": "number"}, written)] == numbers


def test_nicknames_hold_both_ways_and_in_russian():
    left = pa.array(["bob", "robert", "саша", "bob", "robert", None])
    right = pa.array(["robert", "bob", "александр", "helen", "robert", "bob"])
    assert are_nicknames(nickname_codes(left), nickname_codes(right)).tolist() == [
        True,
        True,
        True,
        False,
        False,
        False,
    ]


def test_written_short_forms_are_nicknames():
    shorts = pa.array(["md", "mohd", "muhammad", "wm", "chas", "jas", "geo", "thos", "ma", "fco"])
    names = pa.array(
        ["mohammad", "muhammad", "mohamed", "william", "charles", "james", "george", "thomas", "maria", "francisco"]
    )
    assert are_nicknames(nickname_codes(shorts), nickname_codes(names)).all()
