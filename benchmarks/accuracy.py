"""Pairwise F1 of onefold and of Splink, on generated data and on any folder of labelled sets.

    python benchmarks/accuracy.py [folder] [--splink-python path | --alone]

A set is a folder of three files, as generate.py writes them: records.parquet (source, record_id and the fields),
truth.parquet (source, record_id, entity) and entity.yml (`fields` with types, and `sources`).
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import yaml
from generate import KINDS, PEOPLE_FIELDS, people, write_set
from measured import MeasuredProject, declare_set
from speed import pairwise_f1

HERE = Path(__file__).resolve().parent
SEED = 404
USUAL_THRESHOLD = 0.9
THRESHOLDS = [0.01, 0.05, 0.1, 0.3, 0.5, 0.7, USUAL_THRESHOLD, 0.95, 0.99, 0.999, 0.9999, 0.99999, 0.999999]


def run_onefold(scratch, sets):
    """One project, with an entity for each set."""
    project = MeasuredProject(scratch / "project")
    for folder in sets:
        declare_set(project, folder.name, folder)
    project.install()
    project.must("dbt", "run", "--select", *(f"+{name}_crosswalk" for name in project.entities))
    return project


def onefold_f1(project, folder, scratch):
    found = f"select source_name || ':' || record_id as record_id, entity_id from {folder.name}_crosswalk"
    project.query(f"copy ({found}) to '{scratch}/found.parquet'")
    return pairwise_f1(truth_of(folder, scratch), scratch / "found.parquet")


def splink_f1s(python, folder, scratch):
    """F1 at each threshold. The households have a setup of their own, which knows that relatives share a home."""
    records, crosswalk = folder / "records.parquet", f"{scratch}/{folder.name}_{{}}.parquet"
    if folder == scratch / "households":
        command, truth = [HERE / "splink_households.py", records], folder / "truth.parquet"
    else:
        entity = json.dumps(yaml.safe_load((folder / "entity.yml").read_text("utf-8")))
        command, truth = [HERE / "splink_sets.py", records, entity], truth_of(folder, scratch)
    subprocess.run([python, *command, crosswalk, *map(str, THRESHOLDS)], check=True)
    return {threshold: pairwise_f1(truth, crosswalk.format(threshold)) for threshold in THRESHOLDS}


def truth_of(folder, scratch):
    truth = duckdb.read_parquet(str(folder / "truth.parquet")).select("source || ':' || record_id as record_id, entity")
    truth.to_parquet(str(scratch / "truth.parquet"))
    return scratch / "truth.parquet"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", help="holds a folder for each labelled set")
    parser.add_argument("--splink-python", default=sys.executable, help="an interpreter that has Splink")
    parser.add_argument("--alone", action="store_true", help="leave Splink out")
    parser.add_argument("--records", type=int, default=100_000, help="in each generated set")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        sets = [scratch / ("households" if name == "people" else name) for name in KINDS]
        for folder, (generate, types, kind) in zip(sets, KINDS.values(), strict=True):
            write_set(generate(options.records, SEED), types, folder, kind)
        write_set(people(options.records, SEED, duplicates=False), PEOPLE_FIELDS, scratch / "no_duplicates")
        sets += sorted(path.parent for path in options.folder.glob("*/entity.yml")) if options.folder else []
        project = run_onefold(scratch, [*sets, scratch / "no_duplicates"])

        print(f"| Set | Records | onefold | Splink at {USUAL_THRESHOLD} | Splink at its best |\n|---|--:|--:|--:|--:|")
        for folder in sets:
            ((count,),) = project.query(f"select count(*) from {folder.name}_crosswalk")
            f1s = [onefold_f1(project, folder, scratch)]
            if not options.alone:
                theirs = splink_f1s(options.splink_python, folder, scratch)
                f1s += [theirs[USUAL_THRESHOLD], max(theirs.values())]
            figures = " | ".join(f"{f1:.3f}" for f1 in f1s)
            print(f"| {folder.name} | {count:,} | {figures} |", flush=True)
        ((merged,),) = project.query("select count(*) from no_duplicates_crosswalk where group_size > 1")
        print(f"\nOf {options.records:,} distinct people in households, {merged:,} are merged with another.")


if __name__ == "__main__":
    main()
