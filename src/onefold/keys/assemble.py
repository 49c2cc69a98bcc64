"""The keys table: staged records checked, put in tie order, cleansed and grouped with their twins."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.keys.cleanse import make_keys
from onefold.keys.locate import locate
from onefold.keys.twins import first_equal_row, representatives

FAULTS = {
    "tied_versions": "its latest rows differ but have the same `updated_at`. Give an `updated_at` that orders them.",
    "bad_updated_at": "`updated_at` is neither an ISO timestamp nor a number. Give a SQL expression that parses it.",
}


def assemble_keys(
    records: pa.Table, entity: Entity, blocklist: pa.Table, overrides: pa.Table, also_keyed: list[str]
) -> pa.Table:
    """`also_keyed` names fields that need a key even if they are not matched."""
    records = order_records(records, entity)
    count, source_rank = len(records), records["source_rank"].to_numpy()
    keyed = {name: entity.fields[name].model_copy(update={"match": True}) for name in also_keyed}
    cleansed = make_keys(records, entity.model_copy(update={"fields": entity.fields | keyed}), blocklist)

    named = np.concatenate([locate(records, entity, overrides, f"{side}_") for side in ("left", "right")])
    duplicate_free = np.array([source.duplicate_free for source in entity.sources.values()])
    twin_key = first_equal_row((cleansed[name] for name in entity.matched), count)
    representative_key = representatives(twin_key, source_rank, duplicate_free, named[named >= 0])
    columns = {
        "record_key": np.arange(count),
        "source_rank": source_rank,
        "source_name": pa.DictionaryArray.from_arrays(source_rank, list(entity.sources)),
        "record_id": records["record_id"],
        "twin_key": twin_key,
        "representative_key": representative_key,
        "represented_count": np.bincount(representative_key, minlength=count).astype(np.int32),
    }
    typed = entity.passes.fields if entity.passes else []
    return pa.table(
        columns
        | dict(zip(cleansed.column_names, cleansed.columns, strict=True))
        | {f"_typed_{name}": records[name].cast(pa.string()) for name in typed}
    )


def order_records(records: pa.Table, entity: Entity) -> pa.Table:
    """One row per record, by source and then id."""
    if records["record_id"].null_count:
        nameless = records.filter(records["record_id"].is_null())
        source = list(entity.sources)[pc.min(nameless["source_rank"]).as_py()]
        values = {name: value for name in entity.fields if (value := nameless[name][0].as_py()) is not None}
        raise OnefoldError(
            f"Source {source} has a null or blank id ({', '.join(entity.sources[source].id)}), "
            f"for example on the row {values!s:.200}. Give every row an id, or leave such rows out with `where`."
        )
    if records["_fault"].null_count < len(records):
        faulty = records.filter(records["_fault"].is_valid())
        raise _record_error(
            faulty, entity, FAULTS[faulty.sort_by("record_id").sort_by("source_rank")["_fault"][0].as_py()]
        )

    source_rank = records["source_rank"].to_numpy()
    by_source = [np.flatnonzero(source_rank == rank) for rank in range(len(entity.sources))]
    order = np.concatenate([rows[_id_order(records["record_id"].take(rows))] for rows in by_source])
    if (np.diff(order) != 1).any():
        records = records.take(order)
    return _without_repeats(records.combine_chunks(), entity)


def _id_order(ids: pa.ChunkedArray) -> Ints:
    keys = {"text": ids}
    if pc.all(pc.ascii_is_decimal(ids)).as_py() or pc.all(pc.match_substring_regex(ids, r"^-?\d+$")).as_py():
        try:
            keys = {"number": ids.cast(pa.int64())} | keys
        except pa.ArrowInvalid:
            keys = {"digits": pc.ascii_lpad(ids, pc.max(pc.binary_length(ids)).as_py(), "0")} | keys
    return pc.sort_indices(pa.table(keys).combine_chunks(), [(name, "ascending") for name in keys]).to_numpy()


def _without_repeats(records: pa.Table, entity: Entity) -> pa.Table:
    """Rows of one id count once if they are equal, and stop the build if they differ."""
    ids, ranks = records["record_id"], records["source_rank"].to_numpy()
    repeats = 1 + np.flatnonzero(pc.equal(ids[1:], ids[:-1]).to_numpy() & (ranks[1:] == ranks[:-1]))
    if not len(repeats):
        return records
    later, earlier = records.take(repeats), records.take(repeats - 1)
    for name in records.column_names:
        if not pa.types.is_list(later[name].type):
            one, other = later[name].cast(pa.string()), earlier[name].cast(pa.string())
            differs = pc.coalesce(pc.not_equal(one, other), pc.xor(one.is_null(), other.is_null()))
            if pc.any(differs).as_py():
                cure = "Add `updated_at` to order them as versions, or list more columns under `id`."
                raise _record_error(later.filter(differs), entity, f"its rows differ in {name}. {cure}")
    return records.take(np.delete(np.arange(len(records)), repeats))


def _record_error(faulty: pa.Table, entity: Entity, cause: str) -> OnefoldError:
    first = faulty.select(["source_rank", "record_id"]).sort_by("record_id").sort_by("source_rank")[:1].to_pylist()[0]
    return OnefoldError(f"Source {list(entity.sources)[first['source_rank']]}, id {first['record_id']!r}: {cause}")
