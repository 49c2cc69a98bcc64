"""What may not be merged.

Every constraint is a set of claims: a record claims a value on a dimension. A `unique` field is a dimension whose
values are its keys. A `duplicate_free` source is one where each record is its own value. A `different` override is one
with two values. Groups may merge unless the result holds more values on some dimension than any of them already does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from scipy import sparse

from onefold.arrays import Ints
from onefold.graphs import incidence

NOTHING: Ints = np.zeros(0, dtype=np.int64)


class Refusal(IntEnum):
    """Why a link was not applied. The lower-case names are the values of `refused_because`."""

    NONE = 0
    WEAK_GROUPS = 1
    TIE = 2
    ONE_TO_ONE = 3
    DUPLICATE_FREE = 4
    UNIQUE = 5
    OVERRIDE = 6


@dataclass(frozen=True)
class Claims:
    """Claims of one kind. Values and dimensions are numbered from zero."""

    kind: Refusal
    records: Ints
    values: Ints
    dimension_of_value: Ints


class Constraints:
    def __init__(self, claims: Sequence[Claims] = ()) -> None:
        records, values, dimensions, kinds = [NOTHING], [NOTHING], [NOTHING], [NOTHING]
        value_count = dimension_count = 0
        for part in claims:
            own_dimensions = int(part.dimension_of_value.max(initial=-1)) + 1
            records.append(part.records)
            values.append(part.values + value_count)
            dimensions.append(part.dimension_of_value + dimension_count)
            kinds.append(np.full(own_dimensions, part.kind))
            value_count += len(part.dimension_of_value)
            dimension_count += own_dimensions
        self.records, self.values = np.concatenate(records), np.concatenate(values)
        self.dimension_of_value, self.kind_of_dimension = np.concatenate(dimensions), np.concatenate(kinds)

    def __bool__(self) -> bool:
        return len(self.records) > 0

    @cached_property
    def value_dimensions(self) -> sparse.csr_array:
        count = len(self.dimension_of_value)
        return incidence(np.arange(count), self.dimension_of_value, (count, len(self.kind_of_dimension)))

    def held_by(self, labels: Ints) -> "Holdings":
        """The claims of groups, where `labels` gives each record's group as a number below the record count."""
        shape = (len(labels), len(self.dimension_of_value))
        return Holdings(self, incidence(labels[self.records], self.values, shape))


class Holdings:
    """Which values each group holds."""

    def __init__(self, constraints: Constraints, values: sparse.csr_array) -> None:
        self.constraints = constraints
        self.values = values
        self.counts = values @ constraints.value_dimensions

    def contested(self, sets: sparse.csr_array) -> sparse.csr_array:
        """For each set of groups (a row of `sets`), the dimensions that forbid merging the whole set."""
        surplus = (sets @ self.values).sign() @ self.constraints.value_dimensions
        # The most that one member holds, built up level by level. Only overrides and several columns give two levels.
        previous = 0
        for level in np.flatnonzero(np.bincount(self.counts.data)).tolist():
            surplus = surplus - (sets @ (self.counts >= level).astype(np.int32)).sign() * (level - previous)
            previous = level
        return (surplus > 0).astype(np.int32)

    def refusals(self, left: Ints, right: Ints) -> Ints:
        """For each pair of groups, the strongest `Refusal` that keeps them apart."""
        refusals = np.zeros(len(left), dtype=np.int8)
        if self.constraints:
            shared = self.values[left].multiply(self.values[right]) @ self.constraints.value_dimensions
            pairs, dimensions = (self.counts[left].minimum(self.counts[right]) - shared).nonzero()
            np.maximum.at(refusals, pairs, self.constraints.kind_of_dimension[dimensions].astype(np.int8))
        return refusals
