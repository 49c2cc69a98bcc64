"""A DuckDB file of onefold's own, which holds copies of tables from any engine."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path

import duckdb

from onefold.engines import Engine, Frame
from onefold.engines.duckdb import DuckDB, DuckDBFrame

# Small, so that looking up a few rows of a sorted table reads little else.
ROW_GROUP = 16_384


def store(path: Path, engine: Engine, frames: Mapping[str, Frame], order_by: Mapping[str, str]) -> None:
    """Views become tables, so the file needs no source, extension or setting. `order_by` has a column for some."""
    literal = "'" + str(path).replace("'", "''") + "'"
    # DuckDB's own session can copy a relation without holding it in memory.
    with nullcontext(engine.session) if isinstance(engine, DuckDB) else duckdb.connect() as session:
        session.execute(f"attach {literal} as onefold_private (row_group_size {ROW_GROUP})")
        try:
            for name, frame in frames.items():
                session.register("onefold_rows", frame.relation if isinstance(frame, DuckDBFrame) else frame.read())
                order = f"order by {order_by[name]}" if name in order_by else ""
                session.execute(f'create table onefold_private."{name}" as from onefold_rows {order}')
        finally:
            session.execute("detach onefold_private")


class PrivateDatabase:
    def __init__(self, path: Path) -> None:
        self._connection = duckdb.connect(path, read_only=True)

    @contextmanager
    def engine(self) -> Iterator[Engine]:
        """A session of its own, so that threads do not share one, and what it registers goes with it."""
        with self._connection.cursor() as session:
            yield DuckDB(session)
