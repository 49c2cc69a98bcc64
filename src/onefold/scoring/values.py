"""Distinct values, and what comparisons need to know about each."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import CHUNK, Flags, Floats, Hashes, Ints, encode, text_hashes, utf8_bytes
from onefold.fields.nicknames import are_nicknames, nickname_codes
from onefold.fields.strings import holding


class Dates(NamedTuple):
    """Dates as numbers. Impossible dates are read too, and missing digits are zeros."""

    digits: Hashes
    """A byte for each digit."""
    turned: Hashes
    """The same with day and month exchanged."""
    digit_set: Ints
    year: Ints
    days: Ints
    is_vague: Flags
    """The first of January often stands for a year alone."""


class Values:
    """A dictionary of keys. A code is a position in it."""

    def __init__(self, texts: pa.Array) -> None:
        self.texts = texts

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, codes: Ints) -> pa.Array:
        return self.texts.take(codes)

    @cached_property
    def lengths(self) -> Ints:
        return pc.utf8_length(self.texts).to_numpy()

    @cached_property
    def hashes(self) -> Hashes:
        return text_hashes(self.texts)

    @cached_property
    def signatures(self) -> Hashes:
        """One of 64 bits for each pair of neighbouring bytes, and for the first and the last byte."""
        signatures = np.empty(len(self), dtype=np.uint64)
        for start in range(0, len(self), CHUNK):
            bounds, data = utf8_bytes(pc.binary_join_element_wise(self.texts[start : start + CHUNK], "", " "))
            before = np.r_[np.uint8(32), data[:-1]].astype(np.uint16)
            bits = ((before << 8 | data) * np.uint16(40503)) >> 10
            signatures[start : start + CHUNK] = np.bitwise_or.reduceat(np.uint64(1) << bits, bounds[:-1])
        return signatures

    def resemble(self, one: Ints, other: Ints, share: float) -> Flags:
        """A quick test that spares most pairs an edit distance: the shorter has `share` of its bits in the longer."""
        first, second = self.signatures.take(one), self.signatures.take(other)
        fewer = np.minimum(np.bitwise_count(first), np.bitwise_count(second))
        return np.bitwise_count(first & second) >= np.float32(share) * fewer

    def share_letters(self, one: Ints, other: Ints) -> Flags:
        """The same kind of test for single words, which a few slips can leave with no pair of letters in common."""
        first, second = self._letters.take(one), self._letters.take(other)
        fewer = np.minimum(np.bitwise_count(first), np.bitwise_count(second))
        return 2 * np.bitwise_count(first & second) >= fewer

    @cached_property
    def _letters(self) -> Hashes:
        bounds, data = utf8_bytes(pc.binary_join_element_wise(self.texts, "", " "))
        return np.bitwise_or.reduceat((data != ord(" ")).astype(np.uint64) << (data & 63), bounds[:-1])

    @cached_property
    def initials(self) -> Ints:
        return encode(pc.utf8_slice_codeunits(self.texts, 0, 1))[0]

    def are_nicknames(self, one: Ints, other: Ints) -> Flags:
        return are_nicknames(self._nickname_codes.take(one), self._nickname_codes.take(other))

    @cached_property
    def _nickname_codes(self) -> Ints:
        return nickname_codes(self.texts)

    @cached_property
    def has_digit(self) -> Flags:
        bounds, data = utf8_bytes(pc.binary_join_element_wise(self.texts, "", " "))
        return np.logical_or.reduceat(data - np.uint8(ord("0")) < 10, bounds[:-1])

    @cached_property
    def has_space(self) -> Flags:
        return holding(self.texts, " ")

    @cached_property
    def points(self) -> Floats:
        """Each key of a latitude and a longitude, as a row of the two in radians."""
        degrees = pc.split_pattern(self.texts, " ").flatten()
        return np.radians(Values(degrees).numbers).reshape(-1, 2)

    @cached_property
    def numbers(self) -> Floats:
        """Each key as a number, or NaN."""
        numeric = pc.match_substring_regex(self.texts, r"^-?[0-9]{1,30}(\.[0-9]+)?$")
        return pc.if_else(numeric, self.texts, "nan").cast(pa.float64()).to_numpy()

    @cached_property
    def dates(self) -> Dates:
        digits = pc.utf8_slice_codeunits(pc.replace_substring_regex(self.texts, "[^0-9]", ""), 0, 8)
        digits = utf8_bytes(pc.utf8_rpad(digits, 8, "0"))[1].reshape(-1, 8) - np.uint8(ord("0"))
        year, month, day = (digits[:, a:b] @ 10 ** np.arange(b - a)[::-1] for a, b in ((0, 4), (4, 6), (6, 8)))
        return Dates(
            digits=digits.view(np.uint64)[:, 0],
            turned=digits[:, [0, 1, 2, 3, 6, 7, 4, 5]].copy(order="C").view(np.uint64)[:, 0],
            digit_set=(4 ** digits.astype(np.int32)).sum(axis=1),
            year=year,
            days=year * 365 + month * 61 // 2 + day,
            is_vague=(month <= 1) & (day <= 1),
        )
