"""Five rules on three sources, up to the crosswalk, beside a bare script that does the same joins.

python benchmarks/rules.py
"""

import argparse
import statistics
import tempfile
import time

import duckdb
import numpy as np
import pyarrow as pa
from generate import SOURCES
from households import declare_people
from measured import MeasuredProject
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

RULES = [
    ["email", "first_name"],
    ["phone", "first_name"],
    ["first_name", "last_name", "born_on"],
    ["first_name", "last_name", "street"],
    ["first_name", "born_on", "postcode"],
]


def bare_script(database):
    """Lower case and trim, one self-join per rule, components, a stored crosswalk. Junk is known in advance."""
    fields = sorted({field for rule in RULES for field in rule})
    junk = "('', 'unknown', '1900-01-01', 'none@none.com')"
    keys = [f"case when lower(trim({f})) not in {junk} then lower(trim({f})) end as {f}" for f in fields]
    tables = " union all ".join(f"select '{source}' as source_name, * from raw.{source}" for source in SOURCES)
    joins = [f"select a.n, b.n as m from keys a join keys b using ({', '.join(r)}) where a.n < b.n" for r in RULES]
    with duckdb.connect(database) as db:
        db.execute(f"""create temp table keys as
            select row_number() over () - 1 as n, source_name, record_id, {", ".join(keys)} from ({tables})""")
        left, right = db.sql(" union all ".join(joins)).fetchnumpy().values()
        ((count,),) = db.sql("select count(*) from keys").fetchall()
        _, labels = connected_components(coo_array((np.ones(len(left)), (left, right)), (count, count)), directed=False)
        db.register("found", pa.table({"n": np.arange(count), "entity_id": labels}))
        db.execute(
            "create or replace table bare as select source_name, record_id, entity_id from keys join found using (n)"
        )


def onefold_project(folder, count):
    project = MeasuredProject(folder)
    entity = declare_people(project, count)
    used = {field for rule in RULES for field in rule}
    entity["fields"] = {name: field for name, field in entity["fields"].items() if name in used}
    entity |= {"rules": [{"name": "_".join(rule), "same": rule} for rule in RULES], "scoring": False}
    project.install()
    return project


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    count, runs = options.records, []
    for _ in range(options.repeats):
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            command = ("dbt", "run", "--select", "+person_crosswalk")
            start_up, _ = onefold_project(small, 10).measure(*command)
            project = onefold_project(large, count)
            seconds, gigabytes = project.measure(*command)
            start = time.perf_counter()
            bare_script(project.database)
            bare = time.perf_counter() - start
            runs.append((seconds, start_up, bare, (seconds - start_up) / bare, gigabytes))
    seconds, start_up, bare, ratio, gigabytes = map(statistics.median, zip(*runs, strict=True))
    print("| Records | `dbt run` | The same on 10 records | Bare script | Ratio after start-up | Peak memory |")
    print("|--:|--:|--:|--:|--:|--:|")
    print(f"| {count:,} | {seconds:.1f} s | {start_up:.1f} s | {bare:.1f} s | {ratio:.1f} | {gigabytes:.2f} GB |")


if __name__ == "__main__":
    main()
