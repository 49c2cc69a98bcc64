"""A workbook's cell as text."""

import re
from datetime import datetime, time
from decimal import Decimal
from functools import cache

from openpyxl.utils.escape import unescape

EXCEL_DIGITS = 15
_SECTION = re.compile(r'(?:\[<=(?P<most>\d+)\])?(?P<mask>(?:[0#() -]|\\.|"[^"]*")+)')


def cell_text(value: object, number_format: str) -> str | None:
    match value:
        case None:
            return None
        case bool():
            return str(value).lower()
        case int() | float():
            digits = f"{Decimal(f'{value:.{EXCEL_DIGITS}g}'):f}"
            return _masked(digits, number_format) if digits.isdigit() else digits
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case _:
            return unescape(str(value)) or None


def _masked(digits: str, number_format: str) -> str:
    """Postcodes and phones are often numbers whose leading zeros are in a format, such as `00000` or `000-0000`."""
    mask = next((mask for most, mask in _masks(number_format) if most is None or int(digits) <= most), None)
    if not mask:
        return digits
    parts, first_place = list(mask), min(place for place, part in enumerate(mask) if part in ("0", "#"))
    for place in reversed(range(len(mask))):
        if mask[place] in ("0", "#"):
            count = len(digits) if place == first_place else 1
            parts[place], digits = digits[-count:] or mask[place].strip("#"), digits[:-count]
    return "".join(part.removeprefix("\\").strip('"') for part in parts).strip()


@cache
def _masks(number_format: str) -> list[tuple[int | None, list[str]]]:
    """Each section of the format that lays out digits: the greatest number that it is for, and its parts."""
    masks = []
    for section in number_format.split(";"):
        found = _SECTION.fullmatch(section)
        parts = re.findall(r'\\.|"[^"]*"|.', found["mask"]) if found else []
        if not found or parts.count("0") + parts.count("#") < 2:
            break
        masks.append((int(found["most"]) if found["most"] else None, parts))
    return masks
