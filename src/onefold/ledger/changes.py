"""From this run's clusters to the rows to append, for one partition of an entity's records."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, scramble, text_hashes, whole
from onefold.keys.columns import spread
from onefold.keys.locate import locate
from onefold.ledger.erasure import erase
from onefold.ledger.identify import identify
from onefold.ledger.memory import NONE, Memory, Redirects, recall
from onefold.ledger.presence import ARRIVED, DEPARTED, REPLACED, LastSeen, last_rows, last_seen, plain_ids
from onefold.ledger.requests import Erasures
from onefold.ledger.rows import SCHEMA, rows_of
from onefold.ledger.run import Run
from onefold.numbering import Numbering, in_key_order


def changes(run: Run, erasures: Erasures | None, records: pa.Table, history: pa.Table, redirects: pa.Table) -> pa.Table:
    """Ledger rows, and one of the kind `tally` with this partition's counts.

    `records` has record_key, source_rank, record_id, fingerprint and cluster_key. The other two hold all that is stored
    about these records and their ids. An assignment to a new entity has no id yet, but the `least_key` that the id will
    end in. The rows about records also have what the guards read: `change`, `plain_id` and `former_fingerprint`.
    """
    records, entity = in_key_order(records), run.entity
    numbering = Numbering(records)
    cluster_key = numbering.places(records["cluster_key"].to_numpy())
    record_key, is_assignment = locate(records, entity, history), history["is_assignment"].to_numpy()
    assignments = history.select(["run_number", "entity_id"]).filter(is_assignment)
    memory = recall(assignments, redirects, record_key[is_assignment], len(records))
    found = identify(memory, cluster_key, run.number)
    live, entity_id = found.redirects.live(), found.id_of_cluster[cluster_key]
    names = pa.DictionaryArray.from_arrays(whole(records["source_rank"]), list(entity.sources))
    ids = memory.ids.take(pa.array(entity_id, mask=entity_id == NONE))
    current = records.append_column("source_name", names).append_column("entity_id", ids)
    absent = last_rows(history.filter((record_key < 0) & history["record_id"].is_valid().to_numpy()))

    is_erased, erasure_rows = np.zeros(len(records) + len(absent), dtype=bool), SCHEMA.empty_table()
    if erasures:
        is_erased, erasure_rows = erase(_ever_seen(current, absent, memory, live), erasures, run.number)
    is_kept = ~is_erased[: len(records)]
    departed = absent.filter(~is_erased[len(records) :] & ~absent["is_departure"].to_numpy())
    is_assigned = is_kept & ((entity_id == NONE) | (np.r_[live, NONE][memory.own_id] != entity_id))

    new = np.flatnonzero((cluster_key == np.arange(len(records))) & (entity_id == NONE))
    hashes = scramble(text_hashes(whole(records["record_id"].take(new))) + scramble(numbering.keys(new)))
    counts = {"merge_count": found.merge_count, "split_count": found.split_count, **_sizes(cluster_key, is_kept)}
    tally = rows_of("tally", 1, new_entity_count=int(is_kept[new].sum()), **counts)
    return pa.concat_tables(
        [
            *_current_rows(run, current, last_seen(history, record_key, len(records)), is_kept, is_assigned, memory),
            _departure_rows(departed, run.number),
            _redirect_rows(memory, found.redirects, run.number),
            erasure_rows,
            tally.append_column("members_hash", [hashes.sum(keepdims=True).view(np.int64)]),
        ],
        promote_options="default",
    )


def _ever_seen(current: pa.Table, absent: pa.Table, memory: Memory, live: Ints) -> pa.Table:
    """The members that `erase` takes. A new entity goes by its cluster key."""
    present = {
        "source_name": current["source_name"].cast(pa.string()),
        "record_id": current["record_id"],
        "entity_id": pc.coalesce(current["entity_id"], current["cluster_key"].cast(pa.string())),
        "is_stored": memory.own_id != NONE,
        "cluster_key": current["cluster_key"],
    }
    former = absent.select(["source_name", "record_id"]).append_column("is_stored", pa.repeat(True, len(absent)))
    live_ids = memory.ids.take(live[pc.index_in(absent["entity_id"], memory.ids).to_numpy()])
    return pa.concat_tables([pa.table(present), former.append_column("entity_id", live_ids)], promote_options="default")


def _current_rows(
    run: Run, current: pa.Table, seen: LastSeen, is_kept: Flags, is_assigned: Flags, memory: Memory
) -> Iterator[pa.Table]:
    """Assignments, and revisions for the other records that have returned or changed."""
    fingerprint = current["fingerprint"].to_numpy()
    is_revised = is_kept & ~is_assigned & (fingerprint != seen.fingerprint)
    columns = current.select(["source_name", "record_id", "entity_id", "fingerprint"])
    is_replaced = seen.are_replaced(fingerprint)
    for kind, is_chosen in (("assignment", is_assigned), ("revision", is_revised)):
        own = dict(zip(columns.column_names, columns.filter(is_chosen).columns, strict=True))
        if kind == "revision":
            own["entity_id"] = memory.ids.take(memory.own_id[is_chosen])
        rows = rows_of(kind, int(is_chosen.sum()), run_number=run.number, **own)
        rows = rows.append_column("least_key", current["cluster_key"].filter(is_chosen))
        # The first run has nothing to guard.
        if run.before:
            is_arrival = ~seen.was_present[is_chosen]
            change = np.select([is_arrival, is_replaced[is_chosen]], [0, 1], 2)
            plain = plain_ids(whole(own["record_id"].filter(is_arrival)))
            rows = (
                rows.append_column("change", pa.array([ARRIVED, REPLACED, None]).take(change))
                .append_column("plain_id", spread(plain, np.flatnonzero(is_arrival), len(rows)))
                .append_column("former_fingerprint", [seen.fingerprint[is_chosen]])
            )
        yield rows


def _departure_rows(departed: pa.Table, run_number: int) -> pa.Table:
    columns = {name: departed[name] for name in ("source_name", "record_id", "entity_id")}
    rows = rows_of("departure", len(departed), run_number=run_number, **columns)
    rows = rows.append_column("change", pa.repeat(DEPARTED, len(rows)))
    return rows.append_column("plain_id", plain_ids(whole(departed["record_id"])))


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
