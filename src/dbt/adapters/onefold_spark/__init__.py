"""The dbt adapter `onefold_spark`: dbt-spark, with Python models run in a session or through Spark Connect."""

from pathlib import Path

from dbt.adapters.base.plugin import AdapterPlugin

from .adapter import Onefold_SparkAdapter
from .connections import OnefoldSparkCredentials

Plugin = AdapterPlugin(
    adapter=Onefold_SparkAdapter,
    credentials=OnefoldSparkCredentials,
    include_path=str(Path(__file__).parent / "include"),
    dependencies=["spark"],
    project_name="dbt_onefold_spark",
)
