"""The ledger stage: the rows that one run appends, which give each cluster its lasting id."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial

import pyarrow as pa

from onefold.engines import Frame
from onefold.ledger import guards
from onefold.ledger.changes import changes
from onefold.ledger.requests import Erasures, Name, Request, plan_erasures
from onefold.ledger.rows import SCHEMA, rows_of
from onefold.ledger.run import Run, summed
from onefold.pipeline.erasures import clusters_of
from onefold.pipeline.id_guards import refuse_lost_ids
from onefold.pipeline.partitions import partitions_for
from onefold.pipeline.partitions.interface import Graph
from onefold.pipeline.rows import Rows, read_where, selected
from onefold.plan.schema import Plan

RECORD_ROW = ["run_number", "kind", "source_name", "record_id", "entity_id", "fingerprint"]
REDIRECT = ["run_number", "entity_id", "merged_into", "merged_in_run"]
HISTORY = """
    select run_number, source_name, record_id, entity_id, fingerprint,
        kind = 'assignment' as is_assignment, kind = 'departure' as is_departure
    from ({}) as record_rows"""
# Stored rows are narrow, so this many of them take the memory of one record.
ROWS_PER_RECORD = 4


@dataclass(frozen=True)
class Build:
    """What one build brings to the ledger."""

    stamp: str
    records: Frame
    """With the columns of `clustered_records`."""
    owner: str = ""
    field_counts: guards.FieldCounts = field(default_factory=dict)
    requests: list[Request] = field(default_factory=list)
    different: list[tuple[Name, Name]] = field(default_factory=list)
    """The pairs that overrides keep apart."""
    named_sources: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For the overrides and the labels, the sources that their rows name."""
    accept_changes: bool = False


def clustered_records(keys: Frame, clusters: Frame) -> Frame:
    sql = """
        select keys.record_key, keys.source_rank, keys.record_id, keys._fingerprint as fingerprint, clusters.cluster_key
        from keys inner join clusters on keys.record_key = clusters.record_key"""
    return keys.engine.sql(sql, keys=keys, clusters=clusters)


def field_counts(plan: Plan, keys: Frame) -> guards.FieldCounts:
    matched = list(plan.entity.matched)
    counts = "".join(f", count({keys.quote(name)}) as count_{place}" for place, name in enumerate(matched))
    rows = keys.query(f"select source_rank{counts} from frame group by source_rank").to_pylist()
    keyed = {rank: dict(zip(matched, own, strict=True)) for rank, *own in map(dict.values, rows)}
    return {
        (source.name, name): keyed.get(source.rank, {}).get(name)
        for source in plan.sources.values()
        for name in source.columns
    }


def update_ledger(run: Run, ledger: Frame, row_count: int, build: Build) -> Frame:
    """The first three arguments are those that `open_ledger` gives. Raises if the run must not be stored."""
    entity, records, engine = run.entity, build.records, build.records.engine
    counted = records.query("select source_rank, count(*) from frame group by source_rank").to_pydict().values()
    by_rank = dict(zip(*counted, strict=True))
    now = {name: by_rank.get(rank, 0) for rank, name in enumerate(entity.sources)}
    erasures = _erasures(run, ledger, build)
    _check_inputs(run, build, now, erasures)

    own = selected(ledger, RECORD_ROW, "kind in ('assignment', 'revision', 'departure')")
    copies = {f"copy_{number}": _renamed(own, *names) for number, names in enumerate(run.renamings.items())}
    stacked = " union all ".join(f"select * from {table}" for table in ("own", *copies))
    history = engine.sql(HISTORY.format(stacked), own=own, **copies)
    redirects = selected(ledger, REDIRECT, "kind = 'redirect'")
    partitions = partitions_for(engine, max(sum(now.values()), row_count // ROWS_PER_RECORD))
    tables = partitions.by_component(
        partial(_graph, records, history, redirects, list(entity.sources)),
        records=(records, "cluster_key"),
        history=(history, engine.hash("entity_id")),
        redirects=(redirects, engine.hash("entity_id")),
    )
    found = partitions.run(partial(changes, run, erasures), **tables)
    tallies = read_where(found, "kind", "tally")
    if run.before and not build.accept_changes:
        _check_changes(run, build, now, found, tallies)

    closing = run.closing_rows(tallies, now, build.field_counts, build.stamp, build.owner)
    closing = pa.concat_tables([erasures.rows, closing]) if erasures else closing
    # Only the rows of current records have a `least_key`, so the others keep a null id.
    named = {"entity_id": f"coalesce(entity_id, '{run.id_prefix(tallies)}-' || least_key) as entity_id"}
    selects = [f"select {', '.join(named.get(name, name) for name in SCHEMA.names)} from found where kind <> 'tally'"]
    copied = ", ".join(f"{'copy' if name in RECORD_ROW else 'blank'}.{name}" for name in SCHEMA.names)
    selects += [f"select {copied} from {copy} as copy cross join blank" for copy in copies]
    sql = " union all ".join([*selects, "select * from closing"])
    return engine.sql(sql, found=found, closing=closing, blank=rows_of("", 1), **copies)


def _erasures(run: Run, ledger: Frame, build: Build) -> Erasures | None:
    if not build.requests:
        return None
    sources, named = run.source_names, {record for pair in build.different for record in pair}
    if named:
        named |= {sources.current(record) for r in build.requests for record in (r.record, *r.holders) if record}
    cluster_of = clusters_of(named, build.records, run.entity) if named else {}
    stored = ledger.read(where="kind in ('erasure', 'release')")
    return plan_erasures(build.requests, stored, sources, build.different, cluster_of, run.number)


def _check_inputs(run: Run, build: Build, now: dict[str, int], erasures: Erasures | None) -> None:
    entity, ever_declared = run.entity, [name for name, _ in run.sources_ever]
    erased_in = [request.record.source for request in build.requests if request.record]
    for table, named in {**build.named_sources, "erasures": erased_in}.items():
        guards.refuse_unknown_sources(entity, table, named, ever_declared, run.source_names)
    guards.refuse_emptied_sources(entity, run.before, now)
    if not build.accept_changes:
        guards.refuse_unannounced_renaming(entity, run.before)
        guards.refuse_emptied_fields(entity, run.fields_before, build.field_counts, now)
        if erasures:
            guards.refuse_sweeping_erasure(entity.max_change, build.requests, erasures)


def _check_changes(run: Run, build: Build, now: dict[str, int], found: Rows, tallies: pa.Table) -> None:
    changed = "select source_name, record_id, change, plain_id, fingerprint, former_fingerprint from found"
    changed_records = build.records.engine.sql(f"{changed} where change is not null", found=found)
    refuse_lost_ids(changed_records, run.entity, run.before, now)
    counts = summed(tallies)
    guards.refuse_mass_change(run.entity.max_change, run.entities_before, counts["merge_count"], counts["split_count"])


def _graph(records: Frame, history: Frame, redirects: Frame, sources: list[str]) -> Graph:
    """Joins each cluster to every id that one of its records has held, and each id to those it has merged with.

    The node of an id is its hash. Two that collide merely share a partition.
    """
    engine = records.engine
    id_node = engine.hash("entity_id")
    ranks = " ".join(f"when {history.literal(name)} then {rank}" for rank, name in enumerate(sources))
    sql = f"""
        select coalesce(records.cluster_key, {engine.hash("source_name", "history.record_id")}) as one,
            {id_node} as other
        from history
        left join records
            on history.record_id = records.record_id and case source_name {ranks} end = records.source_rank
        where history.record_id is not null
        union
        select {engine.hash("merged_into")}, {id_node} from redirects where merged_into is not null"""
    return Graph(engine.sql(sql, records=records, history=history, redirects=redirects))


def _renamed(record_rows: Frame, name: str, former: str) -> Frame:
    """A source's rows under its new name, except those already stored under that name."""
    name, former = record_rows.literal(name), record_rows.literal(former)
    sql = f"""
        select run_number, kind, {name} as source_name, record_id, entity_id, fingerprint from record_rows as own
        where source_name = {former} and not exists (
            select 1 from record_rows as held
            where held.source_name = {name} and held.record_id = own.record_id
                and held.run_number = own.run_number and held.kind = own.kind
        )"""
    return record_rows.engine.sql(sql, record_rows=record_rows)
