"""The cases of planted_cases.yml under default settings: alone, and among generated records of the same fields."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import yaml
from entities import entity_of
from scoring.scored_entities import run

from benchmarks.generate import KINDS, Dice, join

TABLES = yaml.safe_load(Path(__file__).with_name("planted_cases.yml").read_text("utf-8"))
CASES = [pytest.param(table, case, id=case) for table in TABLES for case in TABLES[table]["cases"]]
COUNT, SEED = 2000, 41


def papers():
    dice = Dice(SEED)
    owner, words = dice.owners(COUNT, duplicates=True), dice.words(3000)

    def drawn(count):
        return [words.take(dice.skewed(len(words), COUNT, 10)) for _ in range(count)]

    year = dice.random.integers(1995, 2025, COUNT)
    columns = {
        "title": join(*drawn(2), dice.pick(["of", "in", "for", "and"], COUNT), *drawn(3), separator=" "),
        "authors": join(*(join(dice.pick(list("ABEJKMRS"), COUNT), " ", name) for name in drawn(3)), separator=", "),
        "venue": join("Journal of ", words.take(dice.skewed(30, COUNT, 3))),
        "year": join(year),
        "doi": join("10.5555/", year, ".", dice.random.integers(10**6, 10**7, COUNT)),
    }
    written = {name: column.take(owner) for name, column in columns.items()}
    written |= {name: dice.mistype(written[name], 0.15) for name in ("title", "authors")}
    return written | {name: dice.blank(written[name], 0.25) for name in ("venue", "year", "doi")}


def generated(name, seed):
    """A generator's columns, and those that only some cases need."""
    records, dice = KINDS[name][0](COUNT, seed), Dice(seed + 1)
    columns = {column: records[column].combine_chunks() for column in records.column_names}
    owner = columns["entity"].cast(pa.int64()).to_numpy()
    if "first_name" in columns:
        columns["name"] = join(*(columns[part].fill_null("") for part in ("first_name", "last_name")), separator=" ")
    numbers = join(10_000 + dice.random.permutation(89_999)).take(owner)
    devices = pa.array([dice.random.bytes(12).hex() for _ in range(2 * COUNT)])
    # Some use a second device, and some their neighbour's.
    device = devices.take(np.where(dice.chance(0.25, COUNT), COUNT + owner, owner + dice.chance(0.03, COUNT)))
    return columns | {"number": dice.blank(numbers, 0.3), "device": dice.blank(device, 0.1)}


def entities_of(table, cases, background=()):
    """For each record id, the members of its entity."""
    fields = {name: {"type": type_name} for name, type_name in TABLES[table]["fields"].items()}
    entity = entity_of(fields, {"a": {}}, scoring=True)
    rows = [(f"a:{number}", *values) for number, values in enumerate(background)]
    for case in cases:
        rows += [(f"a:{case} {place}", *row[1:]) for place, row in enumerate(TABLES[table]["cases"][case])]
    result = run(entity, rows)
    members = {}
    for record_id, cluster in zip(result.keys["record_id"].to_pylist(), result.clusters, strict=True):
        members.setdefault(cluster, set()).add(record_id)
    return {record_id: entity for entity in members.values() for record_id in entity}


@cache
def planted(table, seed=SEED):
    """All the cases of one table share a run."""
    among = TABLES[table]["among"]
    columns = papers() if among == "papers" else generated(among, seed)
    background = zip(*(columns[name].to_pylist() for name in TABLES[table]["fields"]), strict=True)
    return entities_of(table, TABLES[table]["cases"], background)


def groups(table, case, entities):
    """Those found and those expected, of the records whose entity is known."""
    labels = {f"{case} {place}": row[0] for place, row in enumerate(TABLES[table]["cases"][case])}
    known = {record_id for record_id, label in labels.items() if label}
    found = {frozenset(entities[record_id] - (labels.keys() - known)) for record_id in known}
    expected = {frozenset(other for other in known if labels[other] == labels[record_id]) for record_id in known}
    return sorted(map(sorted, found)), sorted(map(sorted, expected))


@pytest.mark.parametrize(("table", "case"), CASES)
def test_alone(table, case):
    found, expected = groups(table, case, entities_of(table, [case]))
    assert found == expected


@pytest.mark.parametrize(("table", "case"), CASES)
def test_among_generated_records(table, case):
    found, expected = groups(table, case, planted(table))
    assert found == expected


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("table", ["patients", "register"])
def test_twins_and_sister_companies_stay_apart_among_other_records(table, seed):
    for case in TABLES[table]["cases"]:
        found, expected = groups(table, case, planted(table, seed))
        assert found == expected, case
