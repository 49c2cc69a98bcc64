"""A new record among the whole clusters of its candidates, numbered from zero as if they were all the records."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, sorted_distinct, whole
from onefold.clustering.overrides import Decisions
from onefold.declaration.entity import Entity
from onefold.keys.duplicates import duplicate_columns
from onefold.keys.parents import IS_PARENT, PARENT_KEY
from onefold.pipeline.inputs import KEY_COLUMNS
from onefold.results.match.record import NewRecord
from onefold.results.match.stored import StoredKeys
from onefold.results.match.tables import stacked

NO_CLUSTER = -1


class Neighbourhood:
    """Its arrays are indexed by place. The new record comes last in its source."""

    def __init__(
        self,
        entity: Entity,
        stored: StoredKeys,
        clusters: pa.Table,
        record: NewRecord,
        duplicates: Ints,
        parent: int | None,
        decisions: Decisions,
    ) -> None:
        """`clusters` are rows of int_E__clusters, `duplicates` and `parent` are the record's, by record key."""
        self._clusters, members = clusters, clusters["record_key"].to_numpy()
        self._rows = _with_ancestors(stored, members, parent) if entity.parent else members
        self.new = int(np.searchsorted(self._rows, stored.end_of(record.source_rank)))
        self._new_key, count = len(stored.keys), len(self._rows) + 1
        self.record_keys: Ints = np.insert(self._rows, self.new, self._new_key)
        self.stored_clusters: Ints = np.full(count, NO_CLUSTER)
        self.stored_clusters[self.places(members)] = clusters["cluster_key"].to_numpy()

        rows, order = stored.take(self._rows), np.insert(np.arange(count - 1), self.new, count - 1)
        columns = {
            "record_key": np.arange(count),
            "source_rank": np.insert(stored.source_ranks[self._rows], self.new, record.source_rank),
        }
        for name in record.keys.column_names:
            if name in rows.column_names and name not in KEY_COLUMNS:
                columns[name] = stacked(rows[name], record.keys[name]).take(order)
        if entity.parent:
            columns |= self._family(rows, parent)

        pairs = (decisions.same, decisions.different)
        self.decisions = Decisions(*(self.places(own[:, self.holds(own).all(axis=0)]) for own in pairs))
        if len(duplicates) or (stored.first_duplicates[self._rows] != self._rows).any():
            named = np.hstack(pairs).ravel()
            columns |= duplicate_columns(pa.table(columns), entity, self.places(named[self.holds(named)]))
        else:
            columns |= dict.fromkeys(["first_duplicate_key", "representative_key"], np.arange(count))
            columns["represented_count"] = np.ones(count, dtype=np.int32)
        self.keys = pa.table(columns)

    def places(self, record_keys: Ints) -> Ints:
        """The key after the last stored one stands for the new record."""
        places = np.searchsorted(self._rows, record_keys)
        return np.where(record_keys == self._new_key, self.new, places + (places >= self.new))

    def holds(self, record_keys: Ints) -> Flags:
        return np.isin(record_keys, self._rows)

    @cached_property
    def stored_links(self) -> tuple[Ints, Ints, Ints, pa.Array]:
        """The left place, right place, priority and score of the last build's links here, accepted or refused."""
        lists = whole(self._clusters["links"])
        links = lists.flatten()
        left = self._clusters["record_key"].to_numpy()[pc.list_parent_indices(lists).to_numpy()]
        right, priority, score = (links.field(name).to_numpy() for name in ("right_key", "priority", "score"))
        here = self.holds(right)
        return self.places(left[here]), self.places(right[here]), priority[here], score[here]

    def _family(self, rows: pa.Table, parent: int | None) -> dict[str, pa.Array | Flags]:
        parents = np.insert(rows[PARENT_KEY].fill_null(-1).to_numpy(), self.new, -1 if parent is None else parent)
        is_parent = np.insert(rows[IS_PARENT].to_numpy(), self.new, False) | (self.record_keys == parents[self.new])
        return {PARENT_KEY: pa.array(self.places(parents), mask=parents < 0), IS_PARENT: is_parent}


def _with_ancestors(stored: StoredKeys, members: Ints, parent: int | None) -> Ints:
    """`parent` keeps records apart through ancestors that are in other clusters."""
    rows = latest = sorted_distinct(members, np.array([] if parent is None else [parent], dtype=np.int64))
    while len(latest):
        latest = np.setdiff1d(stored.take(latest, [PARENT_KEY])[0].drop_null().to_numpy(), rows)
        rows = sorted_distinct(rows, latest)
    return rows
