"""Erasing whole entities, within one partition."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags
from onefold.ledger.requests import Erasures, erasure_rows, hash_of


def erase(members: pa.Table, erasures: Erasures, run_number: int) -> tuple[Flags, pa.Table]:
    """Which members are erased, and the ledger rows to add.

    `members` has each record ever seen: source_name, record_id, its live entity_id, is_stored, and the cluster_key of
    a current record.
    """
    members = _follow_renamings(members, erasures.sources.renamed_to).append_column("row", [np.arange(len(members))])
    requests_for: dict[str, set[str]] = defaultdict(set)
    released = set()
    for member in _kept_out(members, erasures):
        own, spared = erasures.requests_of[member["hash"]], erasures.spared.get(member["cluster_key"], set())
        requests_for[member["entity_id"]] |= own - spared
        released |= {(member["hash"], request) for request in own & spared}

    is_erased, new = np.zeros(len(members), dtype=bool), set()
    for member in members.filter(pc.is_in(members["entity_id"], pa.array(list(requests_for), pa.string()))).to_pylist():
        requests = requests_for[member["entity_id"]] - erasures.spared.get(member["cluster_key"], set())
        is_erased[member["row"]] = bool(requests)
        pairs = {(hash_of(member["source_name"], member["record_id"]), request) for request in requests}
        # The post-hook blanks the records of this run's rows, so one that still has its name is listed again.
        new |= pairs if member["is_stored"] else pairs - erasures.standing
    rows = erasure_rows("erasure", sorted(new), run_number), erasure_rows("release", sorted(released), run_number)
    return is_erased, pa.concat_tables(rows)


def _follow_renamings(members: pa.Table, renamed_to: Mapping[str, str]) -> pa.Table:
    """Under its source's former name, a record stays in the entity that it had then. This gives it its present one."""
    if not renamed_to:
        return members
    sources, ids = members["source_name"], members["record_id"]
    renamed = pc.take(list(renamed_to.values()), pc.index_in(sources, pa.array(list(renamed_to))))
    present = pc.index_in(
        pc.binary_join_element_wise(renamed, ids, ":"), pc.binary_join_element_wise(sources, ids, ":")
    )
    rows = pc.coalesce(present, pa.array(np.arange(len(members))))
    for name in ("entity_id", "cluster_key"):
        members = members.set_column(members.column_names.index(name), name, members[name].take(rows))
    return members


def _kept_out(members: pa.Table, erasures: Erasures) -> Iterator[dict[str, Any]]:
    """The members that a request names or has erased, each with the `hash` under which it does."""
    wanted, sources = pa.array(list(erasures.requests_of), pa.string()), members["source_name"]
    named = [(members, sources.to_pylist())]
    for former, present in erasures.sources.renamed_to.items():
        renamed = members.filter(pc.equal(sources, present))
        named.append((renamed, [former] * len(renamed)))
    for rows, names in named:
        hashes = pa.array(map(hash_of, names, rows["record_id"].to_pylist(), strict=True), pa.string(), size=len(rows))
        yield from rows.append_column("hash", hashes).filter(pc.is_in(hashes, wanted)).to_pylist()
