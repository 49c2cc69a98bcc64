"""Erasing whole entities.

An erasure row holds two hashes: of an erased record, and of the request that named its entity. The record stays erased
while that request is listed, even after the record that the request names has left its source.
"""

import hashlib
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onefold.arrays import Flags
from onefold.ledger.rows import rows_of


def erase(members: pa.Table, requests: pa.Table, erased: pa.Table, run_number: int) -> tuple[Flags, pa.Table]:
    """Which members are erased, and the ledger rows to add.

    `members` has each record ever seen: source_name, record_id, its live entity_id, and is_stored.
    """
    wanted = _hashes(requests)
    standing = erased.filter(pc.is_in(erased["request_hash"], wanted))
    recorded = set(zip(standing["record_hash"].to_pylist(), standing["request_hash"].to_pylist(), strict=True))
    requests_of: dict[str, set[str]] = defaultdict(set)
    for member, request in recorded | {(request, request) for request in wanted.to_pylist()}:
        requests_of[member].add(request)

    members = members.append_column("hash", _hashes(members))
    requests_for: dict[str, set[str]] = defaultdict(set)
    for named in members.filter(pc.is_in(members["hash"], pa.array(list(requests_of), pa.string()))).to_pylist():
        requests_for[named["entity_id"]] |= requests_of[named["hash"]]
    is_erased = pc.is_in(members["entity_id"], pa.array(list(requests_for), pa.string()))

    new = sorted(
        (member["hash"], request)
        for member in members.filter(is_erased).to_pylist()
        for request in requests_for[member["entity_id"]]
        if member["is_stored"] or (member["hash"], request) not in recorded
    )
    hashes = {"record_hash": [pair[0] for pair in new], "request_hash": [pair[1] for pair in new]}
    return np.asarray(is_erased), rows_of("erasure", len(new), run_number=run_number, **hashes)


def _hashes(records: pa.Table) -> pa.Array:
    """As the macro `_record_hash` computes them."""
    names = pc.binary_join_element_wise(records["source_name"], records["record_id"], ":").cast(pa.binary())
    return pa.array([hashlib.md5(name).hexdigest() for name in names.to_pylist()], pa.string())
