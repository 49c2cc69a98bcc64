"""Staged rows checked, and put in tie order: by source, then id."""

from typing import NamedTuple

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
BIGINT_DIGITS = 18


class IdForm(NamedTuple):
    """What all of a source's ids have in common."""

    are_integers: bool = True
    fit_bigint: bool = True
    width: int = 0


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


def id_form(ids: pa.Array) -> IdForm:
    if not len(ids):
        return IdForm()
    if not (pc.all(pc.ascii_is_decimal(ids)).as_py() or _all_signed_integers(ids)):
        return IdForm(are_integers=False)
    width = pc.max(pc.binary_length(ids)).as_py()
    if width > BIGINT_DIGITS:
        try:
            ids.cast(pa.int64())
        except pa.ArrowInvalid:
            return IdForm(fit_bigint=False, width=width)
    return IdForm(width=width)


def sort_keys(ids: pa.Array, form: IdForm) -> tuple[pa.Array, pa.Array]:
    """What orders the ids before their text does: a number, or else padded digits. The other is null."""
    number, digits = pa.nulls(len(ids), pa.int64()), pa.nulls(len(ids), pa.string())
    if not form.are_integers:
        return number, digits
    return (ids.cast(pa.int64()), digits) if form.fit_bigint else (number, pc.ascii_lpad(ids, form.width, "0"))


def _id_order(ids: pa.Array) -> Ints:
    keys = [key for key in sort_keys(ids, id_form(ids)) if not key.null_count] + [ids]
    names = [str(place) for place in range(len(keys))]
    return pc.sort_indices(pa.table(keys, names), [(name, "ascending") for name in names]).to_numpy()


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
