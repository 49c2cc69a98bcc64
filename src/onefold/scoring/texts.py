"""How alike two names, titles or descriptions are, by the rare trigrams they share."""

from functools import cached_property, reduce
from operator import add
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from onefold.arrays import Floats, Hashes, Ints, text_hashes
from onefold.fields.strings import matches, without
from onefold.scoring.alignment import Difference, Words, align
from onefold.scoring.grams import MAX_CHARACTERS, document_frequencies, rarity_weights, shared_weight, trigrams
from onefold.scoring.labels import Series

if TYPE_CHECKING:
    from onefold.scoring.profile import Column

LEAST_LIKENESS = 0.03
LEAST_ALIKE = 0.1
WORD_POWER = 1.0
MINIMAL = 2
WORD_CONTAINMENT = 0.8
ACRONYM_LIKENESS = 0.65
# On one side only, these name another model, subsidiary or business.
TELLING = Series.NUMBER | Series.LETTER | Series.EDITION | Series.COUNTRY | Series.HOST
LEAST_VARIETY = 0.7
# How much likeness rests on the better-covered text; 0.5 is the cosine. Copies tend to add or drop words, and variants
# to exchange them.
CONTAINMENT = 0.8
CONTAINMENT_ACROSS_FIELDS = 0.65


class Corpus:
    """All text fields of an entity."""

    def __init__(self, columns: dict[str, "Column"], weights: dict[str, Floats]) -> None:
        """Without `weights`, the columns hold all of the entity's records."""
        self.columns = columns
        # The empty text at the end is what the code for no value, -1, points to.
        nothing = pa.array([""])
        self.grams = {
            name: trigrams(pa.concat_arrays([column.values.texts, nothing])) for name, column in columns.items()
        }
        self.weights = weights or {
            name: gram_weights(document_frequencies(grams), len(columns[name].values))
            for name, grams in self.grams.items()
        }
        self.masses = {name: self._masses(name) for name in columns}

    def _masses(self, name: str) -> Floats:
        """The weight of each text. One that mostly repeats itself, as garbled text does, is like nothing else."""
        grams, texts = self.grams[name], self.columns[name].values.texts
        length = pc.utf8_length(pc.replace_substring(pc.utf8_slice_codeunits(texts, 0, MAX_CHARACTERS), " ", ""))
        repetition = LEAST_VARIETY * np.r_[length.to_numpy(), 0] / np.diff(grams.indptr).clip(1)
        return (grams @ self.weights[name]).clip(1e-6) * repetition.clip(1) ** 3

    @cached_property
    def pooled(self) -> sparse.csr_array:
        """For each record, the trigrams of all its text fields."""
        return reduce(add, (self.grams[name][column.codes] for name, column in self.columns.items())).sign()

    def likeness(self, name: str, one: Ints, other: Ints) -> Floats:
        """From 0 to 1, for pairs of codes."""
        grams, masses = self.grams[name], self.masses[name]
        shared = shared_weight(grams, one, grams, other, self.weights[name])
        return blend(shared / masses[one], shared / masses[other], CONTAINMENT)

    def compare_titles(self, name: str, one: Ints, other: Ints) -> tuple[Floats, Ints]:
        """The likeness of pairs of codes, and the `Difference` of those that are alike; else -1.

        A few slips cost a title most of its trigrams, so its likeness is also taken word by word.
        """
        likeness, difference = self.likeness(name, one, other), np.full(len(one), -1)
        words, weights, acronyms, wholes = self._titles[name]
        rows = np.flatnonzero(likeness > LEAST_LIKENESS)
        difference[rows], covered, left_over, slips = align(words, one[rows], other[rows], TELLING, weights)
        is_noise = np.isin(difference[rows], (Difference.RESPELT, Difference.ONE_SIMILAR)) | (slips > 1)
        likeness[rows] = np.maximum(likeness[rows], is_noise * blend(*covered, WORD_CONTAINMENT))
        difference[rows[(difference[rows] == Difference.EXCHANGED) & (left_over > MINIMAL)]] = -1
        rows = np.flatnonzero((acronyms[one] == wholes[other]) | (acronyms[other] == wholes[one]))
        likeness[rows], difference[rows] = ACRONYM_LIKENESS, Difference.RESPELT
        return likeness, np.where(likeness >= LEAST_ALIKE, difference, -1)

    @cached_property
    def _titles(self) -> dict[str, tuple[Words, Floats, Hashes, Hashes]]:
        found = {}
        for name, column in self.columns.items():
            if column.comparison.is_title:
                texts = column.values.texts
                words = Words(texts)
                weights = (trigrams(words.vocabulary.texts) @ self.weights[name]).clip(1e-6) ** WORD_POWER
                found[name] = words, weights, text_hashes(_acronyms(texts)), text_hashes(without(texts, " "))
        return found

    def found_anywhere(self, left: Ints, right: Ints) -> dict[str, list[Floats]]:
        """For each field and side, how much of the value is somewhere in the other record's text; NaN for no value."""
        shared = self.pooled[left].multiply(self.pooled[right])

        def found(name: str, records: Ints) -> Floats:
            codes = self.columns[name].codes[records]
            weight = self.grams[name][codes].multiply(shared) @ self.weights[name]
            return np.where(codes >= 0, weight / self.masses[name][codes], np.nan)

        return {name: [found(name, left), found(name, right)] for name in self.columns}


def _acronyms(texts: pa.Array) -> pa.Array:
    """The initials of each text of three words or more."""
    texts = pc.replace_substring_regex(texts, " (?:of|and|for|the) ", " ")
    return pc.if_else(matches(texts, " .+ "), pc.replace_substring_regex(texts, r"(\S)\S* ?", r"\1"), " ")


def gram_weights(holding: Ints, value_count: int) -> Floats:
    """Counted over distinct values, so that an entity with many records does not make its own name look common."""
    return rarity_weights(holding, value_count + 1)


def blend(one_in_other: Floats, other_in_one: Floats, containment: float) -> Floats:
    return np.maximum(one_in_other, other_in_one) ** containment * np.minimum(one_in_other, other_in_one) ** (
        1 - containment
    )
