"""How many errors a steward removes by answering the top of the review queue from the truth. It needs no dbt.

    python benchmarks/teaching.py folder [set ...] [--ways taught frozen slips]

The folder holds labelled sets, as for accuracy.py. Only their field types are declared. Errors are false and missed
pairs of records, and the decided pairs are left out of the count both before and after.
"""

import argparse
import statistics
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import yaml

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from entities import entity_of, keys_of

from onefold.arrays import sorted_distinct
from onefold.clustering.overrides import Decisions
from onefold.clustering.score_links import Scored
from onefold.engines import plain
from onefold.engines.duckdb import DuckDB
from onefold.graphs import components
from onefold.keys.duplicates import duplicate_columns
from onefold.pipeline.links import link_outcomes
from onefold.pipeline.resolve import cluster_rows
from onefold.pipeline.review import ranked
from onefold.pipeline.rows import as_table
from onefold.plan.schema import Plan
from onefold.scoring import Whole, idle_in, learn
from onefold.scoring.compare import compare
from onefold.scoring.nearest import search
from onefold.scoring.pairs import pack, unpack

ROUNDS, ANSWERS, SEED = 4, 50, 17
# For each way: whether the model learns from the answers, and the share of them that are wrong.
WAYS = {"taught": (True, 0), "frozen": (False, 0), "slips": (True, 0.05)}
NO_LINKS = pa.schema(dict.fromkeys(("priority", "left_key", "right_key"), pa.int64())).empty_table()


class Build(NamedTuple):
    model: pa.Table
    cluster_key: np.ndarray
    queue: pa.Table


class Memory:
    """Comparing and searching take most of a build's time, and decisions change neither. So each is done once."""

    def __init__(self):
        self.compared, self.searched, self.lock = {}, {}, threading.Lock()

    def compare(self, profile, left, right, subsidiary_words=()):
        pairs, setting = pack(left, right), (*profile.entity.matched, None, *subsidiary_words)
        with self.lock:
            known, outcomes = self.compared.get(setting, (pairs[:0], np.zeros((len(profile.columns), 0), np.uint16)))
            new = sorted_distinct(pairs[np.r_[known, -1][np.searchsorted(known, pairs)] != pairs])
            if len(new):
                found = compare(profile, *unpack(new), subsidiary_words=subsidiary_words)
                places = np.searchsorted(known, new)
                known, outcomes = np.insert(known, places, new), np.insert(outcomes, places, found, axis=1)
                self.compared[setting] = known, outcomes
        return outcomes.take(np.searchsorted(known, pairs), axis=1)

    def search(self, vectors, records, seekers, count, totals):
        asked = vectors.data.tobytes(), records.tobytes(), seekers.tobytes(), count
        if asked not in self.searched:
            self.searched[asked] = search(vectors, records, seekers, count, totals)
        return self.searched[asked]

    @contextmanager
    def in_use(self):
        with (
            patch("onefold.scoring.model.compare", self.compare),
            patch("onefold.scoring.train.compare", self.compare),
            patch("onefold.scoring.population.search", self.search),
        ):
            yield


class LabelledSet:
    """Its keys are cleansed once, and its first build serves every way."""

    def __init__(self, folder):
        declared = yaml.safe_load((folder / "entity.yml").read_text("utf-8"))
        entity = entity_of(declared["fields"], {name: {} for name in declared["sources"]}, scoring=True)
        rows = [
            (f"{row['source']}:{row['record_id']}", *(row[name] for name in entity.fields))
            for row in pq.read_table(folder / "records.parquet").to_pylist()
        ]
        self.plan, self.keys = Plan.model_construct(combinations=[]), keys_of(entity, rows)
        self.plan.__dict__["entity"] = entity
        truth = {
            (row["source"], row["record_id"]): row["entity"]
            for row in pq.read_table(folder / "truth.parquet").to_pylist()
        }
        names = zip(self.keys["source_name"].to_pylist(), self.keys["record_id"].to_pylist(), strict=True)
        self.truth = np.unique([truth[name] for name in names], return_inverse=True)[1]
        self.memory = Memory()
        self.first = self.build(Decisions())

    def build(self, decisions, model=None):
        """The stages from exact duplicates on. Without a `model`, one is learned."""
        entity, keys, engine = self.plan.entity, self.keys, DuckDB(duckdb.connect())
        for name, column in duplicate_columns(keys, entity, np.r_[*decisions.same, *decisions.different]).items():
            keys = keys.set_column(keys.column_names.index(name), name, [column])
        whole = Whole(lambda: keys, entity)
        with self.memory.in_use():
            model = model or learn(whole, decisions.same, decisions.different)
            scored = Scored(whole.without(idle_in(model)).profile, model, whole.scored(model))
            clusters = cluster_rows(self.plan, decisions, keys, NO_LINKS, scored)
        records, pairs = (engine.sql("from t", t=plain(rows)) for rows in (clusters, scored.pairs))
        queue = as_table(ranked(entity, decisions, records, link_outcomes(records), pairs))
        return Build(model, clusters["cluster_key"].to_numpy(), queue)

    def answered(self, learns, wrong_share):
        """The decided pairs, and the last build."""
        random, decisions, build = np.random.default_rng(SEED), Decisions(), self.first
        for _ in range(ROUNDS):
            for left, right in zip(*build.queue[:ANSWERS].select(["left_key", "right_key"]).columns, strict=True):
                pair = left.as_py(), right.as_py()
                is_same = (self.truth[pair[0]] == self.truth[pair[1]]) != (random.random() < wrong_share)
                decisions = self.with_answer(decisions, pair, "same" if is_same else "different")
            build = self.build(decisions, None if learns else self.first.model)
        return np.hstack([decisions.same, decisions.different]), build

    def with_answer(self, decisions, pair, decision):
        """An answer that contradicts earlier ones would stop the build, so the steward takes it back."""
        pairs = np.unique(np.c_[getattr(decisions, decision), sorted(pair)], axis=1)
        more = decisions._replace(**{decision: pairs})
        one, other = components(len(self.truth), *more.same)[more.different]
        return decisions if (one == other).any() else more

    def measure(self, build, decided):
        """The errors among the undecided pairs, and F1 among all."""
        truth, found = self.truth, build.cluster_key
        hits, claimed, real = (pairs_within(labels) for labels in (truth * len(truth) + found, found, truth))
        left_out = (np.equal(*truth[decided]) != np.equal(*found[decided])).sum()
        return claimed + real - 2 * hits - left_out, 2 * hits / (claimed + real)


def pairs_within(labels):
    sizes = np.unique(labels, return_counts=True)[1]
    return (sizes * (sizes - 1) // 2).sum()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    options = parser.parse_args()
    print("| Set | F1 before |", *(f"{way}: errors, removed, F1 |" for way in options.ways))
    removed = {way: [] for way in options.ways}
    for name in options.sets or sorted(path.parent.name for path in options.folder.glob("*/entity.yml")):
        labelled, cells = LabelledSet(options.folder / name), []
        for way in options.ways:
            decided, last = labelled.answered(*WAYS[way])
            (before, first_f1), (after, f1) = (labelled.measure(build, decided) for build in (labelled.first, last))
            removed[way].append((before - after) / max(before, 1))
            cells.append(f"{before:,}, {removed[way][-1]:.0%}, {f1:.3f} |")
        print(f"| {name} | {first_f1:.3f} |", *cells, flush=True)
    print("| mean | |", *(f"{statistics.mean(own):.1%} |" for own in removed.values()))


if __name__ == "__main__":
    main()
