"""What must hold on tables that the defaults were not made for."""

import random

import numpy as np
import pyarrow as pa
import pytest
from scoring.scored_entities import declared, precision_and_recall, rows_of, run

from benchmarks.generate import KINDS, PEOPLE_FIELDS, SOURCES, Dice, people

THREE_SOURCES = {source: {} for source in SOURCES}
IDLE_FIELDS = {"note": "text", "channel": "category", "amount": "number"}


def with_idle_fields(rows, seed):
    dice, words = (
        random.Random(seed),
        ["call", "refund", "late", "invoice", "visit", "paid", "trial", "upgrade", "fair"],
    )
    return [(*row, " ".join(dice.choices(words, k=4)), dice.choice("abcd"), str(dice.randint(5, 900))) for row in rows]


def topic(result, name):
    return sorted(row["subject"] for row in result.model.to_pylist() if row["topic"] == name)


@pytest.mark.parametrize("name", ["people", "chains", "products"])
def test_idle_fields_change_nothing(name):
    generate, types, _ = KINDS[name]
    entity = declared(types, THREE_SOURCES)
    rows = rows_of(generate(1500, seed=51), entity)
    rows += [(f"web:{9000 + n}", *rows[0][1:]) for n in range(300)]
    plain, idle = run(entity, rows), run(declared(types | IDLE_FIELDS, THREE_SOURCES), with_idle_fields(rows, 1))
    assert topic(idle, "idle") == sorted(IDLE_FIELDS)
    assert idle.clusters.tolist() == plain.clusters.tolist()
    assert idle.pairs["score"].equals(plain.pairs["score"])


def test_a_size_in_a_field_of_its_own_is_not_idle():
    generate, types, _ = KINDS["products"]
    goods = rows_of(generate(400, seed=52, duplicates=False), declared(types))
    rows = [(f"a:{n} {size}", *row[1:], size) for n, row in enumerate(goods) for size in ("S", "M", "L", "XL")]
    result = run(declared(types | {"size": "category"}), rows)
    assert topic(result, "idle") == []
    assert len(set(result.clusters)) > 0.98 * len(rows)


def test_a_field_that_alone_holds_merges_back_is_named():
    types = {name: PEOPLE_FIELDS[name] for name in ("first_name", "last_name", "phone", "street", "postcode")}
    records = people(2000, seed=53)
    assert topic(run(declared(types, THREE_SOURCES), rows_of(records, declared(types))), "holds_back") == []
    days = np.random.default_rng(0).integers(12_000, 20_000, len(records)).astype("datetime64[D]")
    entity = declared(types | {"joined": "date"}, THREE_SOURCES)
    result = run(entity, rows_of(records.append_column("joined", pa.array(days).cast(pa.string())), entity))
    assert topic(result, "holds_back") == ["joined"]


def test_hundreds_of_differing_records_of_one_person_stay_one_entity():
    entity, dice = declared(PEOPLE_FIELDS, THREE_SOURCES), random.Random(2)
    una = ("Una", "Birchall", "1980-02-03", "una@harbor.io", "212-604-1827", "9 Weir Street", "Dayton", "45402")

    def written(value):
        at = dice.randrange(len(value))
        return dice.choices([value, None, value[:at] + value[at + 1 :]], [16, 2, 1])[0]

    rows = rows_of(people(2000, seed=54), entity) + [(f"web:{9000 + n}", *map(written, una)) for n in range(700)]
    result = run(entity, rows)
    hers = result.clusters[result.keys["record_id"].cast(pa.int64()).to_numpy() >= 9000]
    assert np.bincount(hers).max() >= 693


def test_accuracy_falls_smoothly_as_letters_are_misread():
    generate, types, _ = KINDS["companies"]
    records, entity, scores = (
        generate(2000, seed=55),
        declared({"name": types["name"], "zip": "postcode"}, THREE_SOURCES),
        [],
    )
    for share in (0, 0.04, 0.08, 0.12):
        dice = random.Random(3)
        names = records["name"].to_pylist()
        misread = ["".join(dice.choice("aeinrst") if dice.random() < share else c for c in name) for name in names]
        table = records.drop_columns("name").append_column("name", [misread]).append_column("zip", records["postcode"])
        precision, recall = precision_and_recall(records, run(entity, rows_of(table, entity)))
        scores.append(2 * precision * recall / (precision + recall))
    assert max(-np.diff(scores)) < 0.25
    assert scores[-1] > scores[0] / 2


def test_sources_that_never_repeat_themselves_need_not_say_so():
    generate, types, _ = KINDS["products"]
    records = generate(3000, seed=56)
    firsts = {}
    for place, pair in enumerate(zip(records["source"].to_pylist(), records["entity"].to_pylist(), strict=True)):
        firsts.setdefault(pair, place)
    records = records.take(list(firsts.values()))
    result = run(declared(types, THREE_SOURCES), rows_of(records, declared(types)))
    rates = {
        (row["subject"], row["detail"]): row["same"] for row in result.model.to_pylist() if row["topic"] == "sources"
    }
    assert rates["crm", "crm"] < rates["crm", "web"] / 10
    assert min(precision_and_recall(records, result)) > 0.9


def test_a_source_that_writes_titles_its_own_way_is_matched_beside_two_that_agree():
    dice, words = random.Random(5), Dice(5).words(4000).to_pylist()
    rows = []
    for n in range(700):
        title, year = dice.sample(words, 4), str(dice.randint(1950, 2020))
        rows += [(f"{source}:{n}", " ".join(title), year) for source in "ab"]
        rows.append((f"c:{n}", " ".join([*title[:3], dice.choice(words)]), year))
    result = run(declared({"title": "text", "year": "number"}, {"a": {}, "b": {}, "c": {}}), rows)
    assert (result.clusters[:700] == result.clusters[1400:]).mean() > 0.9
    assert len(set(result.clusters[:700])) == 700


def test_a_detail_that_changes_between_a_persons_records_does_not_keep_them_apart():
    dice, words = random.Random(6), Dice(6).words(3000).to_pylist()
    rows = []
    for n in range(500):
        person, first_year = dice.sample(words, 2), dice.randint(1600, 1750)
        rows += [(f"a:{4 * n + deed}", *person, str(first_year + dice.randint(0, 20))) for deed in range(4)]
    clusters = run(declared({"first": "given_name", "last": "family_name", "year": "number"}), rows).clusters
    assert (clusters.reshape(-1, 4) == clusters[::4, None]).all(axis=1).mean() > 0.9


def test_a_chain_is_matched_by_where_its_branches_are():
    dice, rows = random.Random(4), []
    for n in range(600):
        latitude, longitude = dice.uniform(51, 52), dice.uniform(-1, 1)
        for source in "ab":
            rows.append(
                (f"{source}:{n}", "Beanpost", *(f"{x + dice.gauss(0, 5e-5):.6f}" for x in (latitude, longitude)))
            )
    clusters = run(
        declared({"name": "company_name", "lat": "latitude", "lon": "longitude"}, {"a": {}, "b": {}}), rows
    ).clusters
    assert (clusters[:600] == clusters[600:]).mean() > 0.95
    assert len(set(clusters[:600])) > 595


@pytest.mark.parametrize("name", KINDS)
def test_the_evidence_adds_up_to_the_score(name):
    generate, types, _ = KINDS[name]
    entity = declared(types, THREE_SOURCES)
    result = run(entity, rows_of(generate(600, seed=57), entity))
    bits = sum(
        result.pairs[column].to_numpy() for column in [*(f"{f}_weight" for f in types), "prior_bits", "rival_bits"]
    )
    assert 1 / (1 + 2.0**-bits) == pytest.approx(result.pairs["score"].to_numpy(), abs=1e-4)

    levels = [
        row for row in result.model.to_pylist() if row["topic"] == "level" and row["subject"] == entity.naming_field
    ]
    assert all(row["weight"] <= levels[0]["weight"] for row in levels)


def test_no_likeness_outweighs_an_equal_name():
    names = ["Quillon Logistics", "Quillon Logistics", "Quilon Logistics", "Quillon Logistics Group"]
    result = run(declared({"name": "company_name"}), [(f"a:{n}", name) for n, name in enumerate(names)])
    weights = {pair["right_key"]: pair["name_weight"] for pair in result.pairs.to_pylist() if pair["left_key"] == 0}
    assert weights[0] >= max(weights[2], weights[3])
