"""The time of init, build and report on generated people, and the size of the page.

python benchmarks/report.py 20000 1000000
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.csv
from generate import SOURCES, people


def seconds(folder, command, *arguments):
    started = time.perf_counter()
    program = Path(sys.executable).parent / command
    subprocess.run([program, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return f"{time.perf_counter() - started:.0f} s"


def measure(count, folder):
    records, files = people(count, seed=1), [f"{source}.csv" for source in SOURCES]
    for source, name in zip(SOURCES, files, strict=True):
        own = records.filter(pc.field("source") == source).drop_columns(["source", "entity"])
        pyarrow.csv.write_csv(own, folder / name)
    return [
        f"{count:,}",
        seconds(folder, "onefold", "init", "--entity", "person", *files),
        seconds(folder, "dbt", "build"),
        seconds(folder, "onefold", "report", "person", "--output", "report.html"),
        f"{(folder / 'report.html').stat().st_size / 1000:.0f} kB",
    ]


if __name__ == "__main__":
    print("| Records | `onefold init` | `dbt build` | `onefold report` | Page |\n|---|---|---|---|---|")
    for count in map(int, sys.argv[1:] or [20_000]):
        with tempfile.TemporaryDirectory() as scratch:
            print("|", " | ".join(measure(count, Path(scratch))), "|", flush=True)
