"""How two unequal keys of each kind can resemble each other."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints, encode
from onefold.scoring.grading import Level, Scale, affixes, are_renumbered, first_true, spelling
from onefold.scoring.grams import GRAM_BITS, shared_weight, trigrams
from onefold.scoring.values import Values
from onefold.similarity import jaro_winkler


def _grade_words(values: Values, one: Ints, other: Ints) -> Ints:
    edits, shorter, longer = spelling(values, one, other)
    starts, ends = affixes(values, one, other)
    likeness = jaro_winkler(values.take(one), values.take(other))
    # In Chinese, Japanese and Korean, siblings' names often differ in one character of two or three.
    is_wide = [pc.binary_length(values.take(codes)).to_numpy() >= 3 * values.lengths[codes] for codes in (one, other)]
    is_dense = (longer <= 3) & (is_wide[0] | is_wide[1])
    is_spelled = ~is_dense & (shorter >= 3)
    grades = first_true(
        is_spelled & (edits == 1),
        (starts & (shorter >= 2)) | (ends & (shorter >= 4)),
        starts,
        ((edits <= 2) & (longer >= 5)) | (likeness >= 0.88),
        is_spelled & ((likeness >= 0.76) | ((2 * edits <= longer) & (edits <= 6))),
        (edits == 1) & (longer >= 2),
    )
    return np.where(are_renumbered(values, one, other), len(WORDS.levels), grades)


WORDS = Scale(
    (
        Level("typo", 0.08, 0.1, 3e-4),
        Level("shortened", 0.02, 0.1, 5e-4),
        Level("initial", 0.01, 0.0, 5e-4),
        Level("similar", 0.02, 0.3, 1e-3),
        Level("faintly similar", 0.005, 0.5, 1e-2),
        Level("one character off", 0.0005, 0.01, 1e-2),
    ),
    _grade_words,
    least_resemblance=0.3,
)


def _grade_given_names(values: Values, one: Ints, other: Ints) -> Ints:
    return np.where(values.are_nicknames(one, other), 0, 1 + _grade_words(values, one, other))


GIVEN_NAMES = Scale(
    (Level("nickname", 0.05, 0.0, 1e-3), *WORDS.levels), _grade_given_names, WORDS.least_resemblance, has_nicknames=True
)


def _grade_codes(values: Values, one: Ints, other: Ints) -> Ints:
    edits, shorter, longer = spelling(values, one, other)
    starts, ends = affixes(values, one, other)
    return first_true((edits == 1) & (longer >= 4), (starts | ends) & (shorter >= 4), (edits == 2) & (shorter >= 6))


CODES = Scale(
    (Level("typo", 0.04, 0.3, 1e-6), Level("shortened", 0.02, 0.1, 1e-6), Level("two typos", 0.005, 0.6, 2e-5)),
    _grade_codes,
    least_resemblance=0.45,
)


def _grade_postcodes(values: Values, one: Ints, other: Ints) -> Ints:
    edits, shorter, _ = spelling(values, one, other)
    starts, _ = affixes(values, one, other)
    areas = [pc.utf8_slice_codeunits(values.take(codes), 0, 3) for codes in (one, other)]
    return first_true((edits == 1) & (shorter >= 3), starts & (shorter >= 3), np.asarray(pc.equal(*areas)))


POSTCODES = Scale(
    (Level("typo", 0.04, 0.3, 3e-3), Level("shortened", 0.01, 0.1, 1e-4), Level("same area", 0.01, 0.6, 1e-2)),
    _grade_postcodes,
    least_resemblance=0.3,
)


def _grade_emails(values: Values, one: Ints, other: Ints) -> Ints:
    edits, shorter, _ = spelling(values, one, other)
    is_close = (edits <= 4) & (4 * edits <= shorter)
    renumbered = is_close.copy()
    renumbered[is_close] = are_renumbered(values, one[is_close], other[is_close])
    same_name = (edits > 1) | renumbered
    names = [pc.list_element(pc.split_pattern(values.take(c[same_name]), "@", max_splits=1), 0) for c in (one, other)]
    same_name[same_name] = np.asarray(pc.equal(*names)) & (pc.utf8_length(names[0]).to_numpy() >= 4)
    return first_true((edits == 1) & ~renumbered, same_name, is_close & ~renumbered, renumbered)


EMAILS = Scale(
    (
        Level("typo", 0.04, 0.05, 1e-7),
        Level("other domain", 0.03, 0.25, 1e-5),
        Level("similar", 0.01, 0.3, 1e-5),
        Level("other number", 0.003, 0.4, 1e-4),
    ),
    _grade_emails,
    least_resemblance=0.55,
)


def _grade_addresses(values: Values, one: Ints, other: Ints) -> Ints:
    codes, distinct = encode(pa.array(np.r_[one, other]))
    texts = values.take(distinct.to_numpy())
    first, second = codes[: len(one)], codes[len(one) :]
    grams, weights = trigrams(texts), np.ones(1 << GRAM_BITS, dtype=np.float32)
    sizes = np.diff(grams.indptr)
    overlap = shared_weight(grams, first, grams, second, weights) / np.minimum(sizes[first], sizes[second]).clip(1)
    numbers = Values(pc.utf8_trim(pc.replace_substring_regex(texts, "[^0-9]+", " "), " "))
    number_codes = encode(numbers.texts)[0]
    same_numbers = number_codes[first] == number_codes[second]
    starts, ends = affixes(_bounded(numbers), first, second)
    edits, _, longer = spelling(values, one, other)
    close = (5 * edits <= longer) & (edits <= 6)
    return first_true(
        same_numbers & (close | (edits == 1)),
        (same_numbers | starts | ends) & (overlap >= 0.6),
        same_numbers & (overlap >= 0.35),
        (edits == 1) & (longer >= 3),
        close | (overlap >= 0.6),
    )


def _bounded(numbers: Values) -> Values:
    """With a space at each end, so that 12 starts `12 4` but not 124."""
    padded = pc.binary_join_element_wise("", numbers.texts, "", " ")
    return Values(pc.replace_substring(padded, "  ", " "))


ADDRESSES = Scale(
    (
        Level("typo", 0.12, 0.0, 1e-6),
        Level("reworded", 0.12, 0.1, 1e-5),
        Level("similar", 0.02, 0.1, 1e-4),
        Level("number mistyped", 0.015, 0.2, 1e-4),
        Level("other number", 0.01, 0.6, 2e-3),
    ),
    _grade_addresses,
    least_resemblance=0.5,
)


def _grade_dates(values: Values, one: Ints, other: Ints) -> Ints:
    packed, turned, digit_set, year, days, vague = values.dates
    # The sum carries into the top bit of each byte that is not zero.
    carried = (packed[one] ^ packed[other]) + np.uint64(0x7F7F7F7F7F7F7F7F)
    wrong = np.bitwise_count(carried & np.uint64(0x8080808080808080))
    apart = np.abs(days[one] - days[other])
    return first_true(
        (wrong <= 1) | ((wrong == 2) & (digit_set[one] == digit_set[other])) | (packed[one] == turned[other]),
        (year[one] == year[other]) & (vague[one] | vague[other]),
        apart <= 35,
        apart <= 400,
        wrong == 2,
    )


DATES = Scale(
    (
        Level("typo", 0.04, 0.05, 2e-3),
        Level("same year", 0.005, 0.05, 5e-4),
        Level("within a month", 0.01, 0.2, 2e-3),
        Level("within a year", 0.005, 0.5, 3e-2),
        Level("two typos", 0.003, 0.2, 2e-2),
    ),
    _grade_dates,
    is_slow=False,
)


def _grade_numbers(values: Values, one: Ints, other: Ints) -> Ints:
    first, second = values.numbers[one], values.numbers[other]
    gap, size = np.abs(first - second), np.maximum(np.abs(first), np.abs(second))
    return first_true((gap <= 1) & (gap <= 0.1 * size), gap <= 0.1 * size, gap <= 0.35 * size)


NUMBERS = Scale(
    (Level("next to", 0.04, 0.2, 0.03), Level("within 10%", 0.04, 0.3, 0.08), Level("within 35%", 0.03, 0.5, 0.15)),
    _grade_numbers,
    is_slow=False,
)

EXACT = Scale(is_slow=False)

# Graded by `texts.Corpus`, which looks at all of a record's text fields together.
TEXTS = Scale(
    (
        Level("90% alike", 0.25, 0.01, 1e-8),
        Level("80% alike", 0.25, 0.02, 3e-8),
        Level("70% alike", 0.22, 0.04, 1e-7),
        Level("60% alike", 0.18, 0.06, 1e-6),
        Level("50% alike", 0.14, 0.09, 1e-5),
        Level("40% alike", 0.10, 0.13, 1e-4),
        Level("30% alike", 0.07, 0.17, 5e-4),
        Level("20% alike", 0.04, 0.22, 3e-3),
        Level("10% alike", 0.02, 0.26, 2e-2),
    )
)


def _grade_number_sets(values: Values, one: Ints, other: Ints) -> Ints:
    sets = values.word_sets
    sizes = np.diff(sets.indptr)
    shared = shared_weight(sets, one, sets, other, np.ones(sets.shape[1], dtype=np.float32))
    return first_true(shared == np.minimum(sizes[one], sizes[other]), shared > 0)


NUMBER_SETS = Scale(
    (Level("fewer", 0.4, 0.2, 0.02), Level("partly the same", 0.08, 0.8, 0.05)), _grade_number_sets, is_slow=False
)
