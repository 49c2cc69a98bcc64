"""Latitudes and longitudes, as decimal degrees. Six decimals are a tenth of a metre."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints
from onefold.fields.batch import PLACEHOLDER, Batch, Cleansed
from onefold.fields.strings import each, joined, matches, where

_MILLION = 10**6
_DECIMAL = r"^-?\d{1,20}(?:\.\d+)?(?:e[+-]\d\d?)?$"
_PART = r"(\d{1,3}(?:[.,]\d*)?|[.,]\d+)"
_SEXAGESIMAL = re.compile(rf"([+-]?) *{_PART}(?: +{_PART})?(?: +{_PART})?")
_UNITS = re.compile(r"""deg(?:rees?)?|min|sec|[度分秒'":]|(?<=\d)[dm-](?= ?\d)|(?<=\d)[dm]\b""")


def clean_latitude(batch: Batch) -> Cleansed:
    return _clean(batch.folded, 90, r"north|n|с\.? ?ш|北緯", r"south|s|ю\.? ?ш|南緯")


def clean_longitude(batch: Batch) -> Cleansed:
    return _clean(batch.folded, 180, r"east|e|в\.? ?д|東経", r"west|w|з\.? ?д|西経")


def _clean(folded: pa.Array, most: int, positive: str, negative: str) -> Cleansed:
    unusual = ~matches(folded, _DECIMAL)
    decimals = where(folded, unusual, each(lambda text: _in_degrees(text, positive, negative)))
    degrees = decimals.cast(pa.float64()).to_numpy()
    malformed, too_far = np.isnan(degrees), np.abs(degrees) > most
    keys = _written(np.rint(np.where(malformed | too_far, 0, degrees) * _MILLION).astype(np.int64))
    blank = malformed.copy()
    blank[malformed] = matches(folded.filter(malformed), "^[ [:punct:]]*$")
    return Cleansed(
        pc.if_else(too_far, decimals, keys), {PLACEHOLDER: blank, "malformed": malformed, "out_of_range": too_far}
    )


def _in_degrees(text: str, positive: str, negative: str) -> str:
    """The number that degrees, minutes, seconds and a hemisphere come to; nan if they cannot be read."""
    # In 43d39m11s the s is seconds, not south.
    text = re.sub(r"(\dm ?[\d.,]+)s", r"\1 ", text).strip()
    side = re.search(rf"^(?:{positive}|({negative}))\.?|(?:{positive}|({negative}))\.?$", text)
    bare = text[: side.start()] + text[side.end() :] if side else text
    found = _SEXAGESIMAL.fullmatch(_UNITS.sub(" ", bare).strip())
    if not found:
        return "nan"
    sign, *parts = (part for part in found.groups() if part is not None)
    numbers = [float(part.replace(",", ".")) for part in parts]
    is_negative = any(side.groups()) if side else sign == "-"
    if not all(map(str.isdigit, parts[:-1])) or max(numbers[1:], default=0) >= 60 or (sign == "-" and not is_negative):
        return "nan"
    degrees = sum(number / 60**place for place, number in enumerate(numbers))
    return str(-degrees if is_negative else degrees)


def _written(millionths: Ints) -> pa.Array:
    whole, fraction = (pa.array(part).cast(pa.string()) for part in np.divmod(np.abs(millionths), _MILLION))
    text = joined(pc.if_else(millionths < 0, "-", ""), whole, ".", pc.ascii_lpad(fraction, 6, "0"))
    return pc.ascii_rtrim(pc.ascii_rtrim(text, "0"), ".")
