"""Japanese numerals."""

import re

DIGITS = "〇一二三四五六七八九"
_POWERS = {"十": 10, "百": 100, "千": 1000}
NUMERAL = f"[{DIGITS}十百千]"


def to_digits(text: str) -> str:
    """Write in digits the numerals in a text, whether they stand as 二十三 or as 二三."""
    return re.sub(f"{NUMERAL}+", lambda found: _number(found[0]), text)


def _number(numeral: str) -> str:
    total = digits = 0
    for character in numeral:
        if character in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[character], 0
        else:
            digits = 10 * digits + DIGITS.index(character)
    return str(total + digits)
