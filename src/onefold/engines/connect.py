"""The engine behind a session. Each is imported on demand, since a user installs only one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from onefold.engines import Engine
from onefold.engines.versions import require_engine
from onefold.errors import OnefoldError


class DuckDBFile(NamedTuple):
    """A database on this machine, with the options of a dbt-duckdb profile."""

    path: str
    config: dict[str, Any]
    settings: dict[str, Any]
    attached: list[tuple[str, str | None]]
    """Each further file's path and alias."""


def engine_for(session: Any) -> Engine:
    """The engine of the Python model that is running."""
    library = type(session).__module__
    if "duckdb" in library:
        require_engine("duckdb")
        from onefold.engines.duckdb import DuckDB

        return DuckDB(session)
    if "pyspark" in library:
        require_engine("pyspark")
        from onefold.engines.spark.engine import Spark
        from onefold.engines.spark.scratch import current

        if scratch := current.get(None):
            return Spark(scratch)
    raise OnefoldError("onefold runs on DuckDB and Spark; build with a target whose type is duckdb or onefold_spark.")


@contextmanager
def engine_of_adapter(adapter: Any) -> Iterator[Engine]:
    """The engine behind a dbt adapter's connection, for a command."""
    with ExitStack() as cleanup:
        try:
            if adapter.type() == "onefold_spark":
                session = cleanup.enter_context(adapter.session_for_command())
            else:
                session = adapter.connections.get_thread_connection().handle.cursor()._cursor
        except Exception as error:
            raise _cannot_open(error) from None
        yield engine_for(session)


@contextmanager
def engine_of_file(file: DuckDBFile) -> Iterator[Engine]:
    """Read-only, so that commands can run side by side."""
    require_engine("duckdb")
    from onefold.engines.duckdb import DuckDB, read_only_session

    if not Path(file.path).expanduser().exists():
        raise OnefoldError(f"The database {file.path} has not been built; run `dbt build` first.")
    with ExitStack() as cleanup:
        try:
            session = cleanup.enter_context(read_only_session(*file))
        except Exception as error:
            raise _cannot_open(error) from None
        yield DuckDB(session)


def _cannot_open(error: Exception) -> OnefoldError:
    return OnefoldError(f"The warehouse cannot be opened; is a build or another program using it?\n{error}")
