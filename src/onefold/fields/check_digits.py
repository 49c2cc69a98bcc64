"""Check digits worked out on whole arrays: for the formats that python-stdnum lacks, and the commonest that it has."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints, utf8_bytes
from onefold.fields.strings import lengths, matches

# Each check gets a matrix of digits, one row per value.
Check = Callable[[Ints], Flags]
_INN_WEIGHTS = (3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8)
_ADVERTISED_SSNS = (78_05_1120, 219_09_9999, 457_55_5462)
_VIN_WEIGHTS = (8, 7, 6, 5, 4, 3, 2, 10, 0, 9, 8, 7, 6, 5, 4, 3, 2)
_VIN_VALUES = bytes.maketrans(b"abcdefghjklmnprstuvwxyz", b"12345678123457923456789")


def _weighted(digits: Ints, weights: Sequence[int]) -> Ints:
    return digits[:, : len(weights)] @ np.array(weights)


def _number(digits: Ints) -> Ints:
    return _weighted(digits, [10**power for power in reversed(range(digits.shape[1]))])


def _inn(digits: Ints) -> Flags:
    places = (9,) if digits.shape[1] == 10 else (10, 11)
    return np.all([_weighted(digits, _INN_WEIGHTS[-place:]) % 11 % 10 == digits[:, place] for place in places], axis=0)


def _ogrn(digits: Ints) -> Flags:
    return _number(digits[:, :-1]) % (digits.shape[1] - 2) % 10 == digits[:, -1]


def _snils(digits: Ints) -> Flags:
    # Numbers up to 001-001-998 were issued before the check.
    unchecked = _number(digits[:, :9]) <= 1_001_998
    return unchecked | (_weighted(digits, range(9, 0, -1)) % 101 % 100 == 10 * digits[:, 9] + digits[:, 10])


def _corporate_number(digits: Ints) -> Flags:
    return 9 - _weighted(digits[:, 1:], (2, 1) * 6) % 9 == digits[:, 0]


def _luhn(digits: Ints) -> Flags:
    doubled = 2 * digits[:, -2::-2]
    return (digits[:, ::-2].sum(axis=1) + (doubled - 9 * (doubled > 9)).sum(axis=1)) % 10 == 0


def _ean(digits: Ints) -> Flags:
    return (digits[:, ::-2].sum(axis=1) + 3 * digits[:, -2::-2].sum(axis=1)) % 10 == 0


def _ssn(digits: Ints) -> Flags:
    area, number = _number(digits[:, :3]), _number(digits)
    assigned = (area > 0) & (area != 666) & (area < 900) & digits[:, 3:5].any(axis=1) & digits[:, 5:].any(axis=1)
    return assigned & ~np.isin(number, _ADVERTISED_SSNS)


def _ein(digits: Ints) -> Flags:
    from stdnum.us import ein

    return np.array([ein.is_valid(f"{prefix:02}0000001") for prefix in range(100)])[_number(digits[:, :2])]


def _vin(characters: Ints) -> Flags:
    # Only North America and China require the check digit.
    unchecked = ~np.isin(characters[:, 0] + ord("0"), list(b"12345l"))
    values = np.frombuffer(_VIN_VALUES, np.uint8)[characters + ord("0")] - np.int16(ord("0"))
    expected = _weighted(values, _VIN_WEIGHTS) % 11
    return unchecked | (characters[:, 8] == np.where(expected == 10, ord("x") - ord("0"), expected))


CHECKS: dict[str, tuple[str, Check]] = {
    "ean": (r"\d{8}|\d{12,14}", _ean),
    "jp.cn": (r"\d{13}", _corporate_number),
    "luhn": (r"\d+", _luhn),
    "ru.inn": (r"\d{10}|\d{12}", _inn),
    "ru.ogrn": (r"[1-9]\d{12}|[34]\d{14}", _ogrn),
    "ru.snils": (r"\d{11}", _snils),
    "us.ein": (r"\d{9}", _ein),
    "us.ssn": (r"\d{9}", _ssn),
    "vin": ("[0-9a-hj-npr-z]{17}", _vin),
}


def passes(codes: pa.Array, name: str) -> Flags:
    """Whether each code, of lower-case letters and digits, has the layout and check digit of the format."""
    layout, check = CHECKS[name]
    passed, widths = matches(codes, f"^(?:{layout})$"), lengths(codes)
    for width in np.flatnonzero(np.bincount(widths[passed])):
        chosen = passed & (widths == width)
        passed[chosen] = check(utf8_bytes(codes.filter(chosen))[1].reshape(-1, width) - np.int16(ord("0")))
    return passed
