"""The keys table: rows meet by id to be checked, are cleansed where they lie, and meet again by match keys."""

from functools import partial

import pyarrow as pa

from onefold.engines import MAX_RECORDS, Frame
from onefold.errors import OnefoldError
from onefold.keys.assemble import Keying
from onefold.keys.conventions import Conventions, decide, survey
from onefold.keys.order import IdForm, id_form, sort_keys, tie_order
from onefold.numbering import in_key_order
from onefold.parts import parted, selected
from onefold.parts.surveys import surveyed

SORT_COLUMNS = ["_id_number", "_id_digits"]
FORMS = pa.schema({"rank": pa.int32(), "are_integers": pa.bool_(), "fit_bigint": pa.bool_(), "width": pa.int32()})
# Every source has a row, since a piece reports on the sources that it lacks too.
MERGED_FORMS = "select min(are_integers), min(fit_bigint), max(width) from frame group by rank order by rank"


def keys_in_parts(records: Frame, record_count: int, keying: Keying) -> Frame:
    """`record_count` may be too high, by the rows that staging leaves out."""
    if record_count > MAX_RECORDS and (exact := records.count()) > MAX_RECORDS:
        raise OnefoldError(
            f"An entity takes at most {MAX_RECORDS:,} records, and this one has {exact:,}. "
            "Declare several entities, such as one for each country, and divide the sources with `where`."
        )
    engine, entity, source_count = records.engine, keying.entity, len(keying.entity.sources)
    by_id = parted(records, record_count, "source_rank", "record_id")
    checked = engine.per_part(lambda rows: rows.take(tie_order(rows, entity)), rows=by_id)
    conventions = decide(surveyed(lambda rows: survey(rows, keying.widened), checked), keying.widened)
    found = engine.mapped(partial(_id_forms, source_count), selected(checked, ["source_rank", "record_id"]))
    forms = [IdForm(*row.values()) for row in found.query(MERGED_FORMS).to_pylist()] or [IdForm()] * source_count

    cleansed = engine.mapped(partial(_cleanse, keying, conventions, forms), checked)
    numbered = engine.numbered(cleansed, ", ".join(["source_rank", *SORT_COLUMNS, "record_id"]), "record_key")
    keys = selected(numbered, [name for name in numbered.columns if name not in SORT_COLUMNS])
    by_keys = parted(keys, record_count, *map(keys.quote, entity.matched))
    return engine.per_part(lambda rows: keying.with_twins(in_key_order(rows)), rows=by_keys)


def _ids_by_source(rows: pa.Table, source_count: int) -> list[pa.Array]:
    ranks = rows["source_rank"].to_numpy()
    return [rows["record_id"].filter(ranks == rank).combine_chunks() for rank in range(source_count)]


def _id_forms(source_count: int, rows: pa.Table) -> pa.Table:
    forms = map(id_form, _ids_by_source(rows, source_count))
    return pa.Table.from_pylist([{"rank": rank} | form._asdict() for rank, form in enumerate(forms)], FORMS)


def _cleanse(keying: Keying, conventions: Conventions, forms: list[IdForm], rows: pa.Table) -> pa.Table:
    rows = rows.sort_by("source_rank")
    keys, by_source = keying.cleansed(rows, conventions), map(sort_keys, _ids_by_source(rows, len(forms)), forms)
    for name, pieces in zip(SORT_COLUMNS, zip(*by_source, strict=True), strict=True):
        keys = keys.append_column(name, pa.chunked_array(pieces))
    return keys
