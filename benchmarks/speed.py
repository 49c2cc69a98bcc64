"""onefold and Splink in turn, as whole processes, on generated households.

    python benchmarks/speed.py [--sizes 1000000 5000000] [--repeats 3] [--alone]

onefold's time is a first `dbt run --select +person_crosswalk` in a new project, with only field types declared, and
then writing the crosswalk to Parquet. Its sources are the same Parquet data that Splink reads.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

import duckdb
import pyarrow.compute as pc
import pyarrow.parquet as pq
from generate import PEOPLE_FIELDS, SOURCES, people
from households import SEED
from measured import MeasuredProject

EXPORT = """import duckdb
connection = duckdb.connect("scratch.duckdb", read_only=True)
connection.sql("select record_id, entity_id from person_crosswalk").to_parquet("out")
"""


def write_inputs(folder, count):
    records = people(count, SEED)
    pq.write_table(records.select(["record_id", "entity"]), folder / "truth.parquet")
    for source in SOURCES:
        own = records.filter(pc.field("source") == source).drop_columns(["source", "entity"])
        pq.write_table(own, folder / f"people_{source}.parquet")


def pairwise_f1(truth, crosswalk):
    def pairs(columns):
        return f"(select sum(n * (n - 1)) from (select count(*) as n from joined group by {columns}))"

    return duckdb.sql(f"""
        with joined as (from '{truth}' inner join read_parquet('{crosswalk}') using (record_id))
        select 2 * {pairs("entity, entity_id")} / ({pairs("entity")} + {pairs("entity_id")})""").fetchall()[0][0]


def new_project(folder, inputs):
    project = MeasuredProject(folder)
    for source in SOURCES:
        project.tables[source] = {"name": source, "meta": {"external_location": f"{inputs}/people_{source}.parquet"}}
    project.entities["person"] = {
        "fields": {name: {"type": kind} for name, kind in PEOPLE_FIELDS.items()},
        "sources": {source: {"source": ["raw", source], "id": "record_id"} for source in SOURCES},
    }
    project.install()
    return project


def run_onefold(folder, inputs):
    project = new_project(folder, inputs)
    seconds, gigabytes = project.measure("dbt", "run", "--select", "+person_crosswalk")
    return seconds + project.measure("python", "-c", EXPORT)[0], gigabytes


def run_splink(folder, inputs):
    script = Path(__file__).resolve().with_name("splink_households.py")
    return MeasuredProject(folder).measure("python", script, f"{inputs}/people_*.parquet", "out")


def run_whole_build(folder, inputs):
    project = new_project(folder, inputs)
    measured = project.measure("dbt", "build")
    project.must("python", "-c", EXPORT)
    return measured


def measure(runner, inputs):
    with tempfile.TemporaryDirectory() as folder:
        return *runner(folder, inputs), pairwise_f1(inputs / "truth.parquet", f"{folder}/out")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000_000, 5_000_000])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--alone", action="store_true", help="time onefold to the crosswalk, and nothing else")
    options = parser.parse_args()
    runners = {"onefold, to the crosswalk": run_onefold}
    if not options.alone:
        runners |= {"Splink": run_splink, "onefold, whole `dbt build`": run_whole_build}
    print("| Records | Run | Time | Against the first | Peak memory | F1 |\n|--:|---|--:|--:|--:|--:|")
    for count in options.sizes:
        with tempfile.TemporaryDirectory() as inputs:
            write_inputs(Path(inputs), count)
            rounds = [[measure(runner, Path(inputs)) for runner in runners.values()] for _ in range(options.repeats)]
        for place, title in enumerate(runners):
            seconds, gigabytes, f1 = map(statistics.median, zip(*(runs[place] for runs in rounds), strict=True))
            ratio = statistics.median(runs[place][0] / runs[0][0] for runs in rounds)
            print(
                f"| {count:,} | {title} | {seconds:.1f} s | {ratio:.2f} | {gigabytes:.2f} GB | {f1:.4f} |", flush=True
            )


if __name__ == "__main__":
    main()
