"""Which stored records hold a key: by a scan of the column, or through an index once that is built."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Hashes, Ints, encode, flatten, run_starts, sorted_distinct, text_hashes, whole


class Dictionary:
    """From 64-bit hashes to their positions."""

    def __init__(self, hashes: Hashes) -> None:
        self._order = np.argsort(hashes)
        self._sorted = hashes[self._order]

    def positions(self, hashes: Hashes) -> Ints:
        """-1 for a hash that is not here."""
        if not len(self._sorted):
            return np.full(len(hashes), -1)
        places = np.searchsorted(self._sorted, hashes).clip(max=len(self._sorted) - 1)
        return np.where(self._sorted[places] == hashes, self._order[places], -1)


class _Index(NamedTuple):
    dictionary: Dictionary
    bounds: Ints
    rows: Ints
    """The holders of each key, end to end."""
    counts: Ints
    """The last entry is for a key that nobody holds."""


class Holders:
    """Of one plain or list column of texts, which has a row for each stored record."""

    def __init__(self, column: pa.Array | pa.ChunkedArray, is_listed: Flags, is_counted: Flags) -> None:
        self._is_listed, self._is_counted = is_listed, is_counted
        # A plain column is scanned as it is, nulls and all.
        self._flat: tuple[Ints | None, pa.Array] = flatten(column) if pa.types.is_list(column.type) else (None, column)
        self._index: _Index | None = None
        # Several rules ask for the same key.
        self.rows = lru_cache(maxsize=32)(self._rows)

    def build_index(self) -> None:
        if self._index:
            return
        owners, held = self._flat
        places, keys = flatten(held)
        rows = places if owners is None else owners
        codes, distinct = encode(keys)
        counts = np.bincount(codes[self._is_counted[rows]], minlength=len(distinct) + 1).astype(np.int32)
        listed = self._is_listed[rows]
        packed = sorted_distinct(codes[listed].astype(np.int64) << 32 | rows[listed])
        bounds = np.searchsorted(packed >> 32, np.arange(len(distinct) + 1)).astype(np.int32)
        self._index = _Index(Dictionary(text_hashes(distinct)), bounds, packed.astype(np.int32), counts)

    def counts(self, keys: pa.Array) -> Ints:
        """For distinct keys, how many of the counted records hold each."""
        if self._index:
            return self._index.counts[self._index.dictionary.positions(text_hashes(keys))]
        rows, held = self._flat
        found = whole(pc.index_in(held, keys))
        places = pc.indices_nonzero(found.is_valid()).to_numpy()
        is_counted = self._is_counted[places if rows is None else rows[places]]
        return np.bincount(found.drop_null().to_numpy()[is_counted], minlength=len(keys))

    def total(self) -> int:
        """How many keys the counted records hold."""
        rows, held = self._flat
        return int(
            np.count_nonzero(self._is_counted & np.asarray(held.is_valid()) if rows is None else self._is_counted[rows])
        )

    def has_several(self) -> bool:
        rows, _ = self._flat
        return rows is not None and not run_starts(rows).all()

    def _rows(self, key: str) -> Ints:
        """The listed records that hold the key, in order."""
        if self._index:
            (code,) = self._index.dictionary.positions(text_hashes(pa.array([key])))
            return self._index.rows[slice(*self._index.bounds[code : code + 2]) if code >= 0 else slice(0)]
        rows, held = self._flat
        places = pc.indices_nonzero(whole(pc.equal(held, key))).to_numpy().astype(np.int64)
        found = places if rows is None else sorted_distinct(rows[places])
        return found[self._is_listed[found]]


def holding_all(holders: Sequence[Holders], keys: Sequence[str]) -> Ints:
    """The records that hold each key in its own column."""
    return reduce(_also_in, sorted((own.rows(key) for own, key in zip(holders, keys, strict=True)), key=len))


def arrangements(keys: Sequence[str], groups: Sequence[Any]) -> Iterator[tuple[str, ...]]:
    """The keys as they are, then in each other order that only exchanges those of one group."""
    orders = (order for order in permutations(range(len(keys))) if [groups[at] for at in order] == list(groups))
    return iter(dict.fromkeys(tuple(keys[at] for at in order) for order in orders))


def _also_in(few: Ints, many: Ints) -> Ints:
    return few[many[np.searchsorted(many, few).clip(max=len(many) - 1)] == few]
