"""Checked numbers that have several valid spellings, which python-stdnum leaves as they are."""

import re
from collections.abc import Callable

from onefold.fields.date_words import CENTURY_PIVOT


def _without(pattern: str) -> Callable[[str], str]:
    return lambda number: re.sub(pattern, "", number)


def _with_century(number: str) -> str:
    """A Swedish number of ten digits; a plus sign marks someone who has turned 100."""
    if len(number) > len("880320-0016"):
        return number.replace("+", "-")
    return f"{19 + (int(number[:2]) < CENTURY_PIVOT) - ('+' in number)}{number.replace('+', '-')}"


def _isan(number: str) -> str:
    from stdnum import isan

    return isan.compact(number, strip_check_digits=True)


def _imei(number: str) -> str:
    from stdnum import luhn

    return number[:14] + luhn.calc_check_digit(number[:14])


_PADDED = "at.businessid co.nit fi.associationid is_.vsk nz.ird py.ruc sn.ninea"
_USUAL: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(_PADDED.split(), _without("^0+(?=.)")),
    "bic": _without("(?<=^.{8})XXX$"),
    "ch.vat": lambda number: number[:12] + "MWST",
    "eu.vat": lambda number: re.sub("^GR", "EL", number),
    "gb.vat": _without(r"(?<=^\d{9})000$"),
    "id.npwp": _without(r"^0(?=\d{15}$)"),
    "imei": _imei,
    "isan": _isan,
    "isil": str.upper,
    "ismn": lambda number: re.sub("^M", "9790", number),
    "ro.cf": _without("^RO"),
    "se.personnummer": _with_century,
}


def usual_spelling(module_name: str) -> Callable[[str], str]:
    """A function that gives one spelling to the numbers that this python-stdnum module has validated."""
    return _USUAL.get(module_name.removeprefix("stdnum."), str)
