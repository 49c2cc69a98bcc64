"""How alike two names, titles or descriptions are, by the rare trigrams they share."""

from functools import cached_property, reduce
from operator import add
from typing import TYPE_CHECKING

import numpy as np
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
        self.grams = {name: trigrams(column.values.texts) for name, column in columns.items()}
        # Counted over distinct values, so that an entity with many records does not make its own name look common.
        self.weights = {name: rarity_weights(holders(grams), grams.shape[0]) for name, grams in self.grams.items()}
        self.masses = {name: (grams @ self.weights[name]).clip(1e-6) for name, grams in self.grams.items()}

    @cached_property
    def pooled(self) -> sparse.csr_array:
        """For each record, the trigrams of all its text fields."""
        parts = []
        for name, column in self.columns.items():
            padded = sparse.vstack([self.grams[name], sparse.csr_array((1, self.grams[name].shape[1]), dtype="f")])
            parts.append(padded.tocsr()[column.codes])
        return reduce(add, parts).sign()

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

    def found_in(self, name: str, codes: Ints, records: Ints) -> Floats:
        """How much of each value is somewhere in the text of another record."""
        return (
            shared_weight(self.grams[name], codes, self.pooled, records, self.weights[name]) / self.masses[name][codes]
        )


def blend(one_in_other: Floats, other_in_one: Floats) -> Floats:
    return np.sqrt(one_in_other * other_in_one)
