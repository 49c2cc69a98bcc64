"""A fuzzy lookup through `dbt run`, against a full scan by rapidfuzz on all cores.

    python benchmarks/lookup.py

The scan is timed on a slice of the input and scaled, and both must give the same answers on that slice.
"""

import argparse
import tempfile
import time

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from generate import Dice, join, people
from measured import MeasuredProject
from rapidfuzz.distance import JaroWinkler, Levenshtein
from rapidfuzz.process import cdist

SCORERS = {"levenshtein": Levenshtein.normalized_similarity, "jaro_winkler": JaroWinkler.similarity}
THRESHOLD = 85
SCAN_WIDTH = 10_000


def names(input_count, reference_count):
    """Distinct reference names. A third of the input is among them, a third is mistyped and a third is not listed."""
    records, dice = people(2 * (reference_count + input_count), seed=1, duplicates=False), Dice(2)
    full = join(records["first_name"], records["last_name"], separator=" ").drop_null()
    distinct = pc.utf8_title(full).unique()
    distinct = distinct.take(dice.random.permutation(len(distinct)))
    references, strangers = distinct[:reference_count], distinct[reference_count : reference_count + input_count]
    known = dice.mistype(references.take(dice.random.integers(reference_count, size=input_count)), 0.5)
    return dice.swap_in(known, 1 / 3, strangers), references


def scan(inputs, references, scorer):
    """The seconds spent in `cdist`, and each input's (first best row, score, count)."""
    inputs, references = pc.utf8_lower(inputs).to_pylist(), pc.utf8_lower(references).to_pylist()
    seconds, found = 0.0, [[] for _ in inputs]
    for start in range(0, len(references), SCAN_WIDTH):
        strip, began = references[start : start + SCAN_WIDTH], time.perf_counter()
        scores = cdist(inputs, strip, scorer=scorer, score_cutoff=THRESHOLD / 100 - 1e-4, workers=-1)
        seconds += time.perf_counter() - began
        for row, column in zip(*np.divmod(np.flatnonzero(scores > 0), len(strip)), strict=True):
            found[row].append((round(100 * scorer(inputs[row], strip[column]), 6), start + int(column)))
    answers = []
    for candidates in found:
        best = max((score for score, _ in candidates if score >= THRESHOLD), default=None)
        rows = [row for score, row in candidates if score == best]
        answers.append((min(rows, default=None), best, len(rows)))
    return seconds, answers


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--input", type=int, default=100_000)
    parser.add_argument("--reference", type=int, default=1_000_000)
    parser.add_argument("--slice", type=int, default=2000)
    options = parser.parse_args()
    inputs, references = names(options.input, options.reference)
    checked = inputs[: options.slice]
    print("| Measure | `dbt run` | Peak memory | Full scan | Ratio | Rows matched |\n|---|--:|--:|--:|--:|--:|")
    for measure, scorer in SCORERS.items():
        with tempfile.TemporaryDirectory() as folder:
            project = MeasuredProject(folder)
            project.lookups["named"] = {
                side: project.load_arrow(f"{side}_names", pa.table({"id": np.arange(len(texts)), "name": texts}))
                for side, texts in {"input": inputs, "lookup": references}.items()
            } | {
                "keys": [{"input": "name", "lookup": "name", "match": measure, "threshold": THRESHOLD}],
                "returns": {"found": "id"},
            }
            project.install()
            seconds, gigabytes = project.measure("dbt", "run")
            rows = project.query("select found, match_score, match_count from named order by id")
        scan_seconds, answers = scan(checked, references, scorer)
        assert [(row, score and round(score, 6), count) for row, score, count in rows[: len(checked)]] == answers
        scan_seconds *= len(inputs) / len(checked)
        matched = sum(count > 0 for *_, count in rows) / len(rows)
        figures = f"{seconds:.1f} s | {gigabytes:.2f} GB | {scan_seconds:.0f} s | {scan_seconds / seconds:.1f}x"
        print(f"| `{measure}` | {figures} | {matched:.0%} |", flush=True)


if __name__ == "__main__":
    main()
