"""Golden records from records whose entities are given, on an in-memory DuckDB and without dbt."""

import duckdb
import pyarrow as pa
import yaml

from onefold.engines import MAX_RECORDS, plain
from onefold.engines.duckdb import DuckDB
from onefold.pipeline.keys import make_keys
from onefold.pipeline.survivors import make_survivors
from onefold.plan.build import make_plan

SOURCES = "abcd"
CROSSWALK = """
    select entity_id, source_name, record_id, record_key, count(*) over (partition by entity_id) as group_size,
        1e0 as quality
    from keys inner join (select distinct entity_id, source_name, record_id from records) using (source_name, record_id)
    order by hash(record_key)"""


def golden_records(fields, rows, corrections=(), partition_records=MAX_RECORDS, casts=None, **settings):
    """Each row is an entity id, a source, the fields' values, and perhaps a time. Its id is its place, from 1."""
    engine = DuckDB(duckdb.connect())
    engine.partition_records = partition_records

    def stored(sql, **tables):
        return engine.stored(
            engine.sql(sql, **{n: plain(t) if isinstance(t, pa.Table) else t for n, t in tables.items()})
        )

    recency = pa.array([row[len(fields) + 2] if len(row) > len(fields) + 2 else None for row in rows], pa.float64())
    staged = {
        "entity_id": pa.array([str(row[0]) for row in rows], pa.string()),
        "source_name": pa.array([row[1] for row in rows], pa.string()),
        "source_rank": pa.array([SOURCES.index(row[1]) for row in rows], pa.int32()),
        "record_id": pa.array([str(place + 1) for place in range(len(rows))], pa.string()),
        "_recency": recency,
        "_fault": pa.nulls(len(rows), pa.string()),
    }
    for place, name in enumerate(fields, 2):
        staged |= {name: pa.array([row[place] for row in rows], pa.string()), f"_changed_{name}": recency}
    typed = ", ".join(f"cast({name} as {kind}) as {name}" for name, kind in (casts or {}).items())
    records = stored(f"select * {typed and f'replace ({typed})'} from t order by hash(t)", t=pa.table(staged))
    declared = {"fields": fields, "sources": {name: {"ref": name, "id": "record_id"} for name in SOURCES}} | settings
    text = yaml.safe_dump(declared | {"scoring": False}, sort_keys=False)
    plan = make_plan("thing", text, "0", dict.fromkeys(SOURCES, records), {})
    keys = stored("from t", t=make_keys(plan, records, None, None, len(rows)))
    crosswalk = stored(CROSSWALK, keys=keys, records=records)
    columns = ("source_name", "record_id", "field", "value")
    corrected = pa.table(
        {name: pa.array([row[i] for row in corrections], pa.string()) for i, name in enumerate(columns)}
    )
    found = make_survivors(plan, records, keys, crosswalk, crosswalk, stored("from t", t=corrected))
    return stored("from t order by entity_id", t=found)


def golden(fields, rows, **options):
    """The fields' values, for each entity in the order of their ids."""
    return [tuple(row.values()) for row in golden_records(fields, rows, **options).read(list(fields)).to_pylist()]


def donors(fields, rows, **options):
    """The same for the id of the record behind each value, with a star for a correction."""

    def donor(row, place):
        found = place and row["_donors"][place - 1]
        return found and found["record_id"] + "*" * found["is_correction"]

    records = golden_records(fields, rows, **options).read().to_pylist()
    return [tuple(donor(row, row[f"_from_{name}"]) for name in fields) for row in records]
