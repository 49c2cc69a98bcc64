"""Titles that name two models, sizes or volumes: each has a word with a digit that the other lacks.

A catalogue may hold far more such variants than duplicates, and learning cannot then tell which of the two it is
looking at. So this is applied to what was learned, and plays no part in learning.
"""

from operator import contains

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints
from onefold.fields.strings import holding_bytes, is_digit
from onefold.scoring import levels
from onefold.scoring.compare import FIRST_GRADE, STEPS, Cells
from onefold.scoring.grams import MAX_CHARACTERS
from onefold.scoring.profile import Profile

DIFFERENT = (FIRST_GRADE + len(levels.TEXTS.levels) + 1) * STEPS - 1


def tell_variants_apart(profile: Profile, left: Ints, right: Ints, cells: Cells) -> Cells:
    """Not where a source is duplicate-free: there the variants compete, and the closest wins."""
    for column, row in zip(profile.columns, cells, strict=True):
        if column.aspect.is_continuous and profile.entity.fields[column.aspect.field].type == "text":
            one, other, has_digit = column.codes[left], column.codes[right], column.values.has_digit
            compete = profile.totals.duplicate_free[profile.sources[np.array([left, right])]].any(axis=0)
            rows = np.flatnonzero((row >= FIRST_GRADE * STEPS) & (one >= 0) & (other >= 0) & ~compete)
            rows = rows[has_digit[one[rows]] & has_digit[other[rows]]]
            for own, its in ((one, other), (other, one)):
                rows = rows[_has_own_code(column.values.take(own[rows]), column.values.take(its[rows]))]
            row[rows] = DIFFERENT
    return cells


def _has_own_code(titles: pa.Array, others: pa.Array) -> Flags:
    """A code is found however the other title spaces it, but a lone digit only as a word."""
    titles, others = (pc.utf8_slice_codeunits(texts, 0, MAX_CHARACTERS) for texts in (titles, others))
    words = pc.split_pattern(titles, " ")
    is_code = holding_bytes(words.values, is_digit)
    rows, codes = pc.list_parent_indices(words).to_numpy()[is_code], words.values.filter(is_code)
    sought = pc.if_else(pc.equal(pc.binary_length(codes), 1), pc.binary_join_element_wise("", codes, "", " "), codes)
    searched = pc.binary_join_element_wise(pc.replace_substring(others, " ", ""), others, "", " ")
    pairs = searched.to_numpy(zero_copy_only=False)[rows], sought.to_numpy(zero_copy_only=False)
    is_lacking = ~np.fromiter(map(contains, *pairs), bool, len(rows))
    return np.bincount(rows[is_lacking], minlength=len(titles)) > 0
