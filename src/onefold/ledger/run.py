"""One run of the ledger as a whole: its number, the prefix of its new ids and its closing rows."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from onefold.declaration.entity import Entity
from onefold.ledger.guards import FieldCounts
from onefold.ledger.requests import SourceNames
from onefold.ledger.rows import rows_of

SUMMED = ("record_count", "entity_count", "new_entity_count", "merge_count", "split_count")


@dataclass(frozen=True)
class Run:
    entity: Entity
    number: int
    assigning_runs: int
    """How many earlier runs assigned anything."""
    last: pa.Table
    """The `run`, `source` and `field` rows of the last finished run."""
    sources_ever: list[tuple[str, str | None]]
    """Each source's name, with the name that it took the place of, in the order of the runs that first stored them."""

    @cached_property
    def renamings(self) -> dict[str, str]:
        """The former name of each source that has just been renamed."""
        stored = self._last_rows("source")["source_name"].to_pylist()
        renamed = self.entity.renamed_sources.items()
        return {name: former for former, name in renamed if name not in stored and former in stored}

    @cached_property
    def before(self) -> dict[str, int]:
        """The records of each source in the last run, under the source's present name."""
        return {self._renamed(row): row["record_count"] for row in self._last_rows("source").to_pylist()}

    @property
    def fields_before(self) -> FieldCounts:
        return {(self._renamed(row), row["field"]): row["record_count"] for row in self._last_rows("field").to_pylist()}

    @property
    def entities_before(self) -> int:
        return pc.max(self.last["entity_count"]).as_py() or 0

    @cached_property
    def source_names(self) -> SourceNames:
        renamed_to: dict[str, str] = {}
        for name, former in [*self.sources_ever, *((name, old) for old, name in self.entity.renamed_sources.items())]:
            if former:
                renamed_to = {old: name if new == former else new for old, new in renamed_to.items()} | {former: name}
        return SourceNames({old: new for old, new in renamed_to.items() if old not in self.entity.sources})

    def closing_rows(
        self, tallies: pa.Table, records: dict[str, int], fields: FieldCounts, build: str, owner: str
    ) -> pa.Table:
        sources = rows_of(
            "source",
            len(records),
            run_number=self.number,
            source_name=list(records),
            former_name=list(map(self.renamings.get, records)),
            record_count=list(records.values()),
        )
        supplied = rows_of(
            "field",
            len(fields),
            run_number=self.number,
            source_name=[source for source, _ in fields],
            field=[field for _, field in fields],
            record_count=list(fields.values()),
        )
        run = rows_of(
            "run",
            1,
            run_number=self.number,
            build=build,
            owner=owner,
            built_at=datetime.now(UTC).replace(tzinfo=None),
            largest_entity=pc.max(tallies["largest_entity"]).as_py() or 0,
            **summed(tallies),
        )
        return pa.concat_tables([sources, supplied, run])

    def id_prefix(self, tallies: pa.Table) -> str:
        """The prefix of this run's new ids. Each id ends in the lowest record key of its entity.

        The prefix hashes those records, so that two ledgers do not issue the same ids. It also hashes the number of
        earlier runs that assigned an id. Other runs do not count, so repeating a build changes no later id.
        """
        members = sum(tallies["members_hash"].to_pylist()) % 2**64
        return hashlib.sha256(f"{self.assigning_runs} {members}".encode()).hexdigest()[:12]

    def _last_rows(self, kind: str) -> pa.Table:
        return self.last.filter(pc.field("kind") == kind)

    def _renamed(self, row: dict[str, str]) -> str:
        return {former: name for name, former in self.renamings.items()}.get(row["source_name"], row["source_name"])


def summed(tallies: pa.Table) -> dict[str, int]:
    return {name: pc.sum(tallies[name]).as_py() or 0 for name in SUMMED}
