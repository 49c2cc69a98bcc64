"""What runs on the executors: a step, wrapped to take and give Spark's Arrow batches."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pyarrow as pa

from onefold.engines import Step, plain
from onefold.errors import OnefoldError

Task = Callable[[Iterator[pa.RecordBatch]], Iterator[pa.RecordBatch]]
BATCH_ROWS = 10_000
_FAULT = "onefold-fault:"


def piece_task(step: Step, given: pa.Schema, result: pa.Schema, piece_rows: int) -> Task:
    def task(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        held = given.empty_table()
        for batch in batches:
            held = pa.concat_tables([held, _as(given, batch.columns)])
            while len(held) >= piece_rows:
                yield from _outcome(result, step, held[:piece_rows])
                held = held[piece_rows:]
        if len(held):
            yield from _outcome(result, step, held)

    return task


def partition_task(step: Step, given: dict[str, pa.Schema], result: pa.Schema) -> Task:
    """A batch has a struct column for each frame, which is null in the rows of the others."""

    # Spark reads these annotations, to hand over batches and not one table.
    def task(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        pieces: dict[str, list[pa.Table]] = {name: [] for name in given}
        for batch in batches:
            for place, (name, schema) in enumerate(given.items()):
                pieces[name].append(_as(schema, batch[f"frame_{place}"].drop_null().flatten()))
        tables = {
            name: pa.concat_tables(pieces.pop(name)).drop_columns("_partition").combine_chunks() for name in given
        }
        yield from _outcome(result, step, **tables)

    return task


@contextmanager
def plain_faults() -> Iterator[None]:
    """On the driver: an executor's OnefoldError comes back as text, inside tracebacks of two languages."""
    try:
        yield
    except Exception as error:
        if found := re.search(f"{_FAULT}([0-9a-f]+)", str(error)):
            raise OnefoldError(bytes.fromhex(found[1]).decode()) from None
        raise


def _as(schema: pa.Schema, columns: list[pa.Array]) -> pa.Table:
    return pa.table(columns, schema.names).cast(schema)


def _outcome(result: pa.Schema, step: Step, /, *tables: pa.Table, **named: pa.Table) -> list[pa.RecordBatch]:
    """Columns go back by position, since Spark would read a dot or a backtick in a name."""
    # Spark already runs a task on every core.
    pa.set_cpu_count(1)
    try:
        rows = plain(step(*tables, **named))
    except OnefoldError as fault:
        raise RuntimeError(_FAULT + str(fault).encode().hex()) from None
    return by_position(rows.select(result.names).cast(result)).to_batches(BATCH_ROWS)


def by_position(table: pa.Table) -> pa.Table:
    return table.rename_columns([f"c{place}" for place in range(table.num_columns)])
