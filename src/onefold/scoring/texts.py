"""How alike two names, titles or descriptions are, by the rare trigrams they share."""

from functools import cached_property, reduce
from operator import add
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from onefold.arrays import Floats, Ints
from onefold.scoring.grams import MAX_CHARACTERS, holders, rarity_weights, shared_weight, trigrams
from onefold.similarity import damerau

if TYPE_CHECKING:
    from onefold.scoring.profile import Column

MAX_TYPOS = 2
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
            name: gram_weights(holders(grams), len(columns[name].values)) for name, grams in self.grams.items()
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
        """From 0 to 1, for pairs of codes. A typo or two in a short value would cost too many of its trigrams."""
        grams, masses, values = self.grams[name], self.masses[name], self.columns[name].values
        shared = shared_weight(grams, one, grams, other, self.weights[name])
        likeness = blend(shared / masses[one], shared / masses[other], CONTAINMENT)
        likeness[values.word_hashes[one] == values.word_hashes[other]] = 1
        lengths = values.lengths[one], values.lengths[other]
        close = np.flatnonzero((np.abs(lengths[0] - lengths[1]) <= MAX_TYPOS) & (likeness > 0.1) & (likeness < 0.9))
        edits = damerau(values.take(one[close]), values.take(other[close]), cutoff=MAX_TYPOS)
        spelling = np.where(edits <= MAX_TYPOS, 1 - 2 * edits / np.maximum(*lengths)[close], 0)
        likeness[close] = np.maximum(likeness[close], spelling)
        return likeness

    def found_anywhere(self, left: Ints, right: Ints) -> dict[str, list[Floats]]:
        """For each field and side, how much of the value is somewhere in the other record's text; NaN for no value."""
        shared = self.pooled[left].multiply(self.pooled[right])

        def found(name: str, records: Ints) -> Floats:
            codes = self.columns[name].codes[records]
            weight = self.grams[name][codes].multiply(shared) @ self.weights[name]
            return np.where(codes >= 0, weight / self.masses[name][codes], np.nan)

        return {name: [found(name, left), found(name, right)] for name in self.columns}


def gram_weights(holding: Ints, value_count: int) -> Floats:
    """Counted over distinct values, so that an entity with many records does not make its own name look common."""
    return rarity_weights(holding, value_count + 1)


def blend(one_in_other: Floats, other_in_one: Floats, containment: float) -> Floats:
    return np.maximum(one_in_other, other_in_one) ** containment * np.minimum(one_in_other, other_in_one) ** (
        1 - containment
    )
