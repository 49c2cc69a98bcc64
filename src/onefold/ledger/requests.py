"""From erasure requests to the records that they keep out, for a whole entity.

The ledger holds two hashes for each erased record: its own, and that of the request as it was typed. So the record
stays out while the request is listed, even after the record that the request names has left its source.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa

from onefold.ledger.rows import rows_of


class Name(NamedTuple):
    source: str
    record_id: str


class Request(NamedTuple):
    """It names a record, or else a field and a value."""

    record: Name | None
    field: str | None = None
    value: str | None = None
    holders: tuple[Name, ...] = ()
    """The current records that have the value."""

    @property
    def hash(self) -> str:
        """As the macro `_unmet_requests` computes it."""
        return hash_of(*self.record) if self.record else _md5(f"{self.field}={self.value}")


@dataclass(frozen=True)
class SourceNames:
    """The names that sources have had."""

    renamed_to: Mapping[str, str]
    """From each former name to the present one."""

    def current(self, name: Name) -> Name:
        return name._replace(source=self.renamed_to.get(name.source, name.source))

    def hashes(self, name: Name) -> list[str]:
        """A record's hash under its source's present name, and then under each former one."""
        source = self.current(name).source
        formers = (former for former, present in self.renamed_to.items() if present == source)
        return [hash_of(each, name.record_id) for each in (source, *formers)]


class Erasures(NamedTuple):
    """Records and requests are hashes here."""

    sources: SourceNames
    requests_of: dict[str, set[str]]
    """For each record, the requests that name it or have erased it."""
    standing: set[tuple[str, str]]
    """The records and requests that the ledger holds."""
    spared: dict[int, set[str]]
    """For a cluster key, the requests that an override has shown to be about someone else."""
    rows: pa.Table
    """Ledger rows that belong to no partition."""


def hash_of(source: str, record_id: str) -> str:
    """As the macro `_record_hash` computes it."""
    return _md5(f"{source}:{record_id}")


def plan_erasures(
    requests: list[Request],
    stored: pa.Table,
    sources: SourceNames,
    different: Iterable[tuple[Name, Name]],
    cluster_of: Mapping[Name, int],
    run_number: int,
) -> Erasures:
    """`stored` has the ledger's erasures and releases. `cluster_of` has the current records that either table names."""
    standing, holders = _standing(requests, stored, sources)
    named: dict[str, set[str]] = defaultdict(set)
    for request in requests:
        for record in filter(None, (request.record, *request.holders)):
            named[sources.hashes(record)[0]].add(request.hash)
    requests_of = defaultdict(set, {record: set(own) for record, own in named.items()})
    for record_hash, request_hash in standing:
        requests_of[record_hash].add(request_hash)
    for record_hash, request_hash in holders:
        named[record_hash].add(request_hash)

    # A request that was retyped under a source's new name is stored again, since readers look it up as typed.
    as_stored = set(zip(stored["record_hash"].to_pylist(), stored["request_hash"].to_pylist(), strict=True))
    new = dict.fromkeys(standing - as_stored, None) | {
        pair: request.field
        for request in requests
        for record in request.holders
        if (pair := (hash_of(*record), request.hash)) not in holders
    }
    rows = erasure_rows("erasure", list(new), run_number, field=list(new.values()))
    return Erasures(sources, requests_of, standing | set(new), _spared(named, sources, different, cluster_of), rows)


def erasure_rows(kind: str, pairs: list[tuple[str, str]], run_number: int, **columns: list[str | None]) -> pa.Table:
    hashes = {"record_hash": [pair[0] for pair in pairs], "request_hash": [pair[1] for pair in pairs]}
    return rows_of(kind, len(pairs), run_number=run_number, **hashes, **columns)


def _standing(
    requests: list[Request], stored: pa.Table, sources: SourceNames
) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """The records that the listed requests have erased and not released, and those of them that held the value."""
    listed_as = defaultdict(set)
    for request in requests:
        for spelling in sources.hashes(request.record) if request.record else [request.hash]:
            listed_as[spelling].add(request.hash)
    standing, holders = set[tuple[str, str]](), set[tuple[str, str]]()
    for row in stored.sort_by([("run_number", "ascending"), ("kind", "ascending")]).to_pylist():
        pairs = {(row["record_hash"], request_hash) for request_hash in listed_as.get(row["request_hash"], ())}
        if row["kind"] == "release":
            standing -= pairs
        else:
            standing |= pairs
            holders |= pairs if row["field"] else set()
    return standing, holders


def _spared(
    named: Mapping[str, set[str]],
    sources: SourceNames,
    different: Iterable[tuple[Name, Name]],
    cluster_of: Mapping[Name, int],
) -> dict[int, set[str]]:
    """A request spares a cluster that an override has set apart from the record that it names, or from its cluster."""

    def naming(record: Name) -> set[str]:
        return {request for spelling in sources.hashes(record) for request in named.get(spelling, ())}

    in_cluster: dict[int | None, set[str]] = defaultdict(set)
    for record, cluster in cluster_of.items():
        in_cluster[cluster] |= naming(record)
    spared: dict[int, set[str]] = defaultdict(set)
    for pair in different:
        for one, other in (pair, pair[::-1]):
            if other in cluster_of:
                cluster = cluster_of[other]
                spared[cluster] |= (naming(one) | in_cluster[cluster_of.get(one)]) - in_cluster[cluster]
    return spared


def _md5(text: str) -> str:
    return hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
