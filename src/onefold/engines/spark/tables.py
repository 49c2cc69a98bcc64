"""Making and dropping Parquet tables."""

from pyspark.sql import DataFrame, SparkSession


def create_empty(spark: SparkSession, name: str, like: DataFrame) -> None:
    spark.catalog.createTable(name, source="parquet", schema=like.schema.toNullable())


def create_whole(spark: SparkSession, name: str, rows: DataFrame) -> None:
    """Spark lists the table only once all its files are written."""
    clear_folder(spark, name)
    rows.write.saveAsTable(name, "parquet")


def overwrite(spark: SparkSession, name: str, rows: DataFrame) -> None:
    """The rows may be read from the table itself, so they are first stored beside it."""
    beside = name.replace("`", "") + "__rewritten"
    drop(spark, beside)
    create_whole(spark, beside, rows)
    spark.table(beside).write.insertInto(name, overwrite=True)
    drop(spark, beside)


def drop(spark: SparkSession, name: str) -> None:
    spark.sql(f"drop table if exists {name} purge")


def clear_folder(spark: SparkSession, name: str) -> None:
    """A killed write leaves files that no table owns, and Spark refuses to make the table again over them."""
    if spark.catalog.tableExists(name):
        return
    schema, table = name.replace("`", "").split(".")
    location = spark.sql(f"describe schema `{schema}`").where("info_name = 'Location'").collect()[0]["info_value"]
    # Connect has no file system. Overwriting with no partitions and no marker file leaves an empty folder.
    options = {"partitionOverwriteMode": "static", "mapreduce.fileoutputcommitter.marksuccessfuljobs": "false"}
    nothing = spark.sql("select 0 as part, 0 as value where false").write.options(**options)
    nothing.parquet(f"{location}/{table.lower()}", "overwrite", "part")
