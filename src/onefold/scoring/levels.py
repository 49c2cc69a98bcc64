"""Which comparison level two unequal keys are at. Each function follows its scale's order in priors.yml."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, encode
from onefold.fields.strings import matches, replace
from onefold.scoring.alignment import Difference, differences
from onefold.scoring.grading import Scale, affixes, are_renumbered, first_true, spelling
from onefold.scoring.grams import GRAM_BITS, shared_weight, trigrams
from onefold.scoring.labels import Series
from onefold.scoring.priors import LEVELS
from onefold.scoring.values import Values
from onefold.similarity import jaro_winkler

FEMININE = "[aая]|(l)le|(n)ne|ine|ette"
YEARS = (1500, 2100)
EARTH_RADIUS = 6_371_000
METRES = (30, 150, 1000, 10_000)


def _grade_names(values: Values, one: Ints, other: Ints, nicknames: bool = False) -> Ints:
    """Without the level `nickname`."""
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
    grades[(grades > NAMES.grade_of("one character off")) | are_renumbered(values, one, other)] = len(NAMES.levels)
    rows = np.flatnonzero(is_spelled & ((edits == 1) | starts))
    grades[rows[_are_of_two_sexes(values, one[rows], other[rows])]] = NAMES.grade_of("other form")

    rows = np.flatnonzero(values.has_space[one] | values.has_space[other])
    difference, covered, *_ = differences(values, one[rows], other[rows], nicknames=nicknames)
    is_shared = covered.max(axis=0) > 0
    is_shortened = (difference < Difference.EXCHANGED) & (covered.max(axis=0) > 0.75)
    grades[rows[is_shortened & (grades[rows] > NAMES.grade_of("initial"))]] = NAMES.grade_of("shortened")
    grades[rows[is_shared & (difference == Difference.EXCHANGED) & (edits[rows] > 2)]] = NAMES.grade_of("other word")
    grades[rows[is_shared & (difference == Difference.OTHER_LABEL)]] = NAMES.grade_of("other label")
    return grades


def _grade_given_names(values: Values, one: Ints, other: Ints) -> Ints:
    grades = 1 + _grade_names(values, one, other, nicknames=True)
    return np.where(values.are_nicknames(one, other), 0, grades)


def _are_of_two_sexes(values: Values, one: Ints, other: Ints) -> Flags:
    """Francesco and Francesca, Daniel and Danielle, or Ivanov and Ivanova."""
    names = [values.take(codes) for codes in (one, other)]
    stems = [pc.replace_substring_regex(own, f"(?:[oй]|{FEMININE})$", r"\1\2") for own in names]
    return np.asarray(pc.equal(*stems)) & (
        matches(names[0], f"(?:{FEMININE})$") != matches(names[1], f"(?:{FEMININE})$")
    )


def _grade_codes(values: Values, one: Ints, other: Ints) -> Ints:
    edits, shorter, longer = spelling(values, one, other)
    starts, ends = affixes(values, one, other)
    return first_true((edits == 1) & (longer >= 4), (starts | ends) & (shorter >= 4), (edits == 2) & (shorter >= 6))


def _grade_phones(values: Values, one: Ints, other: Ints) -> Ints:
    grades = _grade_codes(values, one, other)
    grades[grades == PHONES.grade_of("same switchboard")] = len(PHONES.levels)
    # A person's extension follows an x.
    lines = [pc.split_pattern(values.take(codes), "x") for codes in (one, other)]
    is_one_line = np.asarray(pc.equal(*(pc.list_element(own, 0) for own in lines)))
    grades[is_one_line] = PHONES.grade_of("same switchboard")
    return grades


def _grade_postcodes(values: Values, one: Ints, other: Ints) -> Ints:
    edits, shorter, _ = spelling(values, one, other)
    starts, _ = affixes(values, one, other)
    areas = [pc.utf8_slice_codeunits(values.take(codes), 0, 3) for codes in (one, other)]
    return first_true((edits == 1) & (shorter >= 3), starts & (shorter >= 3), np.asarray(pc.equal(*areas)))


def _grade_emails(values: Values, one: Ints, other: Ints) -> Ints:
    """`only the name` takes the name too, so `compare` finds it."""
    edits, shorter, _ = spelling(values, one, other)
    is_close = (edits <= 4) & (4 * edits <= shorter)
    renumbered = is_close.copy()
    renumbered[is_close] = are_renumbered(values, one[is_close], other[is_close])
    same_name = (edits > 1) | renumbered
    names = [mailbox_names(values.take(codes[same_name])) for codes in (one, other)]
    same_name[same_name] = np.asarray(pc.equal(*names)) & (pc.utf8_length(names[0]).to_numpy() >= 4)
    never = np.zeros(len(one), dtype=bool)
    return first_true((edits == 1) & ~renumbered, same_name, is_close & ~renumbered, renumbered, never)


def mailbox_names(emails: pa.Array) -> pa.Array:
    return pc.list_element(pc.split_pattern(emails, "@", max_splits=1), 0)


def _grade_addresses(values: Values, one: Ints, other: Ints) -> Ints:
    codes, distinct = encode(pa.array(np.r_[one, other]))
    # A flat is written before the house or after it.
    texts = replace(values.take(distinct.to_numpy()), r"^(unit \S+(?: \pL)?) (\d.*)", r"\2 \1")
    first, second = codes[: len(one)], codes[len(one) :]
    grams, weights = trigrams(texts), np.ones(1 << GRAM_BITS, dtype=np.float32)
    sizes = np.diff(grams.indptr)
    overlap = shared_weight(grams, first, grams, second, weights) / np.minimum(sizes[first], sizes[second]).clip(1)
    numbers = Values(pc.utf8_trim(pc.replace_substring_regex(texts, "[^0-9]+", " "), " "))
    number_codes = encode(numbers.texts)[0]
    same_numbers = number_codes[first] == number_codes[second]
    starts, ends = affixes(_bounded(numbers), first, second)
    has_unit = matches(texts, r"\bunit \S+$")
    ends &= ~has_unit[first] & ~has_unit[second]
    edits, _, longer = spelling(Values(texts), first, second)
    close = (5 * edits <= longer) & (edits <= 6)
    grades = first_true(
        same_numbers & (close | (edits <= 1)),
        (same_numbers | starts | ends) & (overlap >= 0.6),
        same_numbers & (overlap >= 0.35),
        (edits == 1) & (longer >= 3),
        np.zeros(len(one), dtype=bool),
        close | (overlap >= 0.6),
    )

    # The numbers agree, but a letter may name another flat, house or end of the street.
    has_letter, has_house_letter = matches(texts, r"(?:^| )\pL(?: |$)"), matches(texts, r"\d [a-dа-г](?: |$)")
    rows = np.flatnonzero((grades <= ADDRESSES.grade_of("reworded")) & (has_letter[first] | has_letter[second]))
    difference = differences(values, one[rows], other[rows], Series.LETTER).difference
    is_suffix = same_numbers[rows] & (has_house_letter[first[rows]] != has_house_letter[second[rows]])
    is_other = (difference == Difference.OTHER_LABEL) | ((difference == Difference.LABEL_ADDED) & is_suffix)
    grades[rows[is_other]] = ADDRESSES.grade_of("other unit")
    return grades


def _bounded(numbers: Values) -> Values:
    """With a space at each end, so that 12 starts `12 4` but not 124."""
    padded = pc.binary_join_element_wise("", numbers.texts, "", " ")
    return Values(pc.replace_substring(padded, "  ", " "))


def _grade_distances(values: Values, one: Ints, other: Ints) -> Ints:
    first, second = values.points[one], values.points[other]
    latitudes, longitudes = np.square(np.sin((first - second) / 2)).T
    haversine = latitudes + np.cos(first[:, 0]) * np.cos(second[:, 0]) * longitudes
    return np.searchsorted(METRES, 2 * EARTH_RADIUS * np.arcsin(np.sqrt(haversine.clip(max=1)))).astype(np.uint8)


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


def _grade_numbers(values: Values, one: Ints, other: Ints) -> Ints:
    first, second = values.numbers[one], values.numbers[other]
    gap, size = np.abs(first - second), np.maximum(np.abs(first), np.abs(second))
    are_whole = (first % 1 == 0) & (second % 1 == 0)
    # Any two years are within a few percent of each other.
    are_years = are_whole & (size - gap >= YEARS[0]) & (size <= YEARS[1])
    share = np.where(are_years, np.inf, gap / size.clip(1e-300))
    return first_true(~are_whole & (share <= 0.001), (gap <= 1) & (gap <= 0.1 * size), share <= 0.1, share <= 0.35)


GIVEN_NAMES = Scale(LEVELS["names"], _grade_given_names, least_resemblance=0.3, has_nicknames=True)
NAMES = Scale(LEVELS["names"][1:], _grade_names, least_resemblance=0.3)
PHONES = Scale(LEVELS["phones"], _grade_phones, least_resemblance=0.45)
EMAILS = Scale(LEVELS["emails"], _grade_emails, least_resemblance=0.55)
POSTCODES = Scale(LEVELS["postcodes"], _grade_postcodes, least_resemblance=0.3)
ADDRESSES = Scale(LEVELS["addresses"], _grade_addresses, least_resemblance=0.5)
DISTANCES = Scale(LEVELS["distances"], _grade_distances, is_slow=False)
DATES = Scale(LEVELS["dates"], _grade_dates, is_slow=False)
NUMBERS = Scale(LEVELS["numbers"], _grade_numbers, is_slow=False)
EXACT = Scale(is_slow=False)
# `texts.Corpus` grades texts and their words, as it knows how rare each trigram is.
TEXTS = Scale(LEVELS["texts"])
COMPANY_WORDS = Scale(LEVELS["company_words"])
SCALES = {
    "given_names": GIVEN_NAMES,
    "names": NAMES,
    "codes": Scale(LEVELS["codes"], _grade_codes, least_resemblance=0.45),
    "phones": PHONES,
    "emails": EMAILS,
    "postcodes": POSTCODES,
    "addresses": ADDRESSES,
    "distances": DISTANCES,
    "dates": DATES,
    "numbers": NUMBERS,
    "exact": EXACT,
    "texts": TEXTS,
    "name_words": Scale(LEVELS["name_words"]),
    "company_words": COMPANY_WORDS,
    "title_words": Scale(LEVELS["title_words"]),
}
