"""How alike two names, titles or descriptions are, by the rare trigrams they share."""

from functools import cached_property, reduce
from operator import add
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from onefold.arrays import Floats, Ints
from onefold.scoring.grams import MAX_CHARACTERS, blend, document_frequencies, rarity_weights, shared_weight, trigrams
from onefold.scoring.titles import Titles

if TYPE_CHECKING:
    from onefold.scoring.profile import Column

LEAST_VARIETY = 0.7


class Corpus:
    """All text fields of an entity."""

    def __init__(self, columns: dict[str, Column], weights: dict[str, Floats]) -> None:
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
        return blend(shared / masses[one], shared / masses[other])

    @cached_property
    def titles(self) -> Titles:
        ((name, column),) = ((name, column) for name, column in self.columns.items() if column.comparison.is_title)
        return Titles(column.values.texts, self.weights[name])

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
