"""The survivorship stage. The records of an entity meet in one partition, which makes its golden record."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, starmap

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import run_starts, whole
from onefold.engines import Frame, plain
from onefold.golden.candidates import value_starts
from onefold.golden.hierarchy import tops
from onefold.golden.survivors import PARENT, survivors
from onefold.keys.parents import PARENT_KEY
from onefold.pipeline import stamps
from onefold.pipeline.corrections import read_corrections
from onefold.pipeline.partitions import Partitions, partitions_for
from onefold.pipeline.rows import Rows
from onefold.plan.schema import FieldPlan, Plan
from onefold.threads import in_threads

# Leaves room for the copies that are made of one column.
MOST_STRING_BYTES = 1 << 29
# Whole entities of about so many records are worked on at a time, which bounds the working copies.
PIECE_ROWS = 1 << 16
NEED_TEXT = {"longest", "shortest", "concatenate"}


def make_survivors(
    plan: Plan, records: Frame, keys: Frame, crosswalk: Frame, crosswalk_all: Frame, corrections: Frame | None
) -> Rows:
    partitions = partitions_for(keys.engine, crosswalk.count())
    corrected = read_corrections(plan, corrections, records, crosswalk, crosswalk_all)
    members = partitions.by(_loaded(partitions, _members(plan, records, keys, crosswalk), "entity_id asc"), "entity_id")
    # The keys are not joined to the members, which would hold another copy of one or the other.
    own_keys = _loaded(partitions, partitions.following(_key_columns(plan, keys), "record_key", members))
    rows = partitions.run(partial(_survivors, plan, corrected), members=members, keys=own_keys)
    del members, own_keys
    rows = _with_source_types(plan, rows, records)
    return _with_tops(keys.engine.sql("select * from t", t=rows)) if plan.entity.parent else rows


def _survivors(plan: Plan, corrections: dict[str, pa.Table], members: pa.Table, keys: pa.Table) -> pa.Table:
    members, keys, ids = _contiguous(plain(members)), _contiguous(keys), members["entity_id"]
    if pc.any(pc.less(ids[1:], ids[:-1])).as_py():
        members = members.sort_by("entity_id")
    places = whole(pc.index_in(members["record_key"], whole(keys["record_key"])))
    if places.null_count:
        raise stamps.mixed_builds(plan)

    def of_piece(rows: slice) -> pa.Table:
        piece, own = _refitted(members[rows]), places[rows]
        named = _refitted(keys.select(["record_id", "source_rank", "_ignored"]).take(own))
        if not piece["record_id"].equals(named["record_id"]):
            raise stamps.mixed_builds(plan)
        columns = {name: named[name] for name in ("source_rank", "_ignored")}
        columns["source_name"] = pc.take(list(plan.sources), named["source_rank"])
        # Keys are read only where a record's values differ from another's, so they are left where they lie.
        for name in (name for name in keys.column_names if name.startswith("_key_")):
            columns[name] = pa.DictionaryArray.from_arrays(own, whole(keys[name]), safe=False)
        return survivors(
            plan, corrections, pa.table(dict(zip(piece.column_names, piece.columns, strict=True)) | columns)
        )

    return pa.concat_tables(in_threads(of_piece, _pieces(members["entity_id"])), promote_options="permissive")


def _pieces(sorted_ids: pa.ChunkedArray) -> list[slice]:
    starts = np.flatnonzero(value_starts(sorted_ids))
    cuts = starts[run_starts(starts // PIECE_ROWS)][1:]
    return list(starmap(slice, pairwise([0, *cuts.tolist(), len(sorted_ids)])))


def _loaded(partitions: Partitions, frame: Frame, order: str = "") -> Rows:
    """In one chunk, which is quick to take from. The copy also frees the engine's buffers, which are twice as large."""
    rows = partitions.loaded(frame, _fitted, order)
    return _contiguous(rows) if isinstance(rows, pa.Table) else rows


def _contiguous(table: pa.Table) -> pa.Table:
    return pa.table(in_threads(whole, table.columns), schema=table.schema)


def _fitted(_: str, texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Golden values are never cut, so a huge column keeps its 64-bit offsets."""
    return texts.cast(pa.string()) if texts.nbytes < MOST_STRING_BYTES else texts


def _refitted(piece: pa.Table) -> pa.Table:
    for position, (name, column) in enumerate(zip(piece.column_names, piece.columns, strict=True)):
        if pa.types.is_large_string(column.type):
            piece = piece.set_column(position, name, _fitted(name, column))
    return piece


def _members(plan: Plan, records: Frame, keys: Frame, crosswalk: Frame) -> Frame:
    values = {name: sql for field in plan.fields.values() for name, sql in _value_columns(plan, field, records)}
    select = ", ".join(f"{sql} as {records.quote(name)}" for name, sql in values.items())
    columns, parents = [f"valued.{records.quote(name)}" for name in values], ""
    if plan.entity.parent:
        columns.append(f"parents.entity_id as {PARENT}")
        parents = f"""
            left join keys on crosswalk.record_key = keys.record_key
            left join crosswalk as parents on keys.{PARENT_KEY} = parents.record_key"""
    sql = f"""
        select crosswalk.entity_id, crosswalk.record_id, crosswalk.record_key, crosswalk.quality,
            crosswalk.group_size as _group_size, valued._recency, {", ".join(columns)}
        from (select source_name, record_id, _recency, {select} from records) as valued
        right join crosswalk on valued.source_name = crosswalk.source_name and valued.record_id = crosswalk.record_id
        {parents}"""
    return keys.engine.sql(sql, crosswalk=crosswalk, keys=keys, records=records)


def _key_columns(plan: Plan, keys: Frame) -> Frame:
    """`_key_<column>` for each staged column that has keys."""
    columns = ["record_key", "source_rank", "record_id", "_ignored"]
    for slot in (slot for field in plan.fields.values() for slot in field.slots):
        if key := next((name for name in (f"_key_{slot}", slot) if name in keys.columns), None):
            columns.append(f"{keys.quote(key)} as {keys.quote(f'_key_{slot}')}")
    return keys.engine.sql(f"select {', '.join(columns)} from keys", keys=keys)


def _value_columns(plan: Plan, field: FieldPlan, records: Frame) -> Iterator[tuple[str, str]]:
    """The names and SQL of what `golden.values` reads, beside the keys."""
    keep, quote = plan.entity.fields[field.name].keep, records.quote
    branches = " ".join(f"when {position} then {quote(slot)}" for position, slot in enumerate(field.slots))
    for position, slot in enumerate(field.slots):
        # A `case` gives all of a field's columns one type.
        yield slot, f"case {position} {branches} end" if len(field.slots) > 1 else quote(slot)
        if field.kind == "other" or (field.kind != "text" and NEED_TEXT & set(keep)):
            yield f"_text_{slot}", records.as_text(slot)
        if "most_recent" in keep:
            yield f"_changed_{slot}", quote(f"_changed_{slot}")


def _with_source_types(plan: Plan, rows: Rows, records: Frame) -> Rows:
    """Arrow has no type of its own for a UUID, an enum and the like."""
    frame, casts = records.engine.sql("select * from t", t=rows), {}
    for name, field in plan.entity.fields.items():
        planned, column = plan.fields[name], records.quote(name)
        if planned.kind != "text" and field.output != "standard" and not field.is_pooled:
            wanted = records.type_of(f"coalesce({', '.join(map(records.quote, planned.slots))}, null)").name
            if frame.type_of(column).name != wanted:
                casts[name] = f"cast({column} as {wanted}) as {column}"
    columns = ", ".join(casts.get(name, frame.quote(name)) for name in frame.columns)
    return records.engine.sql(f"select {columns} from t", t=frame) if casts else rows


def _with_tops(rows: Frame) -> Frame:
    """Only the entities that have a parent come to this process."""
    found = tops(rows.read(["entity_id", PARENT], where=f"{PARENT} is not null"))
    sql = """
        select t.*, coalesce(tops.top_entity_id, t.entity_id) as top_entity_id, tops._is_in_circle
        from t left join tops on t.entity_id = tops.entity_id"""
    return rows.engine.sql(sql, t=rows, tops=found)
