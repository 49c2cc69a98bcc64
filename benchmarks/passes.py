"""Two passes in blocks of about 20, through `dbt run`: from the sources to the golden records.

python benchmarks/passes.py
"""

import argparse
import tempfile

import numpy as np
import pyarrow as pa
from generate import join, people
from measured import MeasuredProject

BLOCK = 20


def records(count):
    """Generated people with two blocking keys. Each key is wrong on a tenth of the records, so both passes merge."""
    table, random = people(count, seed=1), np.random.default_rng(1)
    person, blocks = table["entity"].cast(pa.int64()).to_numpy(), max(count // BLOCK, 1)
    columns = {"id": np.arange(count), "name": join(table["first_name"], table["last_name"], separator=" ")}
    for key in ("district", "branch"):
        own, wrong = random.integers(blocks, size=count)[person], random.integers(blocks, size=count)
        columns[key] = join(key, np.where(random.random(count) < 0.1, wrong, own))
    return pa.table(columns | {"street": table["street"]})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1_000_000)
    table = records(parser.parse_args().records)
    print("| Algorithm | Records | Entities | `dbt run` | Peak memory |\n|---|--:|--:|--:|--:|")
    for algorithm in ("vsr", "swoosh"):
        with tempfile.TemporaryDirectory() as folder:
            project = MeasuredProject(folder)
            project.entities["person"] = {
                "fields": {name: {} for name in table.column_names[1:]},
                "sources": {"people": project.load_arrow("people", table) | {"id": "id"}},
                "passes": {
                    "algorithm": algorithm,
                    "blocks": [["district"], ["branch"]],
                    "compare": {"name": {"measure": "levenshtein", "weight": 3}, "street": "jaro_winkler"},
                    "threshold": 0.75,
                    "confident": 0.9,
                },
            }
            project.install()
            seconds, gigabytes = project.measure("dbt", "run")
            ((entities,),) = project.query("select count(*) from person_golden")
        print(f"| `{algorithm}` | {len(table):,} | {entities:,} | {seconds:.1f} s | {gigabytes:.2f} GB |", flush=True)


if __name__ == "__main__":
    main()
