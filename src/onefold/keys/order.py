"""Staged rows checked, and put in tie order: by source, then id."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints
from onefold.declaration.entity import Entity
from onefold.errors import OnefoldError
from onefold.threads import in_threads

FAULTS = {
    "tied_versions": "its latest rows differ but have the same `updated_at`. Give an `updated_at` that orders them.",
    "bad_updated_at": "`updated_at` is neither an ISO timestamp nor a number. Give a SQL expression that parses it.",
}


def tie_order(records: pa.Table, entity: Entity) -> Ints:
    """One row number per record."""
    _refuse_faults(records, entity)
    source_rank = records["source_rank"].to_numpy()

    def of_source(rank: int) -> tuple[Ints, Flags]:
        rows = np.flatnonzero(source_rank == rank)
        ids = records["record_id"].take(rows).combine_chunks()
        order = _id_order(ids)
        ids = ids.take(order)
        return rows[order], np.r_[np.zeros(len(ids[:1]), dtype=bool), np.asarray(pc.equal(ids[1:], ids[:-1]))]

    by_source = in_threads(of_source, range(len(entity.sources)))
    order, is_repeat = map(np.concatenate, zip(*by_source, strict=True))
    if len(repeats := np.flatnonzero(is_repeat)):
        _refuse_differing(records.take(order[repeats]), records.take(order[repeats - 1]), entity)
    return order[~is_repeat]


def _id_order(ids: pa.Array) -> Ints:
    keys = {"text": ids}
    if pc.all(pc.ascii_is_decimal(ids)).as_py() or _all_signed_integers(ids):
        try:
            keys = {"number": ids.cast(pa.int64())} | keys
        except pa.ArrowInvalid:
            keys = {"digits": pc.ascii_lpad(ids, pc.max(pc.binary_length(ids)).as_py(), "0")} | keys
    return pc.sort_indices(pa.table(keys), [(name, "ascending") for name in keys]).to_numpy()


def _all_signed_integers(ids: pa.Array) -> bool:
    return pc.any(pc.starts_with(ids, "-")).as_py() and pc.all(pc.match_substring_regex(ids, r"^-?\d+$")).as_py()


def _refuse_faults(records: pa.Table, entity: Entity) -> None:
    if records["record_id"].null_count:
        nameless = records.filter(records["record_id"].is_null()).sort_by("source_rank")[:1].to_pylist()[0]
        source = list(entity.sources)[nameless["source_rank"]]
        values = {name: nameless[name] for name in entity.fields if nameless[name] is not None}
        raise OnefoldError(
            f"Source {source} has a null or blank id ({', '.join(entity.sources[source].id)}), "
            f"for example on the row {values!s:.200}. Give every row an id, or leave such rows out with `where`."
        )
    for fault, cause in FAULTS.items():
        if len(faulty := records.filter(pc.equal(records["_fault"], fault))):
            raise _record_error(faulty, entity, cause)


def _refuse_differing(later: pa.Table, earlier: pa.Table, entity: Entity) -> None:
    """Rows of one id count once if they are equal."""
    for name in later.column_names:
        if not pa.types.is_list(later[name].type):
            one, other = later[name].cast(pa.string()), earlier[name].cast(pa.string())
            differs = pc.coalesce(pc.not_equal(one, other), pc.xor(one.is_null(), other.is_null()))
            if pc.any(differs).as_py():
                cure = "Add `updated_at` to order them as versions, or list more columns under `id`."
                raise _record_error(later.filter(differs), entity, f"its rows differ in {name}. {cure}")


def _record_error(faulty: pa.Table, entity: Entity, cause: str) -> OnefoldError:
    first = faulty.select(["source_rank", "record_id"]).sort_by("record_id").sort_by("source_rank")[:1].to_pylist()[0]
    return OnefoldError(f"Source {list(entity.sources)[first['source_rank']]}, id {first['record_id']!r}: {cause}")
