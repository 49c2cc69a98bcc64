"""What dbt and the macros call."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dbt.adapters.base.meta import available
from dbt.adapters.contracts.connection import AdapterResponse
from dbt.adapters.spark import SparkAdapter
from dbt_common.exceptions import DbtRuntimeError
from pyspark.sql import SparkSession

from onefold.engines.spark.history import History
from onefold.engines.spark.scratch import scratch_for
from onefold.engines.spark.tables import clear_folder, overwrite
from onefold.errors import OnefoldError

from .connections import OnefoldSparkConnectionManager, session_of
from .seeds import load_seed

# Commands may run side by side, so one takes only old scratch tables for those of a killed one.
COMMAND_SECONDS = 3600


class Onefold_SparkAdapter(SparkAdapter):
    """dbt finds the package by lower-casing this name."""

    ConnectionManager = OnefoldSparkConnectionManager

    @property
    def spark(self) -> SparkSession:
        return session_of(self.config.credentials)

    def submit_python_job(self, parsed_model: dict[str, Any], compiled_code: str) -> AdapterResponse:
        try:
            with scratch_for(self.spark, f"{parsed_model['schema']}.{parsed_model['alias']}"):
                exec(compile(compiled_code, parsed_model["original_file_path"], "exec"), {"spark": self.spark})
        except OnefoldError as mistake:
            # dbt prints its own errors as they are, and calls any other unhandled.
            raise DbtRuntimeError(f"onefold: {mistake}") from None
        return AdapterResponse("OK")

    @contextmanager
    def session_for_command(self) -> Iterator[SparkSession]:
        with scratch_for(self.spark, f"{self.config.credentials.schema}.onefold_command", COMMAND_SECONDS):
            yield self.spark

    @available
    def load_seed(self, relation: Any, seed: Any) -> None:
        load_seed(self.spark, str(relation), seed)

    @available
    def clear_folder(self, relation: Any) -> None:
        clear_folder(self.spark, str(relation))

    @available
    def append_pending(self, relation: Any) -> None:
        History(self.spark, str(relation)).append_pending()

    @available
    def rewrite_history(self, relation: Any, sql: str) -> None:
        History(self.spark, str(relation)).rewrite(self.spark.sql(sql))

    @available
    def overwrite(self, relation: Any, sql: str) -> None:
        overwrite(self.spark, str(relation), self.spark.sql(sql))
