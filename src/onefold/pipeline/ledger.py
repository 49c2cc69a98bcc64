"""The ledger stage: the rows that one run appends, which give each cluster its lasting id."""

from functools import partial

import pyarrow as pa

from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.ledger import guards
from onefold.ledger.changes import changes
from onefold.ledger.rows import FORMAT_VERSION, SCHEMA, rows_of
from onefold.ledger.run import Run
from onefold.pipeline.partitions import partitions_for
from onefold.pipeline.partitions.interface import Graph
from onefold.pipeline.rows import read_where, selected

ASSIGNMENT = ["run_number", "source_name", "record_id", "entity_id"]
REDIRECT = ["run_number", "entity_id", "merged_into", "merged_in_run"]
# Stored rows are narrow, so this many of them take the memory of one record.
ROWS_PER_RECORD = 4
RUNS = """
    select run_number, count(*) as row_count, max(format_version) as format_version,
        max(kind = 'run') as is_finished, max(kind = 'assignment') as has_assigned
    from frame group by run_number order by run_number"""


def clustered_records(keys: Frame, clusters: Frame) -> Frame:
    sql = """
        select keys.record_key, keys.source_rank, keys.record_id, clusters.cluster_key
        from keys inner join clusters on keys.record_key = clusters.record_key"""
    return keys.engine.sql(sql, keys=keys, clusters=clusters)


def update_ledger(
    stored: Frame | None, records: Frame, entity: Entity, erasures: pa.Table, build: str, accept_changes: bool = False
) -> Frame:
    """`records` has the columns of `clustered_records`."""
    engine = records.engine
    stored = stored or engine.sql("select * from t", t=SCHEMA.empty_table())
    run, ledger, row_count = _next_run(stored, entity, erasures)
    counted = records.query("select source_rank, count(*) from frame group by source_rank").to_pydict().values()
    by_rank = dict(zip(*counted, strict=True))
    now = {name: by_rank.get(rank, 0) for rank, name in enumerate(entity.sources)}
    guards.refuse_emptied_sources(entity, run.before, now)

    assignments = selected(ledger, ASSIGNMENT, "kind = 'assignment'")
    copies = {f"copy_{number}": _renamed(assignments, *names) for number, names in enumerate(run.renamings.items())}
    if copies:
        assignments = engine.sql(
            " union all ".join(f"select * from {t}" for t in ("own", *copies)), own=assignments, **copies
        )
    redirects = selected(ledger, REDIRECT, "kind = 'redirect'")
    partitions = partitions_for(engine, max(sum(now.values()), row_count // ROWS_PER_RECORD))
    tables = partitions.by_component(
        partial(_graph, records, assignments, redirects, list(entity.sources)),
        records=(records, "cluster_key"),
        assignments=(assignments, engine.hash("entity_id")),
        redirects=(redirects, engine.hash("entity_id")),
    )
    found = partitions.run(partial(changes, run), **tables)
    tallies = read_where(found, "kind", "tally")

    closing = run.closing_rows(tallies, now, build, accept_changes)
    # Only assignments have a `least_key`, so the other rows keep a null id.
    named = {"entity_id": f"coalesce(entity_id, '{run.id_prefix(tallies)}-' || least_key) as entity_id"}
    selects = [f"select {', '.join(named.get(name, name) for name in SCHEMA.names)} from found where kind <> 'tally'"]
    copied = ", ".join(f"{'copy' if name in ASSIGNMENT else 'blank'}.{name}" for name in SCHEMA.names)
    selects += [f"select {copied} from {copy} as copy cross join blank" for copy in copies]
    sql = " union all ".join([*selects, "select * from closing"])
    return engine.sql(sql, found=found, closing=closing, blank=rows_of("assignment", 1), **copies)


def _graph(records: Frame, assignments: Frame, redirects: Frame, sources: list[str]) -> Graph:
    """Joins each cluster to every id that one of its records has held, and each id to those it has merged with.

    The node of an id is its hash. Two that collide merely share a partition.
    """
    engine = records.engine
    id_node = engine.hash("entity_id")
    ranks = " ".join(f"when {assignments.literal(name)} then {rank}" for rank, name in enumerate(sources))
    sql = f"""
        select coalesce(records.cluster_key, {engine.hash("source_name", "assignments.record_id")}) as one,
            {id_node} as other
        from assignments
        left join records
            on assignments.record_id = records.record_id and case source_name {ranks} end = records.source_rank
        where assignments.record_id is not null
        union
        select {engine.hash("merged_into")}, {id_node} from redirects where merged_into is not null"""
    return Graph(engine.sql(sql, records=records, assignments=assignments, redirects=redirects))


def _next_run(stored: Frame, entity: Entity, requests: pa.Table) -> tuple[Run, Frame, int]:
    """The run to make, the rows of the finished runs, and about how many those are."""
    runs = stored.query(RUNS).to_pylist()
    if any(run["format_version"] > FORMAT_VERSION for run in runs):
        raise OnefoldError("The id ledger was written by a later onefold; upgrade this installation.")
    finished = [run for run in runs if run["is_finished"]]
    if killed := [str(run["run_number"]) for run in runs if not run["is_finished"]]:
        stored = selected(stored, SCHEMA.names, f"run_number not in ({', '.join(killed)})")
    last = finished[-1]["run_number"] if finished else 0
    run = Run(
        entity,
        number=runs[-1]["run_number"] + 1 if runs else 1,
        assigning_runs=sum(run["has_assigned"] for run in finished),
        last=stored.read(where=f"run_number = {last} and kind in ('run', 'source')") if last else SCHEMA.empty_table(),
        requests=requests,
        erased=stored.read(where="kind = 'erasure'") if len(requests) else SCHEMA.empty_table(),
    )
    return run, stored, sum(run["row_count"] for run in finished)


def _renamed(assignments: Frame, name: str, former: str) -> Frame:
    """A source's assignments under its new name, except those already stored under that name."""
    name, former = assignments.literal(name), assignments.literal(former)
    sql = f"""
        select run_number, {name} as source_name, record_id, entity_id from assignments as own
        where source_name = {former} and not exists (
            select 1 from assignments as held
            where held.source_name = {name} and held.record_id = own.record_id and held.run_number = own.run_number
        )"""
    return assignments.engine.sql(sql, assignments=assignments)
