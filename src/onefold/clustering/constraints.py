"""What may not be merged.

Every constraint is a set of claims: a record claims a value on a dimension. A `unique` field is a dimension whose
values are its keys. A `duplicate_free` source is one where each record is its own value. A `different` override is one
with two values, and `parent` makes several such (`hierarchy.py`). Groups may merge unless the result holds more values
on some dimension than any of them already does.

A field under a rule's `unless_different` is a dimension too, while that rule's links are applied. It has a tolerance,
which allows the merge if the values are variants of each other, such as a name and its nickname.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from scipy import sparse

from onefold.arrays import Flags, Ints
from onefold.clustering.tolerance import Tolerance
from onefold.graphs import components, incidence

NOTHING: Ints = np.zeros(0, dtype=np.int64)


class Refusal(IntEnum):
    """Why a link was not applied. The lower-case names are the values of `refused_because`."""

    NONE = 0
    WEAK_GROUPS = 1
    TIE = 2
    ONE_TO_ONE = 3
    DUPLICATE_FREE = 4
    UNLESS_DIFFERENT = 5
    UNIQUE = 6
    PARENT = 7
    OVERRIDE = 8


@dataclass(frozen=True)
class Claims:
    """Claims of one kind. Values and dimensions are numbered from zero."""

    kind: Refusal
    records: Ints
    values: Ints
    dimension_of_value: Ints
    tolerance: Tolerance | None = None
    """Only for claims on one dimension."""


class Constraints:
    def __init__(self, claims: Sequence[Claims] = ()) -> None:
        records, values, dimensions, kinds = [NOTHING], [NOTHING], [NOTHING], [NOTHING]
        value_count = dimension_count = 0
        self.claims = claims
        self.tolerant: list[tuple[int, slice, Tolerance]] = []
        for own in claims:
            if own.tolerance:
                own_values = slice(value_count, value_count + len(own.dimension_of_value))
                self.tolerant.append((dimension_count, own_values, own.tolerance))
            own_dimensions = int(own.dimension_of_value.max(initial=-1)) + 1
            records.append(own.records)
            values.append(own.values + value_count)
            dimensions.append(own.dimension_of_value + dimension_count)
            kinds.append(np.full(own_dimensions, own.kind))
            value_count += len(own.dimension_of_value)
            dimension_count += own_dimensions
        self.records, self.values = np.concatenate(records), np.concatenate(values)
        self.dimension_of_value, self.kind_of_dimension = np.concatenate(dimensions), np.concatenate(kinds)

    def __bool__(self) -> bool:
        return len(self.records) > 0

    def of_kind(self, kind: Refusal) -> Constraints:
        return Constraints([claims for claims in self.claims if claims.kind == kind])

    def plus(self, claims: Sequence[Claims]) -> Constraints:
        return Constraints([*self.claims, *claims]) if claims else self

    @cached_property
    def different(self) -> Ints:
        """The pairs of records that overrides keep apart, one pair to a column."""
        return self.of_kind(Refusal.OVERRIDE).records.reshape(-1, 2).T

    @cached_property
    def value_dimensions(self) -> sparse.csr_array:
        count = len(self.dimension_of_value)
        return incidence(np.arange(count), self.dimension_of_value, (count, len(self.kind_of_dimension)))

    def held_by(self, labels: Ints) -> Holdings:
        """The claims of groups, where `labels` gives each record's group as a number below the record count."""
        shape = (len(labels), len(self.dimension_of_value))
        return Holdings(self, incidence(labels[self.records], self.values, shape))

    def are_spanned(self, labels: Ints, left: Ints, right: Ints) -> Flags:
        """For each link, whether these links connect it to two groups that may not merge."""
        if not self:
            return np.zeros(len(left), dtype=bool)
        count, ends = len(labels), np.r_[left, right]
        component = components(count, left, right)
        contested = self.held_by(labels).contested(incidence(component[ends], labels[ends], (count, count)))
        return np.diff(contested.indptr)[component[left]] > 0


class Holdings:
    """Which values each group holds."""

    def __init__(self, constraints: Constraints, values: sparse.csr_array) -> None:
        self.constraints = constraints
        self.values = values
        self.counts = values @ constraints.value_dimensions

    def contested(self, sets: sparse.csr_array) -> sparse.csr_array:
        """For each set of groups (a row of `sets`), the dimensions that forbid merging the whole set."""
        surplus = (sets @ self.values).sign() @ self.constraints.value_dimensions
        # Subtract the most values that any one member holds, one count at a time. That is above 1 only after an
        # override, or for a field with several columns.
        previous = 0
        for level in np.flatnonzero(np.bincount(self.counts.data)).tolist():
            surplus = surplus - (sets @ (self.counts >= level).astype(np.int32)).sign() * (level - previous)
            previous = level
        return self._beyond_tolerance((surplus > 0).astype(np.int32), lambda rows: sets[rows])

    def refusals(self, left: Ints, right: Ints) -> Ints:
        """For each pair of groups, the strongest `Refusal` that keeps them apart."""

        def as_sets(rows: Ints) -> sparse.csr_array:
            shape = len(rows), self.values.shape[0]
            return incidence(np.tile(np.arange(len(rows)), 2), np.r_[left[rows], right[rows]], shape)

        refusals = np.zeros(len(left), dtype=np.int8)
        if self.constraints:
            shared = self.values[left].multiply(self.values[right]) @ self.constraints.value_dimensions
            contested = self.counts[left].minimum(self.counts[right]) - shared
            pairs, dimensions = self._beyond_tolerance(contested, as_sets).nonzero()
            np.maximum.at(refusals, pairs, self.constraints.kind_of_dimension[dimensions].astype(np.int8))
        return refusals

    def _beyond_tolerance(
        self, contested: sparse.csr_array, sets_of: Callable[[Ints], sparse.csr_array]
    ) -> sparse.csr_array:
        """`contested` less the dimensions that tolerate a set's values. `sets_of` gives the sets of some rows."""
        for dimension, own_values, tolerance in self.constraints.tolerant:
            entries = np.flatnonzero((contested.indices == dimension) & (contested.data != 0))
            rows = np.searchsorted(contested.indptr, entries, side="right") - 1
            contested.data[entries] = tolerance.disputed(sets_of(rows), self.values[:, own_values])
            contested.eliminate_zeros()
        return contested
