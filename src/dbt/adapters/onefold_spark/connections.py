"""The profile, and the one Spark session behind all of dbt's connections."""

import logging
import os
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import pyspark
from dbt.adapters.contracts.connection import Connection, ConnectionState
from dbt.adapters.spark import SparkConnectionManager, SparkCredentials, session
from dbt.adapters.spark.connections import SparkConnectionMethod
from dbt_common.exceptions import DbtRuntimeError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

_starting = Lock()


@dataclass
class OnefoldSparkCredentials(SparkCredentials):
    method: SparkConnectionMethod = SparkConnectionMethod.SESSION
    host: str = "unused"

    def __post_init__(self) -> None:
        if self.method != SparkConnectionMethod.SESSION:
            raise DbtRuntimeError(
                f"Python models cannot run through `method: {self.method}`. Remove it, and set spark.master "
                "or spark.remote under server_side_parameters."
            )
        super().__post_init__()
        # Spark would replace ${x} inside names and quoted text.
        self.server_side_parameters["spark.sql.variable.substitute"] = "false"
        # Under any lower limit Spark weighs the batch after each row, in quadratic time where lists are null.
        self.server_side_parameters.setdefault("spark.sql.execution.arrow.maxBytesPerBatch", str(2**31 - 1))

    @property
    def type(self) -> str:
        return "onefold_spark"

    def _connection_keys(self) -> tuple[str, ...]:
        return ("schema",)


def session_of(credentials: OnefoldSparkCredentials) -> SparkSession:
    with _starting:
        return _started(**credentials.server_side_parameters)


@cache
def _started(**settings: str) -> SparkSession:
    if settings.get("spark.master", "").startswith("local"):
        # Executors on this machine start from this environment, whether or not it is active.
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        os.environ.setdefault("SPARK_HOME", str(Path(pyspark.__file__).parent))
        os.environ.setdefault("SPARK_SCALA_VERSION", "2.13")
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    # These print each refused query as JSON, though dbt or onefold reports it.
    for name in ("SQLQueryContextLogger", "DataFrameQueryContextLogger"):
        pyspark.logger.PySparkLogger.getLogger(name).setLevel(logging.CRITICAL)
    # A Connect server has chosen its catalog already.
    builder = SparkSession.builder if "spark.remote" in settings else SparkSession.builder.enableHiveSupport()
    return builder.config(map=settings).getOrCreate()


class _Cursor(session.Cursor):
    """dbt-spark's own would apply all settings again before every query."""

    def __init__(self, spark: SparkSession) -> None:
        super().__init__()
        self.spark = spark

    def execute(self, sql: str, *parameters: Any) -> None:
        try:
            self._df = self.spark.sql(sql % parameters if parameters else sql)
        except PySparkException as error:
            raise DbtRuntimeError(str(error)) from error


@dataclass
class _Handle:
    spark: SparkSession

    def cursor(self) -> _Cursor:
        return _Cursor(self.spark)


class OnefoldSparkConnectionManager(SparkConnectionManager):
    TYPE = "onefold_spark"

    @classmethod
    def open(cls, connection: Any) -> Connection:
        connection.handle = session.SessionConnectionWrapper(_Handle(session_of(connection.credentials)))
        connection.state = ConnectionState.OPEN
        return connection
