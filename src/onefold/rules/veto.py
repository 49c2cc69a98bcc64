"""A rule's `unless_different`: the links that it refuses, and the claims that make it hold through a third record."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from onefold.arrays import Flags, Ints, encode, run_starts, whole
from onefold.clustering.constraints import Claims, Refusal
from onefold.clustering.tolerance import Tolerance
from onefold.declaration.entity import Entity
from onefold.graphs import incidence, row_products
from onefold.rules.differences import plainly_differ

# A group is judged by its commonest values, so that the work per link is bounded.
MOST_VALUES = 50
SEPARATOR = "\x00"


def vetoing_fields(entity: Entity) -> list[str]:
    """The keys that the vetoes of all rules read."""
    named = {name for rule in entity.rules for name in rule.unless_different}
    return sorted(named.union(*(pair for pair in entity.name_pairs if named & set(pair))))


class Veto:
    """For the links of one combination. Without fields it refuses nothing."""

    def __init__(self, keys: pa.Table, entity: Entity, fields: list[str], left: Ints, right: Ints) -> None:
        self.keys = keys
        self.fields = [_Values(keys, entity, name, left, right) for name in fields if len(left)]

    def refuses(self, left: Ints, right: Ints) -> Flags:
        """Whether the two records themselves differ."""
        refused = np.zeros(len(left), dtype=bool)
        for values in self.fields:
            one, other = values.of_record[left], values.of_record[right]
            rows = np.flatnonzero(~refused & (one >= 0) & (other >= 0) & (one != other))
            refused[rows] = values.differ(one[rows], other[rows])
        return refused

    def claims(self, labels: Ints) -> list[Claims]:
        """The values of the groups with these labels. Exact duplicates count through their representative."""
        claims = []
        for values in self.fields:
            stands_for_itself = self.keys["representative_key"].to_numpy() == np.arange(len(labels))
            records = np.flatnonzero(stands_for_itself & (values.of_record >= 0))
            if len(records):
                records = records[_commonest(labels[records], values.of_record[records])]
                dimension, tolerance = np.zeros(values.count, np.int64), Tolerance(values.differ, values.includes)
                claims.append(
                    Claims(Refusal.UNLESS_DIFFERENT, records, values.of_record[records], dimension, tolerance)
                )
        return claims


class _Values:
    """One field's values, where a value is all the keys that a record has in it."""

    def __init__(self, keys: pa.Table, entity: Entity, name: str, left: Ints, right: Ints) -> None:
        self.field, own = entity.fields[name], _joined(keys[name])
        is_swapped = np.zeros(len(keys), dtype=bool)
        # When linked records have given and family name swapped, either may be right, so each holds both names.
        for pair in (pair for pair in entity.name_pairs if name in pair):
            names = [_joined(keys[field]) for field in pair]
            given, family = encode(pa.concat_arrays(names))[0].reshape(2, -1)
            crossed = (given[left] == family[right]) & (family[left] == given[right])
            crossed &= (given[left] != family[left]) & (given[left] >= 0) & (family[left] >= 0)
            is_swapped[left[crossed]] = is_swapped[right[crossed]] = True
            both = pc.min_element_wise(*names), pc.max_element_wise(*names)
            # The empty first key tells such a value from a list of the same two names.
            own = pc.if_else(is_swapped, pc.binary_join_element_wise("", *both, SEPARATOR), own)
        self.of_record, self.texts = encode(own)
        self.count = len(self.texts)
        self.is_swapped = np.asarray(pc.starts_with(self.texts, SEPARATOR))
        split = pc.split_pattern(pc.utf8_ltrim(self.texts, SEPARATOR), SEPARATOR)
        codes, self.keys = encode(split.flatten())
        self.keys_of = incidence(pc.list_parent_indices(split).to_numpy(), codes, (self.count, len(self.keys)))

    def differ(self, one: Ints, other: Ints) -> Flags:
        """One key in common is enough to agree, but two swapped names need both."""
        rows, *pairs = row_products(self.keys_of[one], self.keys_of[other])
        agreements = np.bincount(rows[~plainly_differ(self.field, self.keys, *pairs)], minlength=len(one))
        return agreements < 1 + (self.is_swapped[one] & self.is_swapped[other])

    @cached_property
    def includes(self) -> sparse.csr_array:
        """Each value includes itself, and a list includes each of its keys."""
        rows, keys = self.keys_of.nonzero()
        alone = pc.index_in(self.keys, self.texts).fill_null(-1).to_numpy()[keys]
        listed, itself = (alone >= 0) & ~self.is_swapped[rows], np.arange(self.count)
        return incidence(np.r_[itself, rows[listed]], np.r_[itself, alone[listed]], (self.count, self.count))


def _joined(column: pa.ChunkedArray) -> pa.Array:
    keys = whole(column)
    if pa.types.is_list(keys.type) or pa.types.is_large_list(keys.type):
        keys = pc.binary_join(keys, SEPARATOR)
    keys = keys.cast(pa.string())
    return pc.if_else(pc.equal(keys, ""), None, keys)


def _commonest(groups: Ints, values: Ints) -> Ints:
    """The first row of each of a group's MOST_VALUES commonest values."""
    _, rows, counts = np.unique(groups.astype(np.int64) << 32 | values, return_index=True, return_counts=True)
    rows = rows[np.lexsort((rows, -counts, groups[rows]))]
    places = np.arange(len(rows))
    return rows[places - np.maximum.accumulate(places * run_starts(groups[rows])) < MOST_VALUES]
