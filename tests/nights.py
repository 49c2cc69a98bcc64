"""A ledger that is fed clusters night after night, without dbt."""

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
from entities import entity_of

from onefold.engines.duckdb import DuckDB
from onefold.keys.fingerprints import fingerprint_columns
from onefold.ledger.requests import Name, Request, hash_of
from onefold.ledger.rows import SCHEMA
from onefold.pipeline.ledger import Build, update_ledger
from onefold.pipeline.stored_ledger import open_ledger

DATABASE = duckdb.connect()


class Nights:
    def __init__(self, partition_records=None, **settings):
        self.partition_records = partition_records
        self.entity = entity_of(
            {"name": {}, "email": {}, "phone": {}}, settings.pop("sources", {"s": {"allow_empty": True}}), **settings
        )
        self.ledger = SCHEMA.empty_table()
        self.added = self.ledger

    def run(self, *groups, erasures=(), different=(), values=None, accept=False, **more):
        """Each group is its record ids in the first source, as a list or joined by spaces. Gives each group's id.

        `values` gives a record's values from its id. `more` are further parts of the `Build`.
        """
        groups = [group.split() if isinstance(group, str) else group for group in groups]
        ids = sorted(record for group in groups for record in group)
        place = {record: position for position, record in enumerate(ids)}
        cluster = {record: place[min(group)] for group in groups for record in group}
        records = pa.table(
            [range(len(ids)), [0] * len(ids), ids, [cluster[record] for record in ids]],
            schema=pa.schema(
                {"record_key": "int64", "source_rank": "int32", "record_id": "string", "cluster_key": "int64"}
            ),
        )
        rows = [values(record) if values else () for record in ids]
        staged = records
        for place, name in enumerate(self.entity.fields):
            staged = staged.append_column(name, pa.array([row[place] if row else None for row in rows], pa.string()))
        records = records.append_column("fingerprint", [fingerprint_columns(staged, self.entity)["_fingerprint"]])
        source = next(iter(self.entity.sources))
        requests = [each if isinstance(each, Request) else Request(Name(*each)) for each in erasures]
        pairs = [tuple(Name(source, record) for record in pair.split()) for pair in different]
        engine = DuckDB(DATABASE.cursor())
        engine.partition_records = self.partition_records or engine.partition_records
        stored, records = (engine.sql("from t", t=table) for table in (self.ledger, records))
        build = Build("build", records, requests=requests, different=pairs, accept_changes=accept, **more)
        added = update_ledger(*open_ledger(stored, self.entity), build)
        self.added = added.read().cast(SCHEMA)
        self.ledger = pa.concat_tables([self.ledger, self.added], promote_options="default")
        self._blank_erased()
        live = self.live_ids()
        assert all(len({live.get(record) for record in group}) == 1 for group in groups)
        return [live.get(group[0]) for group in groups]

    def _blank_erased(self):
        """As the ledger's post-hook does."""
        if erased := {row["record_hash"] for row in self.rows("erasure", self.added)}:
            rows = self.ledger.to_pylist()
            for row in rows:
                if row["record_id"] and hash_of(row["source_name"], row["record_id"]) in erased:
                    row |= dict.fromkeys(["source_name", "record_id", "fingerprint"])
            self.ledger = pa.Table.from_pylist(rows, SCHEMA)

    def rows(self, kind, table=None):
        finished = self.ledger.filter(pc.field("kind") == "run")["run_number"]
        rows = (self.ledger if table is None else table).filter(pc.field("kind") == kind)
        rows = rows.filter(pc.field("run_number").isin(finished))
        return rows.sort_by("run_number").to_pylist()

    def redirects(self):
        return {row["entity_id"]: row["live_entity_id"] for row in self.rows("redirect")}

    def live_ids(self):
        """As the crosswalk reads them: the last assignment, then one redirect."""
        redirects, source = self.redirects(), next(iter(self.entity.sources))
        rows = [row for row in self.rows("assignment") if row["source_name"] == source]
        return {row["record_id"]: redirects.get(row["entity_id"], row["entity_id"]) for row in rows}
