"""`dbt build` on a local Spark cluster, against DuckDB: time, the driver's memory, and the work per record.

    .venv-spark/bin/python benchmarks/on_spark.py [--sizes 250000 1000000] [--sets folder ...]

The cluster has two executor processes of one core each, and a driver of 1 GB. A set is a folder as for accuracy.py.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path

from generate import PEOPLE_FIELDS, people, write_set
from households import SEED
from measured import MeasuredProject, declare_set
from spark_project import SparkProject

# The peak of dbt's own process, without the JVM that it starts.
DBT_WITH_PEAK = """
import pathlib, resource, sys
from dbt.cli.main import dbtRunner
assert dbtRunner().invoke(sys.argv[1:]).success
pathlib.Path("peak").write_text(str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))
"""
MARTS = ("thing_crosswalk", "thing_golden", "thing_links", "thing_review")


class ClusterProject(SparkProject, MeasuredProject):
    def target(self):
        (self.folder / "events").mkdir(exist_ok=True)
        target = super().target()
        target["server_side_parameters"] |= {
            "spark.master": "local-cluster[2,1,3072]",
            "spark.executor.memory": "3g",
            "spark.driver.memory": "1g",
            "spark.driver.defaultJavaOptions": f"-Xlog:gc:file={self.folder}/gc.log",
            "spark.eventLog.enabled": "true",
            "spark.eventLog.compress": "false",
            "spark.eventLog.dir": str(self.folder / "events"),
        }
        return target

    def task_metrics(self):
        lines = (line for path in (self.folder / "events").rglob("events_*") for line in path.open())
        return [json.loads(line)["Task Metrics"] for line in lines if '"Task Metrics"' in line]


def rows_that_differ(local, cluster, mart):
    ours, theirs = f"from {mart}", f"from '{cluster.warehouse}/{mart}/*.parquet'"
    ((count,),) = local.query(
        f"select count(*) from (({ours} except all {theirs}) union all ({theirs} except all {ours}))"
    )
    return count


def measure(folder, scratch):
    local, cluster = MeasuredProject(scratch / "local"), ClusterProject(scratch / "cluster")
    for project in (local, cluster):
        declare_set(project, "thing", folder)
        project.install()
    local.must("dbt", "build")
    seconds, _ = cluster.measure("python", "-c", DBT_WITH_PEAK, "build")
    metrics = cluster.task_metrics()

    ((count,),) = local.query("select count(*) from thing_crosswalk")
    differing = sum(rows_that_differ(local, cluster, mart) for mart in MARTS)
    # Other pauses leave garbage in the old generation.
    heap = max(map(int, re.findall(r"(?:\(Mixed\)|Full).*->(\d+)M\(", (cluster.folder / "gc.log").read_text())))
    return [
        f"{folder.name} | {count:,} | {differing:,} | {seconds:.0f} s",
        f"{int((cluster.folder / 'peak').read_text()) / 1024:.0f} MB | {heap} MB",
        f"{sum(task['Executor Run Time'] for task in metrics) / count:.2f} ms",
        f"{sum(task['Shuffle Write Metrics']['Shuffle Bytes Written'] for task in metrics) / count / 1000:.1f} kB",
        f"{sum(task['Output Metrics']['Bytes Written'] for task in metrics) / count / 1000:.1f} kB",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="*", default=[250_000, 1_000_000])
    parser.add_argument("--sets", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    print(
        "| Data | Records | Rows that differ | Time | Driver, Python | Driver, JVM | Task time | Shuffled | Written |"
    )
    print("|---|" + "--:|" * 8)
    for given in [*options.sets, *options.sizes]:
        with tempfile.TemporaryDirectory() as name:
            folder = given.resolve() if isinstance(given, Path) else Path(name) / "households"
            if not isinstance(given, Path):
                write_set(people(given, SEED), PEOPLE_FIELDS, folder)
            print("|", " | ".join(measure(folder, Path(name))), "|", flush=True)


if __name__ == "__main__":
    main()
