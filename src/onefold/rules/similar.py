"""The `similar` step of a rule: which records that share its key are also close enough."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Floats, Ints, encode, flatten, ranges, run_starts, sorted_distinct
from onefold.declaration.entity import Entity
from onefold.declaration.rule import Rule, Similar
from onefold.similarity.bounds import Bound, Damerau, JaroWinkler, Levenshtein
from onefold.similarity.join import Column, Join, shared_blocks
from onefold.similarity.phonetic import sound_or_spelling
from onefold.similarity.scan import BATCH, batches


class _Rows(NamedTuple):
    """One row for each member and each combination of its values, since a field may hold several."""

    members: Ints
    values: dict[str, pa.Array]

    def only(self, kept: Flags) -> _Rows:
        return _Rows(self.members[kept], {field: values.filter(kept) for field, values in self.values.items()})


def similar_links(
    members: pa.Table, keys: pa.Table, entity: Entity, rule: Rule, seekers: Ints | None = None
) -> tuple[pa.Table, Ints]:
    """The pairs of each block that pass `rule.similar`, and the records with more than `max_shared` such pairs.

    `members` has a `block_key` and a `record_key`. A record's pair with itself stands for its exact duplicates.
    With `seekers`, only these records look for partners, so only they can be found to have too many.
    """
    blocks, records = encode(members["block_key"])[0], members["record_key"].to_numpy()
    first_duplicate = keys["first_duplicate_key"].to_numpy()[records]
    order = np.argsort(blocks.astype(np.int64) * len(keys) + first_duplicate)
    blocks, records, first_duplicate = blocks[order], records[order], first_duplicate[order]

    rows = _rows({field: keys[field].take(records) for field in rule.similar}, len(records))
    partners = _Partners(first_duplicate, rule.max_shared)
    for queries, references in _orientations(rows, entity, rule):
        if seekers is not None:
            queries = queries.only(np.isin(records[queries.members], seekers))
        _search(blocks, queries, references, rule, partners)
    one, other = partners.pairs()
    if seekers is not None:
        one, other = np.r_[one, other], np.r_[other, one]
    left, right = np.divmod(sorted_distinct(records[one] * len(keys) + records[other]), max(len(keys), 1))
    pairs = pa.table({"left_key": left, "right_key": right}).filter(left <= right)
    return pairs, sorted_distinct(records[partners.too_many])


def _rows(columns: dict[str, pa.ChunkedArray], count: int) -> _Rows:
    members: Ints = np.arange(count)
    values: dict[str, pa.Array] = {}
    for field, column in columns.items():
        owners, texts = flatten(column)
        sizes = np.bincount(owners, minlength=count)
        rows = np.arange(len(members)).repeat(sizes[members])
        values = {name: earlier.take(rows) for name, earlier in values.items()}
        values[field] = texts.take(ranges((np.cumsum(sizes) - sizes)[members], sizes[members]))
        members = members[rows]
    return _Rows(members, values)


def _orientations(rows: _Rows, entity: Entity, rule: Rule) -> Iterator[tuple[_Rows, _Rows]]:
    """The rows against themselves, and again with given and family name swapped on either side."""
    yield rows, rows
    names = ([f for f in rule.similar if entity.fields[f].type == kind] for kind in ("given_name", "family_name"))
    for given, family in product(*names):
        swapped = _Rows(rows.members, rows.values | {given: rows.values[family], family: rows.values[given]})
        yield swapped, rows
        if rule.similar[given] != rule.similar[family]:
            yield rows, swapped


def _bounds(similar: Similar) -> Iterator[Bound]:
    if similar.levenshtein is not None:
        yield Levenshtein(similar.levenshtein)
    if similar.damerau is not None:
        yield Damerau(similar.damerau)
    if similar.jaro_winkler is not None:
        yield JaroWinkler(similar.jaro_winkler)


def _search(blocks: Ints, queries: _Rows, references: _Rows, rule: Rule, partners: _Partners) -> None:
    equal = [(pa.array(blocks[queries.members]), pa.array(blocks[references.members]))]
    for field, similar in rule.similar.items():
        if similar.soundex:
            equal.append((sound_or_spelling(queries.values[field]), sound_or_spelling(references.values[field])))
    query_blocks, reference_blocks = shared_blocks(equal)
    columns = [
        Column.of(bound, queries.values[field], references.values[field])
        for field, similar in rule.similar.items()
        for bound in _bounds(similar)
    ]
    join = Join(query_blocks, reference_blocks, columns)
    query_members = queries.members

    count = max(len(blocks), 1)
    entries, held = np.divmod(sorted_distinct(join.entry_of.astype(np.int64) * count + references.members), count)
    sizes = np.bincount(entries, minlength=join.entry_count)
    starts = np.cumsum(sizes) - sizes
    crowded = partners.are_too_many(entries, held, join.entry_count)

    def floors(rows: Ints) -> Floats:
        return np.where(partners.too_many[query_members[rows]], np.inf, -np.inf)

    for rows, found, _ in join.search(floors):
        partners.too_many[query_members[rows[crowded[found]]]] = True
        for batch in batches(np.where(crowded[found], 0, sizes[found])):
            open_ = ~partners.too_many[query_members[rows[batch]]]
            member, entry = query_members[rows[batch][open_]], found[batch][open_]
            partners.add(member.repeat(sizes[entry]), held[ranges(starts[entry], sizes[entry])])


class _Partners:
    """Each member's partners so far. A member with too many is dropped at once, which keeps the work linear.

    Members are numbered so that the exact duplicates in a block are adjacent.
    """

    def __init__(self, first_duplicate: Ints, limit: int) -> None:
        self.too_many: Flags = np.zeros(len(first_duplicate), dtype=bool)
        self._first_duplicate, self._limit, self._count = first_duplicate, limit, max(len(first_duplicate), 1)
        self._pairs: list[Ints] = [np.zeros(0, dtype=np.int64)]
        self._uncounted = 0

    def are_too_many(self, owners: Ints, members: Ints, owner_count: int) -> Flags:
        """Whether each owner has more members than the limit, given sorted pairs. Exact duplicates count once."""
        return (
            np.bincount(owners[run_starts(owners, self._first_duplicate[members])], minlength=owner_count) > self._limit
        )

    def add(self, members: Ints, partners: Ints) -> None:
        self._pairs.append(members.astype(np.int64) * self._count + partners)
        self._uncounted += len(members)
        if self._uncounted > max(BATCH, len(self._pairs[0])):
            self._recount()

    def pairs(self) -> tuple[Ints, Ints]:
        self._recount()
        one, other = np.divmod(self._pairs[0], self._count)
        kept = ~self.too_many[other]
        return one[kept], other[kept]

    def _recount(self) -> None:
        pairs = sorted_distinct(*self._pairs)
        one, other = np.divmod(pairs, self._count)
        self.too_many |= self.are_too_many(one, other, len(self.too_many))
        self._pairs, self._uncounted = [pairs[~self.too_many[one]]], 0
