"""Reading the corrections: golden values that people have set."""

import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import run_starts, whole
from onefold.declaration.base import suggestion
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.fields.registry import type_of
from onefold.fields.strings import flags
from onefold.golden.survivors import PARENT
from onefold.keys.cleanse import clean_values
from onefold.pipeline.inputs import read_texts
from onefold.plan.columns import SIDE_TABLES
from onefold.plan.schema import Plan

# Where two corrections disagree, the one that comes first holds.
RESOLVED = f"""
    select named.entity_id, typed.*, parents.entity_id as {PARENT}
    from typed
    inner join crosswalk_all as named on typed.source_name = named.source_name and typed.record_id = named.record_id
    left join crosswalk as parents on typed.source_name = parents.source_name and typed.value = parents.record_id"""
ORDER = [(name, "ascending") for name in ("entity_id", "source_rank", "record_id", "value")]


def read_corrections(
    plan: Plan, corrections: Frame | None, records: Frame, crosswalk: Frame, crosswalk_all: Frame
) -> dict[str, pa.Table]:
    """For each corrected field, a row for each entity. A record names its entity even after it is deleted."""
    typed = _checked(read_texts(corrections, SIDE_TABLES["corrections"]), plan.entity)
    if not len(typed):
        return {}
    resolved = records.engine.sql(RESOLVED, typed=typed, crosswalk=crosswalk, crosswalk_all=crosswalk_all).read()
    found = {}
    for name in sorted(resolved["field"].unique().to_pylist()):
        rows = resolved.filter(pc.field("field") == name).sort_by(ORDER)
        rows = rows.filter(run_starts(rows["entity_id"].to_numpy()))
        found[name] = rows.set_column(rows.column_names.index("value"), "value", _values(plan, name, rows, records))
    return found


def _checked(rows: pa.Table, entity: Entity) -> pa.Table:
    """With fields and sources under their declared names, and null for a blank value."""
    rows = rows.filter(pc.not_equal(rows["field"], ""))
    fields = {name.casefold(): name for name in entity.fields}
    sources = {name: name for name in entity.sources} | entity.renamed_sources
    for name in rows["field"].unique().to_pylist():
        if name.casefold() not in fields:
            raise OnefoldError(
                f"The corrections name {name!r}, which is not a field. {suggestion(name, entity.fields)}"
            )
    for name in rows["source_name"].unique().to_pylist():
        if name not in sources:
            raise OnefoldError(f"The corrections name {name!r}, which is not a source. {suggestion(name, sources)}")
    source_names = pa.array([sources[name] for name in rows["source_name"].to_pylist()], pa.string())
    return pa.table(
        {
            "source_name": source_names,
            "source_rank": pc.index_in(source_names, pa.array(list(entity.sources))),
            "record_id": rows["record_id"],
            "field": pa.array([fields[name.casefold()] for name in rows["field"].to_pylist()], pa.string()),
            "value": pc.if_else(pc.equal(rows["value"], ""), None, rows["value"]),
        }
    )


def _values(plan: Plan, name: str, rows: pa.Table, records: Frame) -> pa.Array:
    """In the type of the golden column."""
    field, planned = plan.entity.fields[name], plan.fields[name]
    values = texts = whole(rows["value"])
    wanted = "text"
    if field.output == "standard" and (standard := type_of(field).standard):
        values, wanted = standard.form(texts, clean_values(texts, field)), f"a value of type {field.type}"
        if field.keep != ["concatenate"]:
            values = values.cast(standard.type)
    elif planned.kind != "text" and field.keep != ["concatenate"]:
        wanted = records.type_of(records.quote(name)).name
        numbered = pa.table({"place": range(len(texts)), "value": texts})
        cast = records.engine.sql(f"select place, try_cast(value as {wanted}) as value from t", t=numbered)
        values = whole(cast.read().sort_by("place")["value"])
    for row in rows.filter(flags(values.is_null()) & flags(texts.is_valid()))[:1].to_pylist():
        raise OnefoldError(
            f"The correction of {name} for {row['source_name']}:{row['record_id']} is {row['value']!r}, which cannot "
            f"be read as {wanted}. Mend it, or leave the value empty to blank the field."
        )
    if field.keep == ["all"]:
        return pa.ListArray.from_arrays(pa.array(range(len(values) + 1), pa.int32()), values, mask=values.is_null())
    return values
