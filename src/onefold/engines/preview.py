"""A place for tables that are built only to be looked at."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

NAME = "onefold_preview"


class Place(NamedTuple):
    database: str | None
    schema: str
    opening: list[str]
    """SQL to run before each model."""


@contextmanager
def preview_place(adapter: Any, folder: Path) -> Iterator[Place]:
    """On DuckDB, a file in `folder`, so the user's own is not written to. On Spark, a schema of its own."""
    if adapter.type() == "onefold_spark":
        place = Place(None, f"{adapter.config.credentials.schema}__{NAME}", [])
        drop = f"drop schema if exists `{place.schema}` cascade"
        # A preview that was killed has left its tables.
        adapter.spark.sql(drop)
        try:
            yield place
        finally:
            adapter.spark.sql(drop)
        return
    # While this handle is open, each dbt command in this process gets the same database, and so the attached file.
    with closing(adapter.connections.env().handle()) as handle:
        path = str(folder / f"{NAME}.duckdb").replace("'", "''")
        handle.cursor().execute(f"attach '{path}' as {NAME}")
        try:
            # dbt stages the new rows of an incremental Python model in the first schema of the search path.
            own = adapter.quote(adapter.config.credentials.database).replace("'", "''")
            yield Place(NAME, "main", [f"set search_path = '{NAME}.main,{own}.main'"])
        finally:
            handle.cursor().execute(f"detach {NAME}")
