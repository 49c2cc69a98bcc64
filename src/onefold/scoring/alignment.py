"""Two names, titles or addresses, word against word: which words have a counterpart, and what the others say."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import CHUNK, Flags, Floats, Ints, encode, ranges, run_starts
from onefold.fields.strings import replace, where
from onefold.fields.words import split_numbers
from onefold.scoring.grading import affixes, first_true, spelling
from onefold.scoring.grams import MAX_CHARACTERS
from onefold.scoring.labels import Series, are_asides, series_of, standard_words
from onefold.scoring.pairs import pack, unpack
from onefold.scoring.values import Values

# Of a text's words with no equal in the other text, this many look for a similar one.
MAX_LOOSE_WORDS = 12
NO_WORD = -1
# A shortened word counts for this much of an equal one.
SHORTENED = 0.7
# For each unit, a smaller one and the power of ten between them.
SMALLER_UNITS = {"l|litre|liter": ("ml", 3), "dl": ("ml", 2), "cl": ("ml", 1), "kg": ("g", 3), "tb": ("gb", 3)}


class Difference(IntEnum):
    """The gravest way in which two texts differ, in the order of the levels of `name_words`."""

    RESPELT = 0
    ADDED = 1
    ADDED_IN_FRONT = 2
    SIMILAR_WORD = 3
    """One word is rather like its counterpart, and nothing suggests that the texts are noisy."""
    LABEL_ADDED = 4
    EXCHANGED = 5
    OTHER_LABEL = 6
    OTHER_LEGAL_FORM = 7
    """This and the next two are found by `compare` and `titles`, and never by `align`."""
    REWORDED = 8
    """Many words differ, and labels are among them."""
    SAME_CODE = 9
    """Many words differ, but not the model number."""


class Alignment(NamedTuple):
    """Each array has an entry per pair of texts."""

    difference: Ints
    covered: Floats
    """A row for either text: the share of its weight that has a counterpart."""
    left_over: Ints
    """The number of words with no counterpart, in the text that has more."""
    slips: Ints
    """The number of misspelt words."""
    first_left: Ints
    """A row for either text: its first word that has no counterpart and is no aside, or `NO_WORD`."""


class Words:
    """Texts as lists of standard words. A code such as KX410 is cut where letters meet digits."""

    def __init__(self, texts: pa.Array) -> None:
        lists = pc.split_pattern(_in_smaller_units(pc.utf8_slice_codeunits(texts, 0, MAX_CHARACTERS)), " ")
        codes, written = encode(lists.values)
        # 3rd is 3, and IIb is II b.
        written = replace(replace(written, r"^(\d+)(?:st|nd|rd|th)$", r"\1"), "^(i{1,3}|iv)([a-c])$", r"\1 \2")
        pieces = pc.split_pattern(split_numbers(written), " ")
        starts, counts = pieces.offsets.to_numpy()[:-1], pc.list_value_length(pieces).to_numpy()
        piece_codes, vocabulary = encode(standard_words(pieces.values))
        self.vocabulary, self.is_aside = Values(vocabulary), are_asides(vocabulary)
        series = series_of(vocabulary)[piece_codes]
        series[np.repeat(counts > 1, counts) & (series & Series.NUMBER == 0)] = Series.LETTER

        places = ranges(starts[codes], counts[codes])
        self.codes, self.series = piece_codes[places], series[places]
        self.bounds = np.r_[0, np.cumsum(counts[codes])][lists.offsets.to_numpy()]

    def of(self, texts: Ints) -> tuple[Ints, Ints]:
        """Each word of these texts, as a position in `texts` and a place in `codes`."""
        counts = self.bounds[texts + 1] - self.bounds[texts]
        return np.repeat(np.arange(len(texts)), counts), ranges(self.bounds[texts], counts)


def _in_smaller_units(texts: pa.Array) -> pa.Array:
    """1 l is 1000 ml. Cleansing has made 1.5 into `1 5`."""

    def converted(found: pa.Array) -> pa.Array:
        for unit, (smaller, power) in SMALLER_UNITS.items():
            for decimals in (2, 1, 0) if power == 3 else (0,):
                number = rf"(\d) (\d{{{decimals}}})" if decimals else r"(\d+)()"
                found = replace(found, rf"\b{number} ?(?:{unit})s?\b", rf"\1\2{'0' * (power - decimals)} {smaller}")
        return found

    return where(texts, rf"\d ?(?:{'|'.join(SMALLER_UNITS)})s?\b", converted)


class _Side:
    """The words of one text of each pair."""

    def __init__(self, words: Words, texts: Ints) -> None:
        self.count = len(texts)
        self.pairs, self.places = words.of(texts)
        self.codes, self.series = words.codes[self.places], words.series[self.places]
        self.keys = self.pairs << 32 | self.codes
        self.credit = np.zeros(len(self.codes))
        """From 0 for a word with no counterpart to 1 for a word with an equal."""
        self.is_shortened, self.is_misspelt, self.is_only_similar = np.zeros((3, len(self.codes)), dtype=bool)

    def loose(self) -> Ints:
        rows = np.flatnonzero(self.credit == 0)
        is_early = np.ones(len(rows), dtype=bool)
        is_early[MAX_LOOSE_WORDS:] = self.pairs[rows[MAX_LOOSE_WORDS:]] != self.pairs[rows[:-MAX_LOOSE_WORDS]]
        return rows[is_early]

    def total(self, of_words: Floats | Flags) -> Floats:
        return np.bincount(self.pairs, of_words, self.count).astype(np.float64, copy=False)

    def series_among(self, chosen: Flags) -> Ints:
        found = np.zeros(self.count, dtype=np.uint16)
        np.bitwise_or.at(found, self.pairs[chosen], self.series[chosen])
        return found


def align(
    words: Words, one: Ints, other: Ints, telling: int, weights: Floats | None = None, nicknames: bool = False
) -> Alignment:
    """`telling` holds each `Series` whose word names another thing even on one side only. `weights` are by word."""
    weights = np.ones(len(words.vocabulary)) if weights is None else weights
    batches = (slice(start, start + CHUNK) for start in range(0, max(len(one), 1), CHUNK))
    found = [_align(words, one[batch], other[batch], telling, weights, nicknames) for batch in batches]
    return Alignment(*(np.concatenate(arrays, axis=-1) for arrays in zip(*found, strict=True)))


def _align(words: Words, one: Ints, other: Ints, telling: int, weights: Floats, nicknames: bool) -> Alignment:
    sides = _Side(words, one), _Side(words, other)
    for side, facing in (sides, sides[::-1]):
        held = np.r_[np.sort(facing.keys), -1]
        side.credit[held[np.searchsorted(held[:-1], side.keys)] == side.keys] = 1
    _credit_similar(words.vocabulary, sides, nicknames)

    first, second = (_left_over(side, telling) for side in sides)
    fewer, more = np.minimum(first.words, second.words), np.maximum(first.words, second.words)
    misspelt, similar, shortened = (
        np.maximum(*(side.total(getattr(side, flag)) for side in sides))
        for flag in ("is_misspelt", "is_only_similar", "is_shortened")
    )
    are_of_one_series = (first.series & second.doubtful) | (second.series & first.doubtful) != 0
    gravest = first_true(
        are_of_one_series | (first.tells & second.tells) | ((first.is_guest | second.is_guest) & (fewer == 0)),
        (fewer > 0) | ((more > 0) & (similar > 0) & (misspelt == 1)),
        first.tells | second.tells,
        (similar > 0) & (misspelt < 3),
        first.in_front | second.in_front,
        (more > 0) | (shortened > 0),
    )
    covered = [side.total(side.credit * weights[side.codes]) / side.total(weights[side.codes]) for side in sides]
    counts = more.astype(np.int64), misspelt.astype(np.int64)
    first_left = np.array([_first_left(side, words.is_aside) for side in sides])
    return Alignment(Difference.OTHER_LABEL - gravest, np.array(covered), *counts, first_left)


def _first_left(side: _Side, is_aside: Flags) -> Ints:
    rows = np.flatnonzero((side.credit == 0) & (side.series & Series.FILLER == 0) & ~is_aside[side.codes])
    rows = rows[run_starts(side.pairs[rows])]
    found = np.full(side.count, NO_WORD)
    found[side.pairs[rows]] = side.codes[rows]
    return found


class _LeftOver(NamedTuple):
    """For each text of one side, its words that have no counterpart."""

    words: Floats
    series: Ints
    doubtful: Ints
    """With the series of shortened words too: size S is no short form of Sale, if the other text has another size."""
    tells: Flags
    """A telling label is among few others, or is the suffix of a number that both texts hold."""
    in_front: Flags
    is_guest: Flags
    """Words of its own come first, and then the name of a host."""


def _left_over(side: _Side, telling: int) -> _LeftOver:
    is_first, is_left = run_starts(side.pairs), (side.credit == 0) & (side.series & Series.FILLER == 0)
    count, series, in_front = side.total(is_left), side.series_among(is_left), side.total(is_left & is_first) > 0
    follows_number = np.roll((side.credit == 1) & (side.series & Series.NUMBER != 0), 1) & ~is_first
    suffixes = side.series_among(is_left & follows_number) & (Series.LETTER | Series.EDITION)
    tells = np.where(count <= 2, series, suffixes) & telling != 0
    is_guest = in_front & (side.series_among(side.credit == 0) & telling & Series.HOST != 0)
    return _LeftOver(count, series, side.series_among(is_left | side.is_shortened), tells, in_front, is_guest)


def _credit_similar(vocabulary: Values, sides: tuple[_Side, _Side], nicknames: bool) -> None:
    """Try each loose word against each of the other text's: it may be misspelt, shortened or written as two."""
    first, second = (side.loose() for side in sides)
    counts = np.bincount(sides[1].pairs[second], minlength=sides[1].count)
    pairs = sides[0].pairs[first]
    rows = np.repeat(first, counts[pairs]), second[ranges((np.cumsum(counts) - counts)[pairs], counts[pairs])]
    codes = [side.codes[own] for side, own in zip(sides, rows, strict=True)]
    is_nickname = vocabulary.are_nicknames(*codes) if nicknames else np.zeros(len(codes[0]), dtype=bool)
    kept = np.flatnonzero(vocabulary.share_letters(*codes) | is_nickname)
    rows, codes, is_nickname = (rows[0][kept], rows[1][kept]), [own[kept] for own in codes], is_nickname[kept]

    places, distinct = encode(pa.array(pack(*codes)))
    edits, shorter, longer = (found[places] for found in spelling(vocabulary, *unpack(distinct.to_numpy())))
    series = [side.series[own] for side, own in zip(sides, rows, strict=True)]
    is_label = [(own != 0) & (own & Series.FILLER == 0) for own in series]
    # A label is never a slip for another label, nor a number for anything.
    may_slip = ~(is_label[0] & is_label[1]) & ((series[0] | series[1]) & Series.NUMBER == 0)
    is_inside = edits == longer - shorter
    is_misspelt = may_slip & (3 * edits <= longer) & (shorter >= 2)
    is_typo = is_misspelt & (5 * edits <= longer)
    # Beside one slip, a word of the same length may have lost up to half of its letters.
    is_noisy = np.bincount(sides[0].pairs[rows[0]], is_misspelt, sides[0].count) > 0
    is_misspelt |= may_slip & is_noisy[sides[0].pairs[rows[0]]] & (2 * edits <= longer) & (shorter == longer)
    starts_alike = vocabulary.initials[codes[0]] == vocabulary.initials[codes[1]]
    starts, ends = np.zeros((2, len(edits)), dtype=bool)
    starts[is_inside], ends[is_inside] = affixes(vocabulary, codes[0][is_inside], codes[1][is_inside])
    is_shortened = ~is_typo & (
        is_nickname | (may_slip & (starts | (is_inside & starts_alike & (shorter >= 3))) & ~is_misspelt)
    )
    credit = np.where(is_shortened, SHORTENED, is_misspelt * (1 - edits / longer))

    is_joined = np.zeros(len(edits), dtype=bool)
    for own, own_codes in zip(rows, codes, strict=True):
        is_part = is_inside & (vocabulary.lengths[own_codes] == longer)
        length, leading, trailing = (np.bincount(own, is_part * each)[own] for each in (shorter, starts, ends))
        is_joined |= is_part & (length == longer) & (leading > 0) & (trailing > 0)
    credit[is_joined] = 1
    # A word that has a better counterpart is no counterpart to a third.
    for side, own in zip(sides, rows, strict=True):
        best = np.zeros(len(side.codes))
        np.maximum.at(best, own, credit)
        credit[credit < best[own]] = 0
    is_best = (credit > 0) & ~is_joined
    for side, own in zip(sides, rows, strict=True):
        side.credit[own[credit > 0]] = credit[credit > 0]
        side.is_shortened[own[is_best & is_shortened]] = True
        side.is_misspelt[own[is_best & ~is_shortened]] = True
        side.is_only_similar[own[is_best & ~is_shortened & ~is_typo]] = True


def differences(values: Values, one: Ints, other: Ints, telling: int = 0, nicknames: bool = False) -> Alignment:
    """`align` for pairs of codes in a dictionary that is too large to be cut into words as a whole."""
    if not len(one):
        nothing, both = np.zeros(0, dtype=np.int64), np.zeros((2, 0), dtype=np.int64)
        return Alignment(nothing, both.astype(np.float64), nothing, nothing, both)
    codes, distinct = encode(pa.array(np.r_[one, other]))
    words = Words(values.take(distinct.to_numpy()))
    return align(words, codes[: len(one)], codes[len(one) :], telling, nicknames=nicknames)
