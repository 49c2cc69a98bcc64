"""The match keys of the last build, in memory. A record's row is its record key."""

import json
from collections.abc import Callable, Hashable
from functools import cached_property

import numpy as np
import pyarrow as pa

from onefold.arrays import Flags, Ints
from onefold.errors import OnefoldError
from onefold.keys.conventions import STORED_CONVENTIONS, Conventions
from onefold.numbering import in_key_order
from onefold.pipeline.inputs import KEY_COLUMNS, match_columns
from onefold.results.match.holders import Holders
from onefold.results.reader import Results

# About 8 GB once prepared. An engine that builds in one process has held more than that.
MOST_RECORDS = 20_000_000


class StoredKeys:
    def __init__(self, keys: pa.Table, finds_duplicates: bool = False) -> None:
        """Exact duplicates are found through their representatives, unless it `finds_duplicates`."""
        self.keys, self._finds_duplicates = keys, finds_duplicates
        self.source_ranks: Ints = keys["source_rank"].to_numpy()
        self.first_duplicates: Ints = keys["first_duplicate_key"].to_numpy()
        self._holders: dict[Hashable, Holders] = {}

    @cached_property
    def is_representative(self) -> Flags:
        return self.keys["represented_count"].to_numpy() > 0

    @cached_property
    def is_counted(self) -> Flags:
        return self.first_duplicates == np.arange(len(self.keys))

    def holders(self, name: Hashable, column: Callable[[pa.Table], pa.Array] | None = None) -> Holders:
        """Of the named column, or of one that is made from the keys the first time."""
        if name not in self._holders:
            is_listed = self.is_representative | self._finds_duplicates
            made = column(self.keys) if column else self.keys[name]
            self._holders[name] = Holders(made, is_listed, self.is_counted)
        return self._holders[name]

    def take(self, rows: Ints, columns: list[str] | None = None) -> pa.Table:
        """For rows in order. Arrow's own `take` would first copy all chunks into one."""
        keys = self.keys if columns is None else self.keys.select(columns)
        pieces, start = [], 0
        for batch in keys.to_batches():
            if len(own := rows[slice(*np.searchsorted(rows, [start, start + len(batch)]))]):
                pieces.append(batch.take(own - start))
            start += len(batch)
        return pa.Table.from_batches(pieces, keys.schema)

    def end_of(self, source_rank: int) -> int:
        """The key that a new record of this source would take, if its id were the source's last."""
        return int(np.searchsorted(self.source_ranks, self.source_ranks.dtype.type(source_rank), side="right"))


def read_keys(results: Results) -> pa.Table:
    frame, entity = results.step("keys"), results.entity
    if (count := frame.count()) > max(MOST_RECORDS, frame.engine.partition_records):
        raise OnefoldError(
            f"`onefold match` holds all match keys in memory, and takes at most {MOST_RECORDS:,} records; "
            f"{results.name} has {count:,}. Add the record to its source, and build."
        )
    columns = KEY_COLUMNS + match_columns(frame, results.plan) + (["record_id"] if entity.parent else [])
    return in_key_order(frame.read(columns))


def read_conventions(results: Results) -> Conventions:
    frame = results.step("keys")
    if STORED_CONVENTIONS not in frame.columns:
        raise OnefoldError("The last build was made by an earlier onefold, and lacks what `match` needs; build again.")
    found = frame.read([STORED_CONVENTIONS], "record_key = 0")[0].to_pylist()
    return json.loads(found[0]) if found else {}
