"""Reading the erasure requests, and finding the records that they name."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from onefold.declaration.base import suggestion
from onefold.declaration.entity import Entity
from onefold.declaration.field import Field
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.keys.cleanse import are_placeholders, search_keys
from onefold.keys.columns import values_of
from onefold.ledger.requests import Name, Request
from onefold.pipeline.inputs import read_texts
from onefold.pipeline.partitions import partitions_for
from onefold.pipeline.rows import as_table, selected
from onefold.plan.columns import BY_RECORD, BY_VALUE
from onefold.plan.schema import Plan

NAME_COLUMNS = ["source_rank", "record_id"]


def read_requests(plan: Plan, erasures: Frame | None, keys: Frame, staged: Frame | None) -> list[Request]:
    if erasures is None or staged is None:
        return []
    requests = list(dict.fromkeys(_typed_requests(read_texts(erasures, BY_RECORD + BY_VALUE))))
    declared, values = {name.lower(): name for name in plan.entity.fields}, defaultdict(list)
    for request in requests:
        if request.field and request.value:
            if request.field.lower() not in declared:
                raise OnefoldError(
                    f"erasures: {request.field!r} is not a field. {suggestion(request.field, plan.fields)}"
                )
            values[request.field].append(request.value)
    holders = {
        (field, value): found
        for field, own in values.items()
        for value, found in zip(own, _holders(plan, declared[field.lower()], own, keys, staged), strict=True)
    }
    return [
        request._replace(holders=holders.get((request.field or "", request.value or ""), ())) for request in requests
    ]


def clusters_of(names: Iterable[Name], records: Frame, entity: Entity) -> dict[Name, int]:
    """The cluster key of each name that is a current record's."""
    wanted, sources = set(names), list(entity.sources)
    named = pa.table({"record_id": pa.array([name.record_id for name in wanted], pa.string())})
    sql = "select source_rank, record_id, cluster_key from records where record_id in (select record_id from named)"
    rows = records.engine.sql(sql, records=records, named=named).read().to_pylist()
    found = {Name(sources[row["source_rank"]], row["record_id"]): row["cluster_key"] for row in rows}
    return {name: cluster for name, cluster in found.items() if name in wanted}


def _typed_requests(table: pa.Table) -> Iterable[Request]:
    for row in table.to_pylist():
        for columns in (BY_RECORD, BY_VALUE):
            if len(blank := [column for column in columns if not row[column]]) == 1:
                (given,) = set(columns) - set(blank)
                raise OnefoldError(
                    f"erasures: a row has a {given} but no {blank[0]}, so it would erase nobody. "
                    "Fill in both, or neither."
                )
        if row["record_id"]:
            yield Request(Name(row["source_name"], row["record_id"]))
        if row["value"]:
            yield Request(None, row["field"], row["value"])


def _holders(plan: Plan, name: str, values: list[str], keys: Frame, staged: Frame) -> list[tuple[Name, ...]]:
    """For each value, the records that have it. The staged values are searched too, as not all of them have a key."""
    field, typed = plan.entity.fields[name], pa.array(values, pa.string())
    for value in typed.filter(are_placeholders(typed, field)).to_pylist():
        raise OnefoldError(f"erasures: {value!r} stands for no {name}, and would erase strangers. Remove that row.")
    wanted, partitions = search_keys(typed, field), partitions_for(keys.engine, keys.count())
    columns = [column for column in (*plan.fields[name].slots, f"_former_{name}") if column in staged.columns]
    searches: list[tuple[Frame, Field | None]] = [(selected(staged, NAME_COLUMNS + columns), field)]
    searches += [(selected(keys, [*NAME_COLUMNS, name]), None)] if field.match else []
    sources, found = list(plan.entity.sources), defaultdict(set)
    for frame, to_cleanse in searches:
        held = partitions.mapped(partial(_holding, wanted, to_cleanse), partitions.pieces(frame))
        for row in as_table(held).to_pylist():
            found[row["held"]].add(Name(sources[row["source_rank"]], row["record_id"]))
    return [tuple(sorted(found[key])) for key in wanted.to_pylist()]


def _holding(wanted: pa.Array, to_cleanse: Field | None, rows: pa.Table) -> pa.Table:
    found = []
    for column in rows.drop_columns(NAME_COLUMNS).columns:
        positions, values = values_of(column)
        held = search_keys(values, to_cleanse) if to_cleanse else values
        is_wanted = pc.is_in(held, wanted).to_numpy(zero_copy_only=False)
        found.append(rows.select(NAME_COLUMNS).take(positions[is_wanted]).append_column("held", held.filter(is_wanted)))
    return pa.concat_tables(found)
