"""Arrays are indexed by record. In a partition, a record's index is its *place*: its rank among the keys there."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints

ENDS = ("left_key", "right_key")
"""The columns that make a row a pair of records."""


class Numbering:
    """Places are in the order of the record keys, so ties are broken alike however records are partitioned."""

    def __init__(self, records: pa.Table) -> None:
        """`records` are in order of `record_key`."""
        self.count = len(records)
        is_whole = not self.count or records["record_key"][-1].as_py() == self.count - 1
        self._keys: Ints | None = None if is_whole else records["record_key"].to_numpy()

    def places(self, keys: Ints) -> Ints:
        return keys if self._keys is None else np.searchsorted(self._keys, keys)

    def keys(self, places: Ints) -> Ints:
        return places if self._keys is None else self._keys[places]

    def holds(self, keys: Ints) -> Flags:
        return keys < self.count if self._keys is None else np.isin(keys, self._keys)

    def with_places(self, table: pa.Table, *columns: str) -> pa.Table:
        for name in columns if self._keys is not None else ():
            table = table.set_column(table.column_names.index(name), name, [self.places(table[name].to_numpy())])
        return table

    def with_keys(self, table: pa.Table, *columns: str) -> pa.Table:
        for name in columns if self._keys is not None else ():
            table = table.set_column(table.column_names.index(name), name, pa.array(self._keys).take(table[name]))
        return table


def in_key_order(table: pa.Table, column: str = "record_key") -> pa.Table:
    return _in_order(table, table[column].to_numpy())


def in_pair_order(table: pa.Table) -> pa.Table:
    return _in_order(table, table["left_key"].to_numpy() << 32 | table["right_key"].to_numpy())


def _in_order(table: pa.Table, keys: Ints) -> pa.Table:
    return table if (keys[:-1] < keys[1:]).all() else table.take(np.argsort(keys, kind="stable"))
