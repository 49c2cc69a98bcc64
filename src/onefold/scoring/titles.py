"""The names of companies and the titles of things, word by word: how alike two are, and how they differ."""

from operator import contains

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Floats, Ints, text_hashes
from onefold.fields.strings import holding_bytes, is_digit, matches, without
from onefold.scoring.alignment import NO_WORD, Difference, Words, align
from onefold.scoring.grams import MAX_CHARACTERS, blend, trigrams
from onefold.scoring.labels import Series

NO_DIFFERENCE = -1
# Titles that share fewer trigrams are not aligned, and those that stay less alike have no telling difference.
LEAST_ALIGNED = 0.03
LEAST_ALIKE = 0.1
ACRONYM_LIKENESS = 0.65
# With more words than this left over, a title is reworded, and no one word names another thing.
MOST_EXCHANGED = 2
SHORTEST_CODE = 5
# 128gb, 1080p and 150mm are shared by many models.
QUANTITY = r"^\d{1,4}\pL+$"
# Even on one side only, these name another model, subsidiary or business.
TELLING = Series.NUMBER | Series.LETTER | Series.EDITION | Series.COUNTRY | Series.HOST


class Titles:
    """A dictionary of titles. A code is a position in it."""

    def __init__(self, texts: pa.Array, gram_weights: Floats) -> None:
        self.texts, self.words = pc.utf8_slice_codeunits(texts, 0, MAX_CHARACTERS), Words(texts)
        self.weights = (trigrams(self.words.vocabulary.texts) @ gram_weights).clip(1e-6)
        self.acronyms, self.unspaced = text_hashes(_acronyms(self.texts)), text_hashes(without(self.texts, " "))

    def compare(self, one: Ints, other: Ints, by_trigrams: Floats) -> tuple[Floats, Ints, Ints]:
        """The likeness, the `Difference` and `Alignment.first_left` of pairs of unequal codes."""
        likeness, difference = by_trigrams.copy(), np.full(len(one), NO_DIFFERENCE)
        rows = np.flatnonzero(likeness > LEAST_ALIGNED)
        found = align(self.words, one[rows], other[rows], TELLING, self.weights)
        first_left = np.full((2, len(one)), NO_WORD)
        difference[rows], first_left[:, rows] = found.difference, found.first_left
        # A few slips cost a title most of its trigrams.
        is_noisy = np.isin(found.difference, (Difference.RESPELT, Difference.SIMILAR_WORD)) | (found.slips > 1)
        likeness[rows] = np.maximum(likeness[rows], is_noisy * blend(*found.covered))

        is_reworded = (found.left_over > MOST_EXCHANGED) | (found.slips > 1)
        rows = rows[is_reworded & (found.difference >= Difference.EXCHANGED)]
        difference[rows] = np.where(difference[rows] == Difference.OTHER_LABEL, Difference.REWORDED, NO_DIFFERENCE)
        difference[likeness < LEAST_ALIKE] = NO_DIFFERENCE
        texts = self.texts.take(one[rows]), self.texts.take(other[rows])
        difference[rows[_holds_codes(*texts) | _holds_codes(*texts[::-1])]] = Difference.SAME_CODE

        is_acronym = (self.acronyms[one] == self.unspaced[other]) | (self.acronyms[other] == self.unspaced[one])
        likeness[is_acronym], difference[is_acronym] = ACRONYM_LIKENESS, Difference.RESPELT
        return likeness, difference, first_left


def _holds_codes(titles: pa.Array, others: pa.Array) -> Flags:
    """Whether the other title has model numbers, and this one holds them all, however it spaces them."""
    words = pc.split_pattern(others, " ")
    is_code = holding_bytes(words.values, is_digit) & (pc.binary_length(words.values).to_numpy() >= SHORTEST_CODE)
    is_code[is_code] = ~matches(words.values.filter(is_code), QUANTITY)
    rows = pc.list_parent_indices(words).to_numpy()[is_code]
    searched = without(titles, " ").take(rows).to_pylist()
    is_held = np.fromiter(
        map(contains, searched, words.values.filter(is_code).to_pylist(), strict=True), bool, len(rows)
    )
    held, sought = (np.bincount(own, minlength=len(titles)) for own in (rows[is_held], rows))
    return (held > 0) & (held == sought)


def _acronyms(texts: pa.Array) -> pa.Array:
    """The initials of each text of three words or more; else a space."""
    texts = pc.replace_substring_regex(texts, " (?:of|and|for|the) ", " ")
    return pc.if_else(matches(texts, " .+ "), pc.replace_substring_regex(texts, r"(\S)\S* ?", r"\1"), " ")
