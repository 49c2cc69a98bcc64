"""Compare pairs of records, aspect by aspect.

The result for one aspect is a cell: `level * STEPS + step`. Levels count from `MISSING`, through `SAME`, `SWAPPED` and
the scale's own, to different. The step is the rarity of the commoner value in half bits or, for texts that are merely
alike, the place of their likeness within its level.
"""

import numpy as np
from numpy.typing import NDArray

from onefold.arrays import CHUNK, Floats, Ints, run_starts, sorted_distinct
from onefold.scoring import levels
from onefold.scoring.grading import Scale, grade
from onefold.scoring.profile import Column, Partner, Profile
from onefold.scoring.texts import CONTAINMENT_ACROSS_FIELDS, blend

Cells = NDArray[np.uint16]
STEPS = 64
MISSING, SAME, SWAPPED, FIRST_GRADE = range(4)
FOUND_ELSEWHERE = 0.6


def level_names(scale: Scale) -> list[str]:
    return ["missing", "same", "swapped", *(level.name for level in scale.levels), "different"]


def compare(profile: Profile, left: Ints, right: Ints, rough: bool = False) -> Cells:
    """A row of cells for each aspect. With `rough`, the first grade stands for any grade that is slow to find."""
    cells = np.empty((len(profile.columns), len(left)), dtype=np.uint16)
    for row, column in zip(cells, profile.columns, strict=True):
        row[:] = _compare_column(profile, column, left, right, rough)
    if len(profile.corpus.columns) > 1:
        for start in range(0, len(left), CHUNK):
            batch = slice(start, start + CHUNK)
            _look_in_other_fields(profile, left[batch], right[batch], cells[:, batch])
    return cells


def regrade(profile: Profile, column: Column, left: Ints, right: Ints, cells: Cells) -> None:
    """Make one aspect's rough cells exact."""
    rows = np.flatnonzero(cells // STEPS == FIRST_GRADE)
    cells[rows] = _compare_column(profile, column, left[rows], right[rows], rough=False)


def _compare_column(profile: Profile, column: Column, left: Ints, right: Ints, rough: bool) -> Cells:
    if column.several is not None:
        cells = _best_of_several(profile, column, left, right)
    else:
        one, other = column.codes.take(left), column.codes.take(right)
        crossed = _uncross(column, left, right, one, other)
        cells = _compare_codes(profile, column, one, other, rough)
        cells[crossed[cells[crossed] // STEPS == SAME]] += STEPS
    return cells


def _uncross(column: Column, left: Ints, right: Ints, one: Ints, other: Ints) -> Ints:
    """Where one record has this field and a partner the wrong way round, put its partner's code in `one` or `other`."""
    crossed = []
    for partner in column.partners:
        its_one, its_other = partner.codes.take(left), partner.codes.take(right)
        rows = np.flatnonzero(((one == its_other) & (one >= 0)) | ((other == its_one) & (other >= 0)))
        rows = rows[(one[rows] != other[rows]) & (its_one[rows] != its_other[rows])]
        # Turning the wrong record would credit a shared family name to the given name.
        turn_left = _misfit(column, partner, left[rows]) > _misfit(column, partner, right[rows])
        one[rows[turn_left]], other[rows[~turn_left]] = its_one[rows[turn_left]], its_other[rows[~turn_left]]
        crossed.append(rows)
    return sorted_distinct(*crossed)


def _misfit(column: Column, partner: Partner, records: Ints) -> Floats:
    """How much commoner each record's two values are the other way round."""
    own, its = column.codes[records], partner.codes[records]
    turned = (partner.counts[own] + 1.0) * (column.counts[its] + 1)
    return turned / ((column.counts[own] + 1.0) * (partner.counts[its] + 1))


def _compare_codes(profile: Profile, column: Column, one: Ints, other: Ints, rough: bool = False) -> Cells:
    scale = column.aspect.scale
    present = (one >= 0) & (other >= 0)
    if not present.any():
        return np.zeros(len(one), dtype=np.uint16)
    rarities = column.rarities
    cells = (np.minimum(rarities.take(one), rarities.take(other)) + np.uint16(SAME * STEPS)) * present
    unequal = np.flatnonzero(present & (one != other))
    if scale is levels.TEXTS:
        cells[unequal] = _text_cells(
            column, profile.corpus.likeness(column.aspect.name, one[unequal], other[unequal]), cells[unequal] % STEPS
        )
    else:
        grades = grade(scale, column.values, one[unequal], other[unequal], rough).astype(np.uint16)
        cells[unequal] += (grades + (FIRST_GRADE - SAME)) * STEPS
    return cells


def _text_cells(column: Column, likeness: Floats, rarities: Ints) -> Cells:
    tenths = len(levels.TEXTS.levels) + 1
    cells = (FIRST_GRADE * STEPS + ((1 - likeness) * tenths * STEPS).clip(0, tenths * STEPS - 1)).astype(np.uint16)
    return cells if column.aspect.is_continuous else cells // STEPS * STEPS + rarities.astype(np.uint16)


def _best_of_several(profile: Profile, column: Column, left: Ints, right: Ints) -> Cells:
    pairs, one = column.expand(left)
    positions, other = column.expand(right[pairs])
    pairs, found = pairs[positions], _compare_codes(profile, column, one[positions], other)
    cells = np.zeros(len(left), dtype=np.uint16)
    if len(pairs):
        starts = np.flatnonzero(run_starts(pairs))
        cells[pairs[starts]] = np.minimum.reduceat(found, starts)
    return cells


def _look_in_other_fields(profile: Profile, left: Ints, right: Ints, cells: Cells) -> None:
    """Give credit for text that the other record holds in another field, as when an artist is part of a title."""
    found = profile.corpus.found_anywhere(left, right)
    for column, row in zip(profile.columns, cells, strict=True):
        if column.aspect.name in found:
            one, other = found[column.aspect.name]
            likeness = blend(one, other, CONTAINMENT_ACROSS_FIELDS)
            both = ~np.isnan(likeness)
            row[both] = np.minimum(row[both], _text_cells(column, likeness[both], row[both] % STEPS))
            one_sided = np.fmax(one, other)
            misplaced = ~both & (one_sided >= FOUND_ELSEWHERE)
            codes = np.maximum(column.codes[left[misplaced]], column.codes[right[misplaced]])
            row[misplaced] = _text_cells(column, one_sided[misplaced], column.rarities[codes])
