"""From this run's clusters to the rows to append, for one partition of an entity's records."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, scramble, text_hashes, whole
from onefold.keys.locate import locate
from onefold.ledger.erasure import erase
from onefold.ledger.identify import identify
from onefold.ledger.memory import NONE, Memory, Redirects, latest_rows, recall
from onefold.ledger.rows import SCHEMA, rows_of
from onefold.ledger.run import Run
from onefold.numbering import Numbering, in_key_order


def changes(run: Run, records: pa.Table, assignments: pa.Table, redirects: pa.Table) -> pa.Table:
    """Ledger rows, and one of the kind `tally` with this partition's counts.

    `records` has record_key, source_rank, record_id and cluster_key. The other two hold the whole history of these
    records and of their ids. An assignment to a new entity has no id yet, but the `least_key` that the id will end in.
    """
    records, entity = in_key_order(records), run.entity
    numbering = Numbering(records)
    cluster_key = numbering.places(records["cluster_key"].to_numpy())
    record_key = locate(records, entity, assignments)
    memory = recall(assignments, redirects, record_key, len(records))
    found = identify(memory, cluster_key, run.number)
    live, entity_id = found.redirects.live(), found.id_of_cluster[cluster_key]
    names = pa.DictionaryArray.from_arrays(whole(records["source_rank"]), list(entity.sources))

    def ids_of(rows: Ints) -> pa.Array:
        return memory.ids.take(pa.array(entity_id[rows], mask=entity_id[rows] == NONE))

    is_kept, erasure_rows = np.ones(len(records), dtype=bool), SCHEMA.empty_table()
    if len(run.requests):
        ids = pc.coalesce(ids_of(np.arange(len(records))), records["cluster_key"].cast(pa.string()))
        present = pa.table(
            {"source_name": names.cast(pa.string()), "record_id": records["record_id"], "entity_id": ids}
        )
        members = _ever_seen(present, memory, assignments.filter(record_key < 0), live)
        is_erased, erasure_rows = erase(members, run.requests, run.erased, run.number)
        is_kept = ~is_erased[: len(records)]

    moved = np.flatnonzero(is_kept & ((entity_id == NONE) | (np.r_[live, NONE][memory.own_id] != entity_id)))
    columns = {
        "source_name": names.take(moved),
        "record_id": records["record_id"].take(moved),
        "entity_id": ids_of(moved),
    }
    assigned = rows_of("assignment", len(moved), run_number=run.number, **columns)
    new = np.flatnonzero((cluster_key == np.arange(len(records))) & (entity_id == NONE))
    hashes = scramble(text_hashes(whole(records["record_id"].take(new))) + scramble(numbering.keys(new)))
    counts = {"merge_count": found.merge_count, "split_count": found.split_count, **_sizes(cluster_key, is_kept)}
    tally = rows_of("tally", 1, new_entity_count=int(is_kept[new].sum()), **counts)
    return pa.concat_tables(
        [
            assigned.append_column("least_key", records["cluster_key"].take(moved)),
            _redirect_rows(memory, found.redirects, run.number),
            erasure_rows,
            tally.append_column("members_hash", [hashes.sum(keepdims=True).view(np.int64)]),
        ],
        promote_options="default",
    )


def _ever_seen(present: pa.Table, memory: Memory, absent: pa.Table, live: Ints) -> pa.Table:
    absent = latest_rows(absent.drop_null(), ["source_name", "record_id"]).drop_columns("run_number")
    live_ids = memory.ids.take(live[pc.index_in(absent["entity_id"], memory.ids).to_numpy()])
    members = pa.concat_tables([present, absent.set_column(2, "entity_id", live_ids)])
    return members.append_column("is_stored", pa.array(np.r_[memory.own_id != NONE, np.ones(len(absent), dtype=bool)]))


def _redirect_rows(memory: Memory, new: Redirects, run_number: int) -> pa.Table:
    old, live = memory.redirects, new.live()
    changed = np.flatnonzero((new.merged_into != old.merged_into) | (live != old.live()))
    stands_alone = new.merged_into[changed] == NONE
    return rows_of(
        "redirect",
        len(changed),
        run_number=run_number,
        entity_id=memory.ids.take(changed),
        merged_into=memory.ids.take(pa.array(new.merged_into[changed], mask=stands_alone)),
        merged_in_run=pa.array(new.merged_in_run[changed], mask=stands_alone),
        live_entity_id=memory.ids.take(live[changed]),
    )


def _sizes(cluster_key: Ints, is_kept: Flags) -> dict[str, int]:
    sizes = np.bincount(cluster_key[is_kept])
    return {
        "record_count": int(sizes.sum()),
        "entity_count": int(np.count_nonzero(sizes)),
        "largest_entity": int(sizes.max(initial=0)),
    }
