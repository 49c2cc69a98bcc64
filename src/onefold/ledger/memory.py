"""What the ledger remembers, as arrays. An id is a position in `Memory.ids`."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints, encode

NONE = -1


class Redirects(NamedTuple):
    """One entry per id."""

    merged_into: Ints
    """NONE for a live id."""
    merged_in_run: Ints

    def live(self) -> Ints:
        """The end of each id's chain of merges."""
        live = np.where(self.merged_into == NONE, np.arange(len(self.merged_into)), self.merged_into)
        while not np.array_equal(further := live[live], live):
            live = further
        return live


class Memory(NamedTuple):
    ids: pa.Array
    issued_in_run: Ints
    redirects: Redirects
    own_id: Ints
    """For each current record, the id last assigned to it, which a merge does not change; NONE for a new record."""
    assigned_in_run: Ints


def recall(assignments: pa.Table, redirects: pa.Table, record_key: Ints, record_count: int) -> Memory:
    """`record_key` says which current record each assignment names, or -1."""
    codes, ids = encode(assignments["entity_id"])
    runs = assignments["run_number"].to_numpy().astype(np.int64)
    issued_in_run = np.full(len(ids), np.iinfo(np.int64).max)
    np.minimum.at(issued_in_run, codes, runs)

    latest = np.full(record_count, NONE)
    present = record_key >= 0
    np.maximum.at(latest, record_key[present], (runs << 32 | codes)[present])
    own_id = np.where(latest == NONE, NONE, latest & 0xFFFFFFFF)

    merged_into, merged_in_run = np.full(len(ids), NONE), np.zeros(len(ids), dtype=np.int64)
    if len(redirects):
        last = _latest_rows(redirects, ["entity_id"])
        both = pa.chunked_array([*last["entity_id"].chunks, *last["merged_into"].chunks])
        # Hash only the few ids that redirects name, which is quicker than hashing all ids.
        named, distinct = encode(both)
        found, places = pc.index_in(ids, distinct).fill_null(NONE).to_numpy(), np.full(len(distinct) + 1, NONE)
        places[found[found != NONE]] = np.flatnonzero(found != NONE)
        retired, target = places[named].reshape(2, -1)
        merged_into[retired], merged_in_run[retired] = target, last["merged_in_run"].fill_null(0).to_numpy()
    return Memory(ids, issued_in_run, Redirects(merged_into, merged_in_run), own_id, latest >> 32)


def _latest_rows(rows: pa.Table, names: list[str]) -> pa.Table:
    """The row of the highest run for each value of the named columns."""
    rows = rows.sort_by("run_number")
    numbered = rows.select(names).append_column("row", pa.array(np.arange(len(rows))))
    return rows.take(np.sort(numbered.group_by(names).aggregate([("row", "max")])["row_max"].to_numpy()))
