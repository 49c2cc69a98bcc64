"""One Spark for all tests, in this process: a cold one takes longer to start than most builds take."""

import os
import socket

import pytest
from project import ROOT
from spark.both_engines import WarmProject


@pytest.fixture(scope="session")
def connect_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="session", autouse=True)
def spark(tmp_path_factory, connect_port):
    """Started by dbt from the demo's target, with a Connect server beside it."""
    from pyspark.sql import SparkSession

    server = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": connect_port,
    }
    options = " ".join(f"--conf {name}={value}" for name, value in server.items())
    os.environ.update(
        ONEFOLD_SPARK_FOLDER=str(tmp_path_factory.mktemp("spark")),
        ONEFOLD_SPARK_PARTITIONS="1",
        ONEFOLD_SPARK_DRIVER_MEMORY="3g",
        SPARK_CONF_DIR=str(ROOT / "profiles/tiny-spark"),
        PYSPARK_SUBMIT_ARGS=f"{options} pyspark-shell",
        # Executors import the steps that tests define.
        PYTHONPATH=str(ROOT / "tests"),
    )
    starter = WarmProject(tmp_path_factory.mktemp("starter"))
    starter.save()
    starter.must("dbt", "debug", "--connection")
    session = SparkSession.builder.getOrCreate()
    yield session
    session.stop()
