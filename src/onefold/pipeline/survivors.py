"""The survivorship stage. The records of an entity meet in one partition, which makes its golden record."""

from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from onefold.engines import Frame, plain
from onefold.golden.hierarchy import tops
from onefold.golden.survivors import PARENT, survivors
from onefold.pipeline.corrections import read_corrections
from onefold.pipeline.partitions import partitions_for
from onefold.pipeline.rows import Rows
from onefold.plan.schema import FieldPlan, Plan

# Leaves room for the copies that are made of one column.
MOST_STRING_BYTES = 1 << 29
NEED_TEXT = {"longest", "shortest", "concatenate"}


def make_survivors(
    plan: Plan, records: Frame, keys: Frame, crosswalk: Frame, crosswalk_all: Frame, corrections: Frame | None
) -> Rows:
    partitions = partitions_for(keys.engine, crosswalk.count())
    corrected = read_corrections(plan, corrections, records, crosswalk, crosswalk_all)
    members = partitions.by(partitions.loaded(_members(plan, records, keys, crosswalk), _fitted), "entity_id")
    rows = partitions.run(partial(_survivors, plan, corrected), members=members)
    rows = _with_source_types(plan, rows, records)
    return _with_tops(keys.engine.sql("select * from t", t=rows)) if plan.entity.parent else rows


def _survivors(plan: Plan, corrections: dict[str, pa.Table], members: pa.Table) -> pa.Table:
    return survivors(plan, corrections, plain(members))


def _fitted(_: str, texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Golden values are never cut, so a huge column keeps its 64-bit offsets."""
    return texts.cast(pa.string()) if texts.nbytes < MOST_STRING_BYTES else texts


def _members(plan: Plan, records: Frame, keys: Frame, crosswalk: Frame) -> Frame:
    quote, fields = records.quote, plan.fields.values()
    values = {"_recency": "_recency"} | {
        name: sql for own in fields for name, sql in _value_columns(plan, own, records)
    }
    select = ", ".join(f"{sql} as {quote(name)}" for name, sql in values.items())
    columns = [f"valued.{quote(name)}" for name in values]
    for slot in (slot for field in fields for slot in field.slots):
        if key := next((name for name in (f"_key_{slot}", slot) if name in keys.columns), None):
            columns.append(f"keys.{quote(key)} as {quote(f'_key_{slot}')}")
    parents = ""
    if plan.entity.parent:
        columns.append(f"parents.entity_id as {PARENT}")
        parents = """
            left join crosswalk as parents
                on keys.source_name = parents.source_name and keys._parent_id = parents.record_id"""
    sql = f"""
        select crosswalk.entity_id, crosswalk.source_name, crosswalk.record_id, crosswalk.record_key, crosswalk.quality,
            crosswalk.group_size as _group_size, keys.source_rank, keys._ignored, {", ".join(columns)}
        from crosswalk
        inner join keys on crosswalk.source_name = keys.source_name and crosswalk.record_id = keys.record_id
        left join (select source_name, record_id, {select} from records) as valued
            on crosswalk.source_name = valued.source_name and crosswalk.record_id = valued.record_id
        {parents}"""
    return keys.engine.sql(sql, crosswalk=crosswalk, keys=keys, records=records)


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
