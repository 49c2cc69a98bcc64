"""One run of the ledger as a whole: its number, its guards, the prefix of its new ids and its closing rows."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.compute as pc

from onefold.declaration.entity import Entity
from onefold.ledger import guards
from onefold.ledger.rows import rows_of

SUMMED = ("record_count", "entity_count", "new_entity_count", "merge_count", "split_count")


@dataclass(frozen=True)
class Run:
    entity: Entity
    number: int
    assigning_runs: int
    """How many earlier runs assigned anything."""
    last: pa.Table
    """The `run` and `source` rows of the last finished run."""
    requests: pa.Table
    """The erasures that are asked for."""
    erased: pa.Table
    """The ledger's `erasure` rows."""

    @property
    def before(self) -> dict[str, int]:
        """The records of each source in the last run."""
        sources = self.last.filter(pc.field("kind") == "source").to_pylist()
        return {row["source_name"]: row["record_count"] for row in sources}

    @property
    def renamings(self) -> dict[str, str]:
        """The former name of each source that has just been renamed."""
        formerly = {name: source.formerly or "" for name, source in self.entity.sources.items()}
        return {name: former for name, former in formerly.items() if name not in self.before and former in self.before}

    def closing_rows(self, tallies: pa.Table, now: dict[str, int], build: str, accept_changes: bool) -> pa.Table:
        """Raises if the run must not be stored."""
        counts = {name: pc.sum(tallies[name]).as_py() or 0 for name in SUMMED}
        if len(self.last) and not accept_changes:
            guards.refuse_unannounced_renaming(self.entity, self.before)
            entities_before = pc.max(self.last["entity_count"]).as_py()
            changes = counts["merge_count"], counts["split_count"]
            guards.refuse_mass_change(self.entity.max_change, entities_before, *changes)
        sources = rows_of(
            "source", len(now), source_name=list(now), record_count=[*now.values()], run_number=self.number
        )
        largest, built_at = pc.max(tallies["largest_entity"]).as_py() or 0, datetime.now(UTC).replace(tzinfo=None)
        run = rows_of(
            "run", 1, run_number=self.number, build=build, built_at=built_at, largest_entity=largest, **counts
        )
        return pa.concat_tables([sources, run])

    def id_prefix(self, tallies: pa.Table) -> str:
        """The prefix of this run's new ids. Each id ends in the lowest record key of its entity.

        The prefix hashes those records, so that two ledgers do not issue the same ids. It also hashes the number of
        earlier runs that assigned an id. Other runs do not count, so repeating a build changes no later id.
        """
        members = sum(tallies["members_hash"].to_pylist()) % 2**64
        return hashlib.sha256(f"{self.assigning_runs} {members}".encode()).hexdigest()[:12]
