"""Scales of resemblance, and the steps that they share.

A scale lists its levels, strongest first. Its `grade` function gives, for pairs of unequal codes, a position in that
list, or the list's length for keys that are simply different.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, encode
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.priors import Level
from onefold.scoring.values import Values
from onefold.similarity import damerau, levenshtein


@dataclass(frozen=True)
class Scale:
    levels: tuple[Level, ...] = ()
    grade: Callable[[Values, Ints, Ints], Ints] | None = None
    """None for scales that are not graded one field at a time."""
    least_resemblance: float = 0.0
    """Pairs that fail `Values.resemble` at this share are different without being graded."""
    is_slow: bool = True
    """Grading takes an edit distance, so it waits until a pair is known to have a chance."""
    has_nicknames: bool = False
    """Keys can be akin without resembling each other."""

    def grade_of(self, name: str) -> int:
        return [level.name for level in self.levels].index(name)


def first_true(*tests: Flags) -> Ints:
    grades, undecided = np.zeros(len(tests[0]), dtype=np.uint8), np.ones(len(tests[0]), dtype=bool)
    for test in tests:
        undecided &= ~test
        grades += undecided
    return grades


def affixes(values: Values, one: Ints, other: Ints) -> tuple[Flags, Flags]:
    """Whether the shorter key starts the longer, and whether it ends it."""
    starts, ends = np.zeros((2, len(one)), dtype=bool)
    in_order = values.lengths[one] < values.lengths[other]
    short, long = np.where(in_order, one, other), np.where(in_order, other, one)
    lengths = np.where(values.lengths[short] < np.minimum(values.lengths[long], 40), values.lengths[short], 0)
    for length in np.unique(lengths[lengths > 0]).tolist():
        rows = np.flatnonzero(lengths == length)
        part, entire = values.take(short[rows]), values.take(long[rows])
        starts[rows] = pc.equal(part, pc.utf8_slice_codeunits(entire, 0, length))
        ends[rows] = pc.equal(part, pc.utf8_slice_codeunits(entire, -length))
    return starts, ends


def spelling(values: Values, one: Ints, other: Ints) -> tuple[Ints, Ints, Ints]:
    """Edits between the keys, and the lengths of the shorter and the longer."""
    lengths = values.lengths[one], values.lengths[other]
    edits = levenshtein(values.take(one), values.take(other))
    # Counting a swap as one edit is slow, and matters only for keys that are close already.
    close = np.flatnonzero((edits >= 2) & (edits <= 3))
    edits[close] = damerau(values.take(one[close]), values.take(other[close]))
    return edits, np.minimum(*lengths), np.maximum(*lengths)


def are_renumbered(values: Values, one: Ints, other: Ints) -> Flags:
    """Whether both keys hold numbers, and not the same ones: `user17` is no typo of `user18`."""
    renumbered = values.has_digit[one] & values.has_digit[other]
    digits = (pc.replace_substring_regex(values.take(codes[renumbered]), "[^0-9]+", "") for codes in (one, other))
    renumbered[renumbered] = np.asarray(pc.not_equal(*digits))
    return renumbered


def grade(scale: Scale, values: Values, one: Ints, other: Ints, rough: bool = False) -> Ints:
    """Grade pairs of unequal codes. `rough` gives the best grade to all that would need an edit distance."""
    grades = np.full(len(one), len(scale.levels), dtype=np.uint8)
    if scale.grade is None:
        return grades
    if not scale.is_slow:
        return scale.grade(values, one, other)
    promising = values.resemble(one, other, scale.least_resemblance)
    if scale.has_nicknames:
        promising |= values.are_nicknames(one, other)
    rows = np.flatnonzero(promising)
    if rough:
        grades[rows] = 0
    elif len(rows):
        codes, distinct = encode(pa.array(pack(one[rows], other[rows])))
        grades[rows] = scale.grade(values, *unpack(distinct.to_numpy()))[codes]
    return grades
