"""One run of the ledger: from tonight's clusters to the rows to append."""

import hashlib
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, utf8_bytes, whole
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.keys.locate import locate
from onefold.ledger import guards
from onefold.ledger.erasure import erase
from onefold.ledger.identify import identify
from onefold.ledger.memory import NONE, Memory, Redirects, latest_rows, recall
from onefold.ledger.rows import FORMAT_VERSION, SCHEMA, rows_of

ASSIGNMENT_COLUMNS = ["run_number", "source_name", "record_id", "entity_id"]


class Stored(NamedTuple):
    """The ledger so far. Assignments are nearly all of it, so they come with their own columns only."""

    assignments: pa.Table = SCHEMA.empty_table().select(ASSIGNMENT_COLUMNS)
    others: pa.Table = SCHEMA.empty_table()

    def of_kind(self, kind: str) -> pa.Table:
        return self.others.filter(pc.field("kind") == kind)


def update(
    stored: Stored, records: pa.Table, entity: Entity, erasures: pa.Table, build: str, accept_changes: bool = False
) -> pa.Table:
    """`records` has source_rank, record_id and cluster_key, in order of record key."""
    if (pc.max(stored.others["format_version"]).as_py() or 0) > FORMAT_VERSION:
        raise OnefoldError("The id ledger was written by a later onefold; upgrade this installation.")
    last_number = pc.max(stored.of_kind("run")["run_number"]).as_py() or 0
    run_number = last_number + 1
    last = stored.others.filter(pc.field("run_number") == last_number)
    before = {row["source_name"]: row["record_count"] for row in last.filter(pc.field("kind") == "source").to_pylist()}
    source_rank, cluster_key = records["source_rank"].to_numpy(), records["cluster_key"].to_numpy()
    now = dict(zip(entity.sources, np.bincount(source_rank, minlength=len(entity.sources)).tolist(), strict=True))
    guards.refuse_emptied_sources(entity, before, now)

    renamed = _renamed(stored.assignments, entity, before)
    assignments = pa.concat_tables([stored.assignments, renamed])
    record_key = locate(records, entity, assignments)
    memory = recall(assignments, stored.of_kind("redirect"), record_key, len(records))
    found = identify(memory, cluster_key, run_number)
    if last_number and not accept_changes:
        guards.refuse_unannounced_renaming(entity, before)
        entities_before = pc.max(last["entity_count"]).as_py()
        guards.refuse_mass_change(entity.max_change, entities_before, found.merge_count, found.split_count)

    source_name = pa.array(list(entity.sources)).take(source_rank)
    unnamed = np.flatnonzero((cluster_key == np.arange(len(records))) & (found.id_of_cluster == NONE))
    ids = pa.concat_arrays([memory.ids, _mint(records, unnamed, assignments)])
    found.id_of_cluster[unnamed] = len(memory.ids) + np.arange(len(unnamed))
    live, entity_id = found.redirects.live(), found.id_of_cluster[cluster_key]

    is_kept, erasure_rows = np.ones(len(records), dtype=bool), SCHEMA.empty_table()
    if len(erasures):
        present = pa.table([source_name, records["record_id"], ids.take(entity_id)], ASSIGNMENT_COLUMNS[1:])
        members = _ever_seen(present, memory, assignments.filter(record_key < 0), live)
        is_erased, erasure_rows = erase(members, erasures, stored.of_kind("erasure"), run_number)
        is_kept = ~is_erased[: len(records)]

    moved = np.flatnonzero(is_kept & (np.r_[live, NONE][memory.own_id] != entity_id))
    return pa.concat_tables(
        [
            rows_of("assignment", len(renamed), **{name: renamed[name] for name in ASSIGNMENT_COLUMNS}),
            rows_of(
                "assignment",
                len(moved),
                run_number=run_number,
                source_name=source_name.take(moved),
                record_id=records["record_id"].take(moved),
                entity_id=ids.take(entity_id[moved]),
            ),
            _redirect_rows(memory, found.redirects, run_number),
            erasure_rows,
            rows_of("source", len(now), run_number=run_number, source_name=list(now), record_count=list(now.values())),
            rows_of(
                "run",
                1,
                run_number=run_number,
                build=build,
                built_at=datetime.now(UTC).replace(tzinfo=None),
                new_entity_count=int(is_kept[unnamed].sum()),
                merge_count=found.merge_count,
                split_count=found.split_count,
                **_sizes(cluster_key, is_kept),
            ),
        ]
    )


def _mint(records: pa.Table, least_members: Ints, assignments: pa.Table) -> pa.Array:
    """New ids: a token of this run, then the record key of each entity's least member.

    The token hashes those members, so that another ledger's ids are never taken for these. It also hashes the number of
    earlier runs, but only those that assigned anything, so that building again changes no later id.
    """
    token = hashlib.sha256(str(pc.count_distinct(assignments["run_number"]).as_py()).encode())
    token.update(least_members.astype("<i8").tobytes())
    token.update(utf8_bytes(whole(records["record_id"].take(least_members)))[1].tobytes())
    return pc.binary_join_element_wise(token.hexdigest()[:12], pa.array(least_members).cast(pa.string()), "-")


def _renamed(assignments: pa.Table, entity: Entity, before: dict[str, int]) -> pa.Table:
    """The history of each source that has just been renamed, copied under its new name."""
    copies = [assignments[:0]]
    for name, source in entity.sources.items():
        if name not in before and source.formerly in before:
            rows = assignments.filter(pc.field("source_name") == source.formerly)
            # A source that takes its old name back has some of these already.
            held = assignments.filter(pc.field("source_name") == name).select(["record_id", "run_number"])
            rows = rows.join(held, held.column_names, join_type="left anti")
            copies.append(rows.set_column(1, "source_name", pa.repeat(name, len(rows))))
    return pa.concat_tables(copies)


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
