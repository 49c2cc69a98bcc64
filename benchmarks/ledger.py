"""What lasting ids cost: the ledger's share of a full `dbt build`, after one night and after many.

    python benchmarks/ledger.py

Each night 1% of the records change: a third are deleted, a third arrive and a third take another person's values.
Records are matched by one rule: the quickest build, in which the ledger weighs most.
"""

import argparse
import json
import tempfile

import numpy as np
import pyarrow as pa
from generate import people
from households import SEED, declare_people
from measured import MeasuredProject


def nights(count):
    pool, random = people(count + count // 5, SEED), np.random.default_rng(SEED)
    order, step = random.permutation(len(pool)), count // 300
    values = np.arange(len(pool))
    for start in range(0, len(pool) - count, step):
        rows = np.sort(order[start : start + count])
        named = {name: pool[name].take(rows) for name in ("source", "record_id")}
        yield pa.table(named | {n: pool[n].take(values[rows]) for n in pool.column_names if n not in named})
        values[random.choice(rows, step)] = random.choice(rows, step)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--nights", type=int, default=30)
    options = parser.parse_args()
    print("| Earlier nights | Ledger rows | `dbt build` | The ledger model | Adds |\n|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        project = MeasuredProject(folder, threads=1)
        for night, records in zip(range(options.nights + 1), nights(options.records), strict=False):
            entity = declare_people(project, options.records, records)
            entity |= {"rules": [{"name": "person", "same": ["first_name", "last_name", "born_on"]}], "scoring": False}
            project.install()
            if night not in (1, options.nights):
                project.must("dbt", "run", "--quiet", "--select", "+person_ledger")
                continue
            seconds, _ = project.measure("dbt", "build")
            results = json.loads((project.folder / "target/run_results.json").read_bytes())["results"]
            (own,) = (r["execution_time"] for r in results if r["unique_id"].endswith(".person_ledger"))
            ((rows,),) = project.query("select count(*) from person_ledger")
            print(f"| {night} | {rows:,} | {seconds:.1f} s | {own:.2f} s | {own / (seconds - own):.0%} |", flush=True)


if __name__ == "__main__":
    main()
