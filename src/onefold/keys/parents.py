"""From the id in an entity's `parent` field to the record that it names."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Ints, encode, whole
from onefold.fields.number import restore_integers
from onefold.keys.columns import spread, values_of
from onefold.keys.values import as_text
from onefold.numbering import Numbering, in_key_order

PARENT_ID, PARENT_KEY, IS_PARENT = "_parent_id", "_parent_key", "_is_parent"
# Working columns: the parent's id as written, and both ids with one spelling for each whole number.
WRITTEN, PLAIN_PARENT_ID, PLAIN_ID = "_written_parent_id", "_plain_parent_id", "_plain_id"


def id_columns(records: pa.Table, field: str) -> dict[str, pa.Array]:
    rows, values = values_of(records[field])
    written = as_text(values) if len(values) else pa.array([], pa.string())
    return {
        WRITTEN: spread(written, rows, len(records)),
        PLAIN_PARENT_ID: spread(plain_ids(written), rows, len(records)),
        PLAIN_ID: plain_ids(whole(records["record_id"])),
    }


def plain_ids(ids: pa.Array) -> pa.Array:
    """007, 7 and 7.0 are all 7, since a numeric column keeps no spelling."""
    return pc.replace_substring_regex(restore_integers(ids), r"^(-?)0*(\d+)(?:\.0*)?$", r"\1\2")


def parent_links(children: pa.Table, records: pa.Table) -> pa.Table:
    """A row for each child that names another record of its source. `records` hold all that the children may name.

    An id names the record that is spelt so or, failing that, the only one that is the same number.
    """
    exact = _only_match(children, WRITTEN, records, "record_id")
    found = np.where(exact >= 0, exact, _only_match(children, PLAIN_PARENT_ID, records, PLAIN_ID))
    parents = records.take(found[found >= 0])
    links = pa.table(
        {
            "record_key": children["record_key"].filter(found >= 0),
            PARENT_KEY: parents["record_key"],
            PARENT_ID: parents["record_id"],
        }
    )
    return links.filter(pc.field("record_key") != pc.field(PARENT_KEY))


def _only_match(children: pa.Table, named: str, records: pa.Table, own: str) -> Ints:
    """For each child, the row of the one record in its source whose `own` equals its `named`; else -1."""
    texts = encode(pa.concat_arrays([whole(records[own]), whole(children[named])]))[0]
    ranks = np.r_[records["source_rank"].to_numpy(), children["source_rank"].to_numpy()].astype(np.int64)
    held, wanted = np.split(encode(pa.array(ranks << 32 | texts))[0], [len(records)])
    rows = np.full(len(texts), -1)
    rows[held] = np.where(np.bincount(held)[held] == 1, np.arange(len(held)), -1)
    return rows[wanted]


def with_parents(keys: pa.Table, upward: pa.Table, downward: pa.Table) -> pa.Table:
    """`upward` are the parent links from these records, and `downward` the links to them."""
    keys = in_key_order(keys).drop_columns([WRITTEN, PLAIN_PARENT_ID, PLAIN_ID])
    numbering, rows, is_parent = Numbering(keys), np.full(len(keys), -1), np.zeros(len(keys), dtype=bool)
    rows[numbering.places(upward["record_key"].to_numpy())] = np.arange(len(upward))
    is_parent[numbering.places(downward[PARENT_KEY].to_numpy())] = True
    for name in (PARENT_ID, PARENT_KEY):
        keys = keys.append_column(name, upward[name].take(pa.array(rows, mask=rows < 0)))
    return keys.append_column(IS_PARENT, [is_parent])


def parent_places(records: pa.Table, links: pa.Table) -> Ints:
    """For each of the `records`, which are in order and hold whole trees, its parent's place or -1."""
    numbering, places = Numbering(records), np.full(len(records), -1)
    links = links.select(["record_key", PARENT_KEY]).drop_null()
    children, parents = (numbering.places(column.to_numpy()) for column in links.columns)
    places[children] = parents
    return places


def family_positions(keys: pa.Table) -> pa.Array:
    """Equal for records with the same ancestors and descendants: childless siblings, and records without a family."""
    return whole(pc.if_else(keys[IS_PARENT], pc.bit_wise_not(keys["record_key"]), keys[PARENT_KEY]))
