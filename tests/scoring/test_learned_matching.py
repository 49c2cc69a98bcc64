import numpy as np
import pyarrow as pa
import pytest
from scoring.scored_entities import declared, precision_and_recall, rows_of, run

from benchmarks.generate import COMPANY_FIELDS, PEOPLE_FIELDS, SOURCES, companies, people
from onefold.scoring import train

THREE_SOURCES = {source: {} for source in SOURCES}


def resolved(records, types, sources=THREE_SOURCES, **options):
    entity = declared(types, sources, **options)
    return run(entity, rows_of(records, entity))


def merged_share(result):
    return (np.bincount(result.clusters)[result.clusters] > 1).mean()


@pytest.mark.parametrize("count", [200, 8000])
def test_people_in_households_are_told_apart(count):
    records = people(count, seed=11)
    assert min(precision_and_recall(records, resolved(records, PEOPLE_FIELDS))) > 0.97


def test_a_sample_of_the_blocks_teaches_as_much(monkeypatch):
    monkeypatch.setattr(train, "MAX_ANCHORS", 2000)
    monkeypatch.setattr(train, "CHEAP_CANDIDATES", 0)
    records = people(8000, seed=11)
    assert min(precision_and_recall(records, resolved(records, PEOPLE_FIELDS))) > 0.97


def test_branches_and_neighbours_are_told_apart():
    records = companies(4000, seed=12)
    assert min(precision_and_recall(records, resolved(records, COMPANY_FIELDS))) > 0.95


@pytest.mark.parametrize(("generate", "types"), [(people, PEOPLE_FIELDS), (companies, COMPANY_FIELDS)])
def test_distinct_records_stay_apart(generate, types):
    assert merged_share(resolved(generate(5000, seed=13, duplicates=False), types)) < 0.005


def test_the_dial_trades_recall_for_precision():
    records = people(5000, seed=14)
    types = {name: PEOPLE_FIELDS[name] for name in ("first_name", "last_name", "street", "postcode")}
    usual = precision_and_recall(records, resolved(records, types))
    strict = precision_and_recall(records, resolved(records, types, scoring={"min_probability": 0.95}))
    assert strict[0] > usual[0]
    assert strict[1] < usual[1]


def test_a_city_adds_little_to_its_postcode():
    pairs = resolved(people(8000, seed=15), PEOPLE_FIELDS).pairs.to_pylist()
    agreeing = [pair for pair in pairs if pair["city_evidence"] == "same"]
    beside_postcode = [pair["city_weight"] for pair in agreeing if pair["postcode_evidence"] == "same"]
    alone = [pair["city_weight"] for pair in agreeing if pair["postcode_evidence"] is None]
    assert max(beside_postcode) < 1 < np.mean(alone)


def test_a_rare_name_weighs_more_than_a_common_one():
    rows = [(f"a:{i}", "smith", f"person{i}@quillon.io") for i in range(300)]
    rows += [
        ("b:1", "smith", "person7@quillon.io"),
        ("a:300", "zabala", "z@harbor.io"),
        ("b:2", "zabala", "z@harbor.io"),
    ]
    result = run(declared({"last": "family_name", "email": "email"}, {"a": {}, "b": {}}), rows)
    weights = {p["left_key"]: p["last_weight"] for p in result.pairs.to_pylist() if p["email_evidence"] == "same"}
    assert weights[300] > weights[7] + 5


def test_fields_that_never_agree_are_learned_to_mean_nothing():
    records, random = people(4000, seed=16), np.random.default_rng(0)
    noise = {f"code_{number}": "identifier" for number in range(14)} | {"created_on": "date"}
    for name, kind in noise.items():
        values = random.integers(10_000, 20_000 if kind == "date" else 10**9, len(records))
        values = values.astype("datetime64[D]") if kind == "date" else values
        records = records.append_column(name, pa.array(values).cast(pa.string()))
    assert min(precision_and_recall(records, resolved(records, PEOPLE_FIELDS | noise))) > 0.95


def test_one_company_with_very_many_records_is_one_entity():
    rows = [(f"a:{i}", "Quillon Logistics" if i % 9 else "Quilon Logistics", f"order {i * 7919}") for i in range(3000)]
    rows += [(f"a:{3000 + i}", "Harbor Dental", f"order {i * 104729}") for i in range(500)]
    result = run(declared({"name": "company_name", "note": "text"}), rows)
    assert sorted(np.unique(result.clusters, return_counts=True)[1]) == [500, 3000]


@pytest.mark.parametrize(
    ("types", "make"),
    [
        ({"name": "full_name", "email": "email"}, lambda i: (f"Person{i} Sample{i}", f"user{i}@quillon.io")),
        ({"title": "text"}, lambda i: (f"Widget model {i} blue",)),
        ({"name": "company_name"}, lambda i: (f"Fernhill Fund {i}",)),
        (
            {"street": "address", "zip": "postcode"},
            lambda i: (f"{i % 150 + 1} Alder Court", f"{45400 + i // 150 * 37}"),
        ),
    ],
)
def test_serial_numbers_are_not_typos(types, make):
    assert merged_share(run(declared(types), [(f"a:{i}", *make(i)) for i in range(1500)])) == 0


def test_one_junk_identity_does_not_spoil_the_other_matches():
    records = people(4000, seed=17)
    entity = declared(PEOPLE_FIELDS, THREE_SOURCES)
    rows = rows_of(records, entity)
    junk = [
        (f"web:{9000 + i}", "Una", "Birchall", "1980-02-03", "una@harbor.io", *row[5:])
        for i, row in enumerate(rows[:800])
    ]
    result = run(entity, rows + junk)
    real = result.keys["record_id"].cast(pa.int64()).to_numpy() < 9000
    result = result._replace(keys=result.keys.filter(real), clusters=result.clusters[real])
    assert min(precision_and_recall(records, result)) > 0.95


def test_products_with_codes_of_their_own_stay_apart_and_respaced_codes_meet():
    lines = [
        f"{brand} {thing}" for brand in ("Norda", "Velt", "Okami") for thing in ("steam oven", "soundbar", "kettle")
    ]
    titles = [f"{line} with timer {line[:2]}{place}80{finish}" for place, line in enumerate(lines) for finish in "BWS"]
    rows = [(f"a:{number}", title) for number, title in enumerate([*titles, "Norda steam oven with timer No080-B"])]
    assert run(declared({"title": "text"}), rows).clusters.tolist() == [*range(len(titles)), 0]
