"""The clusters of the last build, and their names: read from the engine for each question, or all at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints, ranges, sorted_distinct
from onefold.engines import Frame
from onefold.numbering import in_key_order
from onefold.pipeline.rows import selected
from onefold.pipeline.stamps import mixed_builds
from onefold.results.reader import Results, numbers

# An erased record keeps its keys and its cluster, but is not in the crosswalk.
NAMES = """
    select keys.record_key, keys.record_id, crosswalk.entity_id,
        keys.record_id = crosswalk.record_id and keys.source_name = crosswalk.source_name as is_current
    from keys inner join crosswalk on keys.record_key = crosswalk.record_key"""


class Published(NamedTuple):
    record_id: str
    entity_id: str


class _Rows:
    """The rows of a frame, by the number in one column."""

    def __init__(self, frame: Frame, column: str) -> None:
        self._frame, self._column = frame, column
        self._find: Callable[[Ints], pa.Table] = self._read

    def load(self) -> None:
        table = self._frame.read()
        table = table.take(np.argsort(table[self._column].to_numpy(), kind="stable")).combine_chunks()
        ordered = table[self._column].to_numpy()

        def find(wanted: Ints) -> pa.Table:
            starts, ends = (np.searchsorted(ordered, wanted, side) for side in ("left", "right"))
            return table.take(ranges(starts, ends - starts))

        self._find = find

    def __call__(self, wanted: Ints) -> pa.Table:
        return self._find(sorted_distinct(wanted))

    def _read(self, wanted: Ints) -> pa.Table:
        return self._frame.read(where=f"{self._column} in ({numbers(wanted)})" if len(wanted) else "false")


class Entities:
    def __init__(self, results: Results) -> None:
        clusters, keys, self._plan = results.step("clusters"), results.step("keys"), results.plan
        self._clusters = _Rows(selected(clusters, ["record_key", "cluster_key"]), "record_key")
        self._members = _Rows(selected(clusters, ["record_key", "cluster_key", "links"]), "cluster_key")
        self._names = _Rows(keys.engine.sql(NAMES, keys=keys, crosswalk=results.mart("crosswalk")), "record_key")

    def load(self) -> None:
        for rows in (self._clusters, self._members, self._names):
            rows.load()

    def around(self, records: Ints) -> pa.Table:
        """The rows of int_E__clusters for these records' whole clusters, in order."""
        return in_key_order(self._members(self._clusters(records)["cluster_key"].to_numpy()))

    def published(self, records: Ints) -> dict[int, Published]:
        """Erased records are left out."""
        rows = self._names(records)
        # The crosswalk has no stamp, and a build may have stopped before it.
        if not pc.all(rows["is_current"], min_count=0).as_py():
            raise mixed_builds(self._plan)
        return {row["record_key"]: Published(row["record_id"], row["entity_id"]) for row in rows.to_pylist()}
