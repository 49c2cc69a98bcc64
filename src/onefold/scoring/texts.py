"""How alike two names, titles or descriptions are, by the rare trigrams they share."""

from functools import cached_property, reduce
from operator import add
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from scipy import sparse

from onefold.arrays import Floats, Ints
from onefold.scoring.grams import holders, rarity_weights, shared_weight, trigrams
from onefold.similarity import damerau

if TYPE_CHECKING:
    from onefold.scoring.profile import Column

MAX_TYPOS = 2


class Corpus:
    """All text fields of an entity."""

    def __init__(self, columns: dict[str, "Column"]) -> None:
        self.columns = columns
        # The empty text at the end is what the code for no value, -1, points to.
        nothing = pa.array([""])
        self.grams = {
            name: trigrams(pa.concat_arrays([column.values.texts, nothing])) for name, column in columns.items()
        }
        # Counted over distinct values, so that an entity with many records does not make its own name look common.
        self.weights = {name: rarity_weights(holders(grams), grams.shape[0]) for name, grams in self.grams.items()}
        self.masses = {name: (grams @ self.weights[name]).clip(1e-6) for name, grams in self.grams.items()}

    @cached_property
    def pooled(self) -> sparse.csr_array:
        """For each record, the trigrams of all its text fields."""
        return reduce(add, (self.grams[name][column.codes] for name, column in self.columns.items())).sign()

    def likeness(self, name: str, one: Ints, other: Ints) -> Floats:
        """From 0 to 1, for pairs of codes. A typo or two in a short value would cost too many of its trigrams."""
        grams, masses, values = self.grams[name], self.masses[name], self.columns[name].values
        shared = shared_weight(grams, one, grams, other, self.weights[name])
        likeness = blend(shared / masses[one], shared / masses[other])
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


def blend(one_in_other: Floats, other_in_one: Floats) -> Floats:
    return np.sqrt(one_in_other * other_in_one)
