"""The keys stage: staged records are checked by id, cleansed, numbered, and grouped with their exact duplicates."""

from functools import partial

import pyarrow as pa

from onefold.engines import MAX_RECORDS, Frame
from onefold.errors import OnefoldError
from onefold.keys import parents
from onefold.keys.assemble import KeyMaker, in_record_order
from onefold.keys.conventions import Conventions, decide, survey
from onefold.keys.order import IdForm, id_form, sort_keys
from onefold.keys.oversized import within_limit
from onefold.pipeline.inputs import read_overrides, read_side_table
from onefold.pipeline.partitions import Partitions, partitions_for
from onefold.pipeline.rows import Rows, filled, selected, without_columns
from onefold.plan.schema import Plan

SORT_COLUMNS = ["_id_number", "_id_digits"]
ORDER = ", ".join(f"{name} asc" for name in ["source_rank", *SORT_COLUMNS, "record_id"])
FORMS = pa.schema({"rank": pa.int32(), "are_integers": pa.bool_(), "fit_bigint": pa.bool_(), "width": pa.int32()})
# Every source has a row, since a piece reports on the sources that it lacks too.
MERGED_FORMS = "select min(are_integers), min(fit_bigint), max(width) from frame group by rank order by rank asc"


def make_keys(plan: Plan, records: Frame, blocklist: Frame | None, overrides: Frame | None, row_count: int) -> Rows:
    """`row_count` is at least the number of records. The sources' rows will do, and are quicker to count."""
    if row_count > MAX_RECORDS and (exact := records.count()) > MAX_RECORDS:
        raise OnefoldError(
            f"An entity takes at most {MAX_RECORDS:,} records, and this one has {exact:,}. "
            "Declare several entities, such as one for each country, and divide the sources with `where`."
        )
    side_tables = read_side_table(blocklist, "blocklist"), read_overrides(overrides, plan.entity)
    partitions = partitions_for(records.engine, row_count)
    maker = KeyMaker(plan.entity, *side_tables)
    return keys_of_records(partitions.loaded(_staged_columns(plan, records), partial(_fitted, plan)), maker, partitions)


def keys_of_records(records: Rows, maker: KeyMaker, partitions: Partitions) -> Rows:
    entity = maker.entity
    # Each step rebinds `records`, so that an earlier copy is freed before the next is made.
    records = partitions.by(records, "source_rank", "record_id")
    records = partitions.run(partial(in_record_order, entity), records=records)
    # A single partition is now in order. Several need sort keys, by which the engine merges them.
    forms = [] if partitions.is_single else _id_forms(records, len(entity.sources))
    records = partitions.pieces(records)
    conventions = decide(partitions.surveyed(partial(survey, entity=entity), records), entity)
    keys = partitions.mapped(partial(_cleanse, maker, conventions, forms), records)
    keys = partitions.numbered(keys, ORDER, "record_key")
    keys = without_columns(keys, *SORT_COLUMNS)
    if entity.parent:
        keys = _with_parents(keys, partitions)
    return partitions.run(partial(maker.with_duplicates, conventions), keys=partitions.by(keys, *entity.matched))


def _with_parents(keys: Rows, partitions: Partitions) -> Rows:
    children = filled(keys, parents.WRITTEN, parents.PLAIN_PARENT_ID, "source_rank", "record_key")
    records = filled(keys, "record_id", parents.PLAIN_ID, "source_rank", "record_key")
    links = partitions.run(
        parents.parent_links,
        children=partitions.by(children, "source_rank", parents.PLAIN_PARENT_ID),
        records=partitions.by(records, "source_rank", parents.PLAIN_ID),
    )
    return partitions.run(
        parents.with_parents,
        keys=partitions.by(keys, "record_key"),
        upward=partitions.by(links, "record_key"),
        downward=partitions.by(links, parents.PARENT_KEY),
    )


def _staged_columns(plan: Plan, records: Frame) -> Frame:
    columns = {name: records.quote(name) for name in ("source_rank", "record_id", "_fault")}
    for field in plan.fields.values():
        columns |= {slot: (records.as_text if field.kind == "other" else records.quote)(slot) for slot in field.slots}
        if (former := f"_former_{field.name}") in records.columns:
            columns[former] = records.quote(former)
    select = ", ".join(f"{sql} as {records.quote(name)}" for name, sql in columns.items())
    return records.engine.sql(f"select {select} from staged", staged=records)


def _fitted(plan: Plan, column_name: str, texts: pa.ChunkedArray) -> pa.ChunkedArray:
    field = next((field.name for field in plan.fields.values() if column_name in field.slots), column_name)
    return within_limit(field, texts, is_matched=field not in plan.fields or plan.entity.fields[field].match)


def _ids_by_source(rows: pa.Table, source_count: int) -> list[pa.Array]:
    ranks = rows["source_rank"].to_numpy()
    return [rows["record_id"].filter(ranks == rank).combine_chunks() for rank in range(source_count)]


def _id_forms(records: Frame, source_count: int) -> list[IdForm]:
    def forms_in(rows: pa.Table) -> pa.Table:
        forms = map(id_form, _ids_by_source(rows, source_count))
        return pa.Table.from_pylist([{"rank": rank} | form._asdict() for rank, form in enumerate(forms)], FORMS)

    found = records.engine.mapped(forms_in, selected(records, ["source_rank", "record_id"]))
    return [IdForm(*row.values()) for row in found.query(MERGED_FORMS).to_pylist()] or [IdForm()] * source_count


def _cleanse(maker: KeyMaker, conventions: Conventions, forms: list[IdForm], records: pa.Table) -> pa.Table:
    keys = maker.cleansed(records, conventions)
    if maker.entity.parent:
        for name, column in parents.id_columns(records, maker.entity.parent).items():
            keys = keys.append_column(name, column)
    return _with_sort_keys(keys, forms) if forms else keys


def _with_sort_keys(keys: pa.Table, forms: list[IdForm]) -> pa.Table:
    keys = keys.sort_by("source_rank")
    by_source = map(sort_keys, _ids_by_source(keys, len(forms)), forms, strict=True)
    for name, pieces in zip(SORT_COLUMNS, zip(*by_source, strict=True), strict=True):
        keys = keys.append_column(name, pa.chunked_array(pieces))
    return keys
