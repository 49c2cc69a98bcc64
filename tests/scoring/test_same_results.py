import random
from typing import get_args

import duckdb
import numpy as np
import pyarrow as pa
import pytest
from entities import keys_of
from scoring.scored_entities import declared, rows_of, run

from benchmarks.generate import COMPANY_FIELDS, PEOPLE_FIELDS, SOURCES, companies, people
from onefold.declaration.field import TypeName
from onefold.errors import OnefoldError
from onefold.scoring import MODEL_SCHEMA, Whole, compare_pairs, profile
from onefold.scoring.pairs import unpack
from onefold.scoring.score import LEAST_SCORE
from onefold.scoring.table import from_table

KINDS = {"people": (people, PEOPLE_FIELDS), "companies": (companies, COMPANY_FIELDS | {"city": "text"})}


@pytest.fixture(scope="module", params=KINDS)
def usual(request):
    generate, types = KINDS[request.param]
    entity = declared(types, {source: {"duplicate_free": source == "web"} for source in SOURCES})
    rows = rows_of(generate(1500, seed=21), entity)
    return entity, rows, run(entity, rows)


def test_row_order_threads_and_partitions_change_nothing(usual, monkeypatch):
    entity, rows, expected = usual
    monkeypatch.setattr("onefold.scoring.population.PAIRS_AT_A_TIME", 700)
    threads = pa.cpu_count()
    pa.set_cpu_count(1 if threads > 1 else 2)
    try:
        found = run(entity, random.Random(1).sample(rows, len(rows)))
    finally:
        pa.set_cpu_count(threads)
    assert found.model == expected.model
    assert found.pairs.to_pylist() == expected.pairs.to_pylist()
    assert found.clusters.tolist() == expected.clusters.tolist()


def test_a_stored_model_scores_the_same_in_any_row_order(usual):
    entity, _, expected = usual
    stored = duckdb.from_arrow(expected.model).order("hash(subject, detail)").to_arrow_table().cast(MODEL_SCHEMA)
    assert Whole(lambda: expected.keys, entity).scored(stored) == expected.pairs


def test_the_quick_bound_drops_no_pair_worth_keeping(usual):
    entity, _, expected = usual
    counted = profile(expected.keys, entity)
    left, right = unpack(Whole(lambda: expected.keys, entity).candidates(from_table(expected.model, entity).rules))
    possible = counted.may_match(left, right) & (left != right)
    compared = compare_pairs(
        profile(expected.keys, entity), expected.model, right[possible], left[possible]
    ).to_pylist()
    kept = [pair for pair in expected.pairs.to_pylist() if pair["left_key"] != pair["right_key"]]
    assert [pair for pair in compared if pair["score"] >= LEAST_SCORE] == kept


def test_a_stored_model_serves_a_new_source_but_not_a_new_field():
    types = {"name": "full_name", "email": "email"}
    model = run(declared(types), [("a:1", "Una Birch", "una@harbor.io")]).model
    grown = declared(types, {"a": {}, "b": {}})
    keys = keys_of(grown, [("a:1", "Una Birch", "una@harbor.io"), ("b:1", "U Birch", "una@harbor.io")])
    assert Whole(lambda: keys, grown).scored(model)["score"][0].as_py() > 0.9
    wider = declared(types | {"phone": "phone"})
    with pytest.raises(OnefoldError, match="phone"):
        Whole(lambda: keys_of(wider, []), wider).scored(model)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("kind", get_args(TypeName))
@pytest.mark.parametrize(
    "values", [[], [None], ["x"], ["", None, "?"], ["7", "7", "-", "é" * 900, "山", "1e9", "2001-02-30"]]
)
def test_odd_inputs_give_finite_weights(kind, values):
    other = {"latitude": "longitude", "longitude": "latitude"}.get(kind, kind)
    entity = declared({"one": kind, "other": other}, {"a": {"duplicate_free": True}, "b": {}})
    result = run(entity, [(f"{'ab'[i % 2]}:{i}", value, values[i - 1]) for i, value in enumerate(values)])
    assert len(result.clusters) == len(values)
    weights = [row["weight"] for row in result.model.to_pylist() if row["topic"] == "level"]
    assert np.isfinite([*weights, *result.pairs["score"].to_pylist(), *result.pairs["one_weight"].to_pylist()]).all()
