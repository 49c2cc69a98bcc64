"""The sample of merged pairs, and its interval, in simulation."""

from collections import Counter
from itertools import combinations

import duckdb
import pyarrow as pa
import pytest
from scipy.stats import chisquare

from onefold.engines.duckdb import DuckDB
from onefold.results.precision import draw, estimate

ROUNDS = 150
# Each entity, as the sizes of the true entities that it has merged.
MERGES = {
    "errors everywhere": [[2]] * 400 + [[3]] * 80 + [[1, 1]] * 40 + [[2, 1]] * 15,
    "errors in a few large entities": [[2]] * 450 + [[3]] * 50 + [[9, 7], [14, 2], [4, 4, 4]],
    "nearly all pairs in one entity": [[2]] * 100 + [[80, 12, 3]],
}


def crosswalk_of(entities):
    """A record's id starts with its true entity."""
    rows = [
        {"source_name": "s", "record_id": f"{entity}.{part}-{number}", "entity_id": str(entity)}
        for entity, sizes in enumerate(entities)
        for part, size in enumerate(sizes)
        for number in range(size)
    ]
    engine = DuckDB(duckdb.connect(config={"threads": 1}))
    return engine.stored(engine.sql("from t", t=pa.Table.from_pylist(rows)))


@pytest.mark.parametrize("name", MERGES)
def test_the_interval_covers_the_true_precision_about_95_times_in_100(name):
    crosswalk, entities = crosswalk_of(MERGES[name]), MERGES[name]
    true_pairs = sum(size * (size - 1) for sizes in entities for size in sizes)
    precision = true_pairs / sum(sum(sizes) * (sum(sizes) - 1) for sizes in entities)
    found = []
    for seed in range(ROUNDS):
        pairs = draw(crosswalk, seed, 100).pairs
        found.append(
            estimate("same" if one.split("-")[0] == other.split("-")[0] else "different" for one, other in pairs)
        )
    assert 0.91 <= sum(each.low <= precision <= each.high for each in found) / ROUNDS <= 0.99
    assert sum(each.precision for each in found) / ROUNDS == pytest.approx(precision, abs=0.01)


def test_every_pair_is_as_likely_to_come_first():
    crosswalk = crosswalk_of([[5], [2], [2], [3], [1]])
    firsts = Counter(frozenset(draw(crosswalk, seed).pairs[0]) for seed in range(90))
    assert len(firsts) == draw(crosswalk, 0).merged_pairs == 15
    assert chisquare(list(firsts.values())).pvalue > 0.01


def test_new_records_leave_the_rest_of_the_sample_in_its_order():
    before, after = (draw(crosswalk_of([[3]] * count), 1, 20).pairs for count in (200, 230))
    kept = [pair for pair in after if pair in before]
    assert len(kept) >= 14
    assert kept == before[: len(kept)]
    assert {frozenset(pair) for pair in draw(crosswalk_of([[3]]), 1).pairs} == set(
        map(frozenset, combinations(["s:0.0-0", "s:0.0-1", "s:0.0-2"], 2))
    )


def test_an_unsure_pair_could_be_either():
    sure, unsure = estimate(["same"] * 9 + ["different"]), estimate(["same"] * 9 + ["unsure"])
    assert (unsure.precision, unsure.low, unsure.high) == (1, sure.low, 1)
    assert estimate(["unsure"]) is estimate([]) is None
