"""Each command as a whole process, on generated people in three CSV files, and the size of the report.

python benchmarks/commands.py 10000 1000000
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.csv
from generate import SOURCES, people


def seconds(folder, command, *arguments):
    started = time.perf_counter()
    program = Path(sys.executable).parent / command
    subprocess.run([program, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return f"{time.perf_counter() - started:.1f} s"


def measure(count, folder):
    records, files = people(count, seed=1), [f"{source}.csv" for source in SOURCES]
    for source, name in zip(SOURCES, files, strict=True):
        own = records.filter(pc.field("source") == source).drop_columns(["source", "entity"])
        pyarrow.csv.write_csv(own, folder / name)
    entity = records["entity"].cast("int64").to_numpy()
    largest = np.bincount(entity).argmax()
    one, duplicate, stranger = (
        f"{row['source']}:{row['record_id']}"
        for row in records.take([*np.flatnonzero(entity == largest)[:2], np.argmax(entity != largest)]).to_pylist()
    )
    return {
        "`onefold init`": seconds(folder, "onefold", "init", "--entity", "person", *files),
        "`onefold scaffold`": seconds(folder, "onefold", "scaffold"),
        "`dbt build`": seconds(folder, "dbt", "build"),
        "`dbt build` again": seconds(folder, "dbt", "build"),
        "`onefold explain`, two records of one person": seconds(folder, "onefold", "explain", "person", one, duplicate),
        "`onefold explain`, two strangers": seconds(folder, "onefold", "explain", "person", one, stranger),
        "`onefold report`": seconds(folder, "onefold", "report", "person", "--output", "report.html"),
        "The report's page": f"{(folder / 'report.html').stat().st_size / 1000:.0f} kB",
    }


def main():
    sizes, found = [int(size) for size in sys.argv[1:] or [10_000]], []
    for count in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            found.append(measure(count, Path(scratch)))
    print("| Command | " + " | ".join(f"{size:,} rows" for size in sizes) + " |\n|---|" + "--:|" * len(sizes))
    for title in found[0]:
        print(f"| {title} | " + " | ".join(figures[title] for figures in found) + " |")


if __name__ == "__main__":
    main()
