"""Which records came, went or changed since the last run, by their fingerprints."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags, Ints, encode
from onefold.fields.strings import replace
from onefold.keys.fingerprints import are_of_other_records

UNKNOWN = -1
ARRIVED, DEPARTED, REPLACED = "arrived", "departed", "replaced"


class LastSeen(NamedTuple):
    """One entry per current record."""

    was_present: Flags
    fingerprint: Ints
    """UNKNOWN for a record that was absent, or was last stored in format 1."""

    def are_replaced(self, now: Ints) -> Flags:
        """Whether each id now names another record."""
        return (self.fingerprint != UNKNOWN) & are_of_other_records(self.fingerprint, now)


def last_seen(history: pa.Table, record_key: Ints, record_count: int) -> LastSeen:
    """`history` has the ledger's rows about records, and `record_key` says which current record each names, or -1."""
    rows = _latest_rows(history, record_key, record_count)
    was_present = np.r_[~history["is_departure"].to_numpy(), False][rows]
    stored = np.r_[history["fingerprint"].fill_null(UNKNOWN).to_numpy(), UNKNOWN][rows]
    return LastSeen(was_present, np.where(was_present, stored, UNKNOWN))


def last_rows(absent: pa.Table) -> pa.Table:
    """The last row of each record, from the history of records that are not current."""
    codes, names = encode(pc.binary_join_element_wise(absent["source_name"], absent["record_id"], ":"))
    return absent.take(_latest_rows(absent, codes, len(names)))


def plain_ids(ids: pa.Array) -> pa.Array:
    """Without what an export may add or drop: letter case, separators, leading zeros and a trailing `.0`."""
    return replace(replace(pc.utf8_lower(ids), r"\.0+($|\|)", r"\1"), r"(^|\|)0+|[^\pL\pN|]", r"\1")


def _latest_rows(history: pa.Table, codes: Ints, count: int) -> Ints:
    """The row of each code's highest run, or -1. Within a run a departure comes last, as in the macro `_presence`."""
    order = history["run_number"].to_numpy().astype(np.int64) << 1 | history["is_departure"].to_numpy()
    latest, rows = np.full(count, -1), np.flatnonzero(codes >= 0)
    np.maximum.at(latest, codes[rows], order[rows] << 32 | rows)
    return np.where(latest < 0, -1, latest & 0xFFFFFFFF)
