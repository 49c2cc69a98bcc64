"""The comparison vectors of pairs of records.

The outcome of one comparison is `level * STEPS + step`. Levels count from `MISSING`, through `SAME`, `SWAPPED` and the
scale's own, to different. The step is the term frequency of the commoner value in half bits. For titles that are
merely alike, it holds the place of their likeness within its level and a coarser frequency, each in `TITLE_STEPS`.
"""

from collections.abc import Sequence
from operator import contains
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from onefold.arrays import CHUNK, Flags, Floats, Ints, encode, run_starts, sorted_distinct
from onefold.fields.strings import matches
from onefold.scoring import levels
from onefold.scoring.additions import ADDED, CUT_SHORT, EXTENDED, Additions
from onefold.scoring.alignment import Difference, differences
from onefold.scoring.comparisons import TIES
from onefold.scoring.grading import Scale, grade
from onefold.scoring.grams import blend
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.profile import Column, Partner, Profile
from onefold.scoring.titles import NO_DIFFERENCE

type Outcomes = NDArray[np.uint16]
STEPS = 64
TITLE_STEPS = 8
MISSING, SAME, SWAPPED, FIRST_GRADE = range(4)
FOUND_ELSEWHERE = 0.6
CONTAINMENT_ACROSS_FIELDS = 0.5


def level_names(scale: Scale) -> list[str]:
    return ["missing", "same", "swapped", *(level.name for level in scale.levels), "different"]


def weak_levels(scale: Scale) -> Flags:
    """For each of `level_names`, whether it is a likeness that near misses have more often than matches do."""
    return np.array([*[False] * FIRST_GRADE, *(bool(level.bound) for level in scale.levels), False])


def compare(
    profile: Profile, left: Ints, right: Ints, rough: bool = False, subsidiary_words: Sequence[str] = ()
) -> Outcomes:
    """A row per comparison. With `rough`, the first grade stands for any grade that is slow to find."""
    outcomes = np.empty((len(profile.columns), len(left)), dtype=np.uint16)
    for at, column in enumerate(profile.columns):
        if column.comparison.is_title:
            outcomes[at : at + 2] = _compare_titles(profile, at, left, right, subsidiary_words)
            _compare_legal_forms(profile.columns[at + 1], left, right, outcomes[at : at + 2])
        elif column.comparison.part != "words":
            outcomes[at] = _compare_column(profile, column, left, right, rough)
    if len(profile.corpus.columns) > 1:
        for start in range(0, len(left), CHUNK):
            batch = slice(start, start + CHUNK)
            _look_in_other_fields(profile, left[batch], right[batch], outcomes[:, batch])
    return outcomes


def regrade(profile: Profile, column: Column, left: Ints, right: Ints, outcomes: Outcomes) -> None:
    """Make one comparison's rough outcomes exact."""
    rows = np.flatnonzero(outcomes // STEPS == FIRST_GRADE)
    outcomes[rows] = _compare_column(profile, column, left[rows], right[rows], rough=False)


def _compare_column(profile: Profile, column: Column, left: Ints, right: Ints, rough: bool) -> Outcomes:
    if not column.summary.held:
        return np.zeros(len(left), dtype=np.uint16)
    if column.several is not None:
        outcomes = _best_of_several(profile, column, left, right)
    else:
        one, other = column.codes.take(left), column.codes.take(right)
        crossed = _uncross(column, left, right, one, other)
        outcomes = _compare_codes(profile, column, one, other, rough)
        outcomes[crossed[outcomes[crossed] // STEPS == SAME]] += STEPS
    if column.comparison.scale is levels.EMAILS:
        rows = np.flatnonzero(outcomes // STEPS == FIRST_GRADE + levels.EMAILS.grade_of("other domain"))
        rows = rows[_repeats_name(profile, column, left[rows]) | _repeats_name(profile, column, right[rows])]
        outcomes[rows] = outcomes[rows] % STEPS + (FIRST_GRADE + levels.EMAILS.grade_of("only the name")) * STEPS
    return outcomes


def _repeats_name(profile: Profile, emails: Column, records: Ints) -> Flags:
    """Whether each record's mailbox holds its given or family name, and no number that a namesake would not pick."""
    mailboxes = levels.mailbox_names(emails.values.take(emails.codes[records].clip(0)))
    found = np.zeros(len(records), dtype=bool)
    for column in profile.columns:
        if column.comparison.prior.role in ("given", "family"):
            rows = np.flatnonzero(column.codes[records] >= 0)
            texts = mailboxes.take(rows).to_pylist(), column.values.take(column.codes[records[rows]]).to_pylist()
            found[rows] |= np.fromiter(map(contains, *texts, strict=True), bool, len(rows))
    return found & ~matches(mailboxes, r"\d")


def _compare_titles(profile: Profile, at: int, left: Ints, right: Ints, subsidiary_words: Sequence[str]) -> Outcomes:
    """A row for the titles' likeness, and one for how their words differ. Of several titles, the best pair counts."""
    column, words = profile.columns[at : at + 2]
    pairs, one, other = _value_pairs(column, left, right)
    found = np.zeros((2, len(pairs)), dtype=np.uint16)
    found[0] = np.minimum(column.frequency_steps[one], column.frequency_steps[other]) + np.uint16(SAME * STEPS)
    unequal = np.flatnonzero(one != other)
    codes = np.array([one[unequal], other[unequal]])
    likeness, grades, first_left = _align_titles(profile, column, codes)
    found[0, unequal] = _text_outcomes(column, likeness, found[0, unequal] % STEPS)
    if words.comparison.scale is levels.COMPANY_WORDS:
        records = np.array([left[pairs[unequal]], right[pairs[unequal]]])
        grades = Additions(profile, at, records, codes, grades, first_left).grades(subsidiary_words)
    found[1, unequal] = (FIRST_GRADE + grades) * STEPS * (grades != NO_DIFFERENCE)
    best = _least_of_each(pairs, found[0].astype(np.uint32) << 16 | found[1], len(left))
    return np.array([best >> 16, best & 0xFFFF], dtype=np.uint16)


def _align_titles(profile: Profile, column: Column, codes: Ints) -> tuple[Floats, Ints, Ints]:
    """`Titles.compare` for two rows of unequal codes, taking each distinct pair once."""
    places, distinct = encode(pa.array(pack(*codes)))
    ordered, corpus = unpack(distinct.to_numpy()), profile.corpus
    likeness, difference, words = corpus.titles.compare(*ordered, corpus.likeness(column.comparison.name, *ordered))
    return likeness[places], difference[places], np.where(codes[0] < codes[1], words[:, places], words[::-1, places])


def find_subsidiary_words(profile: Profile, records: Ints, outcomes: Outcomes) -> list[str]:
    """From compared pairs, given as two rows of records. Only a company has any."""
    for at, column in enumerate(profile.columns):
        if column.comparison.scale is levels.COMPANY_WORDS:
            names = profile.columns[at - 1]
            ties = [own.comparison.prior.name in TIES for own in profile.columns]
            is_added = np.isin(outcomes[at] // STEPS, FIRST_GRADE + np.array([ADDED, CUT_SHORT, EXTENDED]))
            records = records[:, is_added & (outcomes[ties] // STEPS == SAME).any(axis=0)]
            codes = names.codes[records]
            _, difference, first_left = _align_titles(profile, names, codes)
            return Additions(profile, at - 1, records, codes, difference, first_left).subsidiary_words()
    return []


def _compare_legal_forms(forms: Column, left: Ints, right: Ints, outcomes: Outcomes) -> None:
    """Equal names with two legal forms are only alike."""
    one, other = forms.codes[left], forms.codes[right]
    rows = np.flatnonzero((outcomes[0] // STEPS == SAME) & (one != other) & (one >= 0) & (other >= 0))
    rows = rows[differences(forms.values, one[rows], other[rows]).difference > Difference.ADDED_IN_FRONT]
    outcomes[0, rows] = FIRST_GRADE * STEPS + outcomes[0, rows] % STEPS // TITLE_STEPS
    outcomes[1, rows] = (FIRST_GRADE + forms.comparison.scale.grade_of("other legal form")) * STEPS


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


def _compare_codes(profile: Profile, column: Column, one: Ints, other: Ints, rough: bool = False) -> Outcomes:
    scale = column.comparison.scale
    present = (one >= 0) & (other >= 0)
    if not present.any():
        return np.zeros(len(one), dtype=np.uint16)
    frequency_steps = column.frequency_steps
    outcomes = (np.minimum(frequency_steps.take(one), frequency_steps.take(other)) + np.uint16(SAME * STEPS)) * present
    unequal = np.flatnonzero(present & (one != other))
    if scale is levels.TEXTS:
        outcomes[unequal] = _text_outcomes(
            column,
            profile.corpus.likeness(column.comparison.name, one[unequal], other[unequal]),
            outcomes[unequal] % STEPS,
        )
    else:
        grades = grade(scale, column.values, one[unequal], other[unequal], rough).astype(np.uint16)
        outcomes[unequal] += (grades + (FIRST_GRADE - SAME)) * STEPS
    return outcomes


def _text_outcomes(column: Column, likeness: Floats, frequency_steps: Ints) -> Outcomes:
    tenths = len(levels.TEXTS.levels) + 1
    outcomes = (FIRST_GRADE * STEPS + ((1 - likeness) * tenths * STEPS).clip(0, tenths * STEPS - 1)).astype(np.uint16)
    if column.comparison.is_title:
        return outcomes // TITLE_STEPS * TITLE_STEPS + frequency_steps.astype(np.uint16) // TITLE_STEPS
    return outcomes // STEPS * STEPS + frequency_steps.astype(np.uint16)


def _best_of_several(profile: Profile, column: Column, left: Ints, right: Ints) -> Outcomes:
    pairs, one, other = _value_pairs(column, left, right)
    return _least_of_each(pairs, _compare_codes(profile, column, one, other), len(left))


def _value_pairs(column: Column, left: Ints, right: Ints) -> tuple[Ints, Ints, Ints]:
    """Each value of the left record with each of the right: a position in `left`, and two codes."""
    pairs, one = column.expand(left)
    positions, other = column.expand(right[pairs])
    return pairs[positions], one[positions], other


def _least_of_each(pairs: Ints, found: NDArray[Any], count: int) -> NDArray[Any]:
    outcomes = np.zeros(count, dtype=found.dtype)
    if len(pairs):
        starts = np.flatnonzero(run_starts(pairs))
        outcomes[pairs[starts]] = np.minimum.reduceat(found, starts)
    return outcomes


def _look_in_other_fields(profile: Profile, left: Ints, right: Ints, outcomes: Outcomes) -> None:
    """Give credit for text that the other record holds in another field, as when an artist is part of a title."""
    found = profile.corpus.found_anywhere(left, right)
    for column, row in zip(profile.columns, outcomes, strict=True):
        if column.comparison.name in found:
            one, other = found[column.comparison.name]
            likeness = blend(one, other, CONTAINMENT_ACROSS_FIELDS)
            both = ~np.isnan(likeness)
            frequency_steps = np.minimum(
                *(column.frequency_steps[column.codes[records[both]]] for records in (left, right))
            )
            row[both] = np.minimum(row[both], _text_outcomes(column, likeness[both], frequency_steps))
            one_sided = np.fmax(one, other)
            misplaced = ~both & (one_sided >= FOUND_ELSEWHERE)
            codes = np.maximum(column.codes[left[misplaced]], column.codes[right[misplaced]])
            row[misplaced] = _text_outcomes(column, one_sided[misplaced], column.frequency_steps[codes])
