"""Opening the stored ledger, in any format so far."""

from collections.abc import Iterable

import pyarrow as pa

from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.ledger.guards import ACCEPT
from onefold.ledger.rows import FORMAT_VERSION, SCHEMA, rows_of
from onefold.ledger.run import Run
from onefold.pipeline.rows import selected

RUNS = """
    select run_number, count(*) as row_count, max(format_version) as format_version,
        max(kind = 'run') as is_finished, max(kind = 'assignment') as has_assigned
    from frame group by run_number order by run_number asc"""
# Only a ledger has this column.
LEDGER_COLUMN = "merged_in_run"


def open_ledger(stored: Frame, entity: Entity) -> tuple[Run, Frame, int]:
    """The run to make, the rows of the finished runs, and about how many those are."""
    runs = stored.query(RUNS).to_pylist()
    if any(run["format_version"] > FORMAT_VERSION for run in runs):
        raise OnefoldError("The id ledger was written by a later onefold; upgrade this installation.")
    stored = _with_all_columns(stored)
    finished = [run for run in runs if run["is_finished"]]
    if killed := [str(run["run_number"]) for run in runs if not run["is_finished"]]:
        stored = selected(stored, SCHEMA.names, f"run_number not in ({', '.join(killed)})")
    last, rows = finished[-1]["run_number"] if finished else 0, SCHEMA.empty_table()
    if last:
        rows = stored.read(where=f"kind = 'source' or run_number = {last} and kind in ('run', 'field')")
    sources = [row for row in rows.sort_by("run_number").to_pylist() if row["kind"] == "source"]
    run = Run(
        entity,
        number=runs[-1]["run_number"] + 1 if runs else 1,
        assigning_runs=sum(run["has_assigned"] for run in finished),
        last=rows.filter(rows["run_number"].to_numpy() == last),
        sources_ever=[(row["source_name"], row["former_name"]) for row in sources],
    )
    return run, stored, sum(run["row_count"] for run in finished)


def refuse_second_ledger(name: str, owner: str, others: Iterable[tuple[str, Frame, bool]]) -> None:
    """For a ledger that is about to start. Each other one comes with its name, and whether the name is a likely one.

    A ledger of format 1 does not say whose it is, so its name decides.
    """
    for other, frame, is_likely in others:
        sql = "select owner from frame where kind = 'run' order by run_number desc limit 1"
        owners = _with_all_columns(frame).query(sql)["owner"].to_pylist()
        if owners == [owner] or (owners == [None] and is_likely):
            raise OnefoldError(
                f"{name} would start afresh and give every entity a new id, but this target keeps its ids in {other}. "
                "Has a schema or an alias changed? No id was changed. To keep the ids, undo that change, or move the "
                f"ledger: drop table if exists {name}; create table {name} as select * from {other}; drop table "
                f"{other}; and move the entity's int_…__models likewise. To start afresh, run once: {ACCEPT}"
            )


def _with_all_columns(stored: Frame) -> Frame:
    """Format 2 only adds columns, which are null in the rows of format 1."""
    if not (missing := [name for name in SCHEMA.names if name not in stored.columns]):
        return stored
    blank: pa.Table = rows_of("", 1).select(missing)
    return stored.engine.sql("select * from stored cross join blank", stored=stored, blank=blank)
