"""Frozen models of format 1. Release 0.2.0 learned those of a company, thing and address from generated records."""

from functools import cache

import numpy as np
import pyarrow.compute as pc
import pytest
from entities import entity_of, keys_of
from formats.samples import FIELDS, HERE, bob_and_robert, numbers_of, stored_model
from project import Project
from scoring.scored_entities import rows_of

from benchmarks.generate import KINDS, SOURCES
from onefold.pipeline.model import parameters_of
from onefold.scoring import Whole
from onefold.scoring.migration import migrated
from onefold.scoring.priors import CLASSES
from onefold.scoring.start import prior_model
from onefold.scoring.table import to_table

# Each kind of entity, its sample and its generator.
SAMPLES = {
    "person": ("model_1.csv", None),
    "site": ("model_1_company.csv", "companies"),
    "company": ("model_1_company.csv", "companies"),
    "thing": ("model_1_thing.csv", "products"),
    "address": ("model_1_address.csv", "flats"),
}


def declared(generator):
    return {name: {"type": type_name} for name, type_name in KINDS[generator][1].items()}


def population_of(generator, kind):
    if not generator:
        return bob_and_robert(entity_of(FIELDS, {"s": {}}, scoring={"frozen": True}))
    entity = entity_of(declared(generator), {source: {} for source in SOURCES}, kind=kind, scoring={"frozen": True})
    keys = keys_of(entity, rows_of(KINDS[generator][0](300, 5), entity))
    return Whole(lambda: keys, entity)


@cache
def models(kind):
    """The stored model, the priors and the migrated model, each by topic, subject and detail."""
    stored, population = stored_model(SAMPLES[kind][0]), population_of(SAMPLES[kind][1], kind)
    prior = to_table(prior_model(population.totals), population.totals.entity)
    return (
        numbers_of(stored.read()),
        numbers_of(prior),
        numbers_of(migrated(parameters_of(stored.read()), population.totals)),
    )


def about(topic, model):
    return {key: row for key, row in model.items() if key[0] == topic}


@pytest.mark.parametrize("kind", SAMPLES)
def test_what_was_learned_is_kept(kind):
    old, _, new = models(kind)
    assert about("blocking", new) == about("blocking", old) != {}
    assert about("follows", new) == about("follows", old)
    assert {key: row["same"] for key, row in about("sources", new).items()} == {
        key: row["same"] for key, row in about("sources", old).items()
    }
    for key, row in about("level", old).items():
        if not key[1].endswith("(numbers)"):
            assert new[key]["chance"] == row["chance"], key
            # New levels take a little of it.
            assert new[key]["same"] == pytest.approx(row["same"], rel=0.04), key


@pytest.mark.parametrize("kind", SAMPLES)
def test_what_is_new_has_its_prior_and_each_class_sums_to_one(kind):
    old, prior, new = models(kind)
    levels = about("level", new)
    assert levels.keys() == about("level", prior).keys()
    assert levels.keys() - old.keys()
    for key in levels.keys() - old.keys():
        assert [new[key][name] for name in (*CLASSES, "chance")] == [prior[key][name] for name in (*CLASSES, "chance")]
    present = [name for name in CLASSES if any(row[name] for row in about("sources", new).values())]
    for comparison in {key[1] for key in levels}:
        m = [[row[name] for name in present] for key, row in levels.items() if key[1] == comparison]
        assert np.sum(m, axis=0) == pytest.approx(1), comparison


@pytest.mark.parametrize(("kind", "new_class"), [("person", "variant"), ("company", "moved")])
def test_a_class_that_had_no_rate_starts_from_its_prior(kind, new_class):
    old, prior, new = models(kind)
    for key, row in about("sources", old).items():
        assert row[new_class] == 0
        assert new[key][new_class] == prior[key][new_class] > 0
    key = ("level", "last" if kind == "person" else "street", "same")
    assert new[key][new_class] == prior[key][new_class]


def test_a_migrated_model_scores():
    population = population_of(None, "person")
    pairs = population.scored(migrated(parameters_of(stored_model("model_1.csv").read()), population.totals))
    (pair,) = pairs.select(["left_key", "right_key", "first_evidence"]).to_pylist()
    assert list(pair.values()) == [0, 1, "nickname"]
    assert pairs["score"][0].as_py() > 0.9


def test_a_build_migrates_once_and_leaves_the_old_rows(tmp_path):
    project, records = Project(tmp_path), KINDS["companies"][0](300, 5)
    sources = {
        name: project.load_arrow(name, records.filter(pc.field("source") == name)) | {"id": "record_id"}
        for name in SOURCES
    }
    for name, kind in (("frozen", "site"), ("thawed", "site"), ("changed", "thing")):
        scoring = {"frozen": name != "thawed"}
        project.entities[name] = {"kind": kind, "fields": declared("companies"), "sources": sources, "scoring": scoring}
        project.query(f"create table int_{name}__models as from read_csv(?)", [str(HERE / "model_1_company.csv")])
    project.install()
    old = project.query("from int_frozen__models order by all")

    output = project.must_fail("dbt", "run", "--select", *(f"+{name}_ledger" for name in project.entities))
    assert "int_frozen__current_model: migrating frozen model 1 to format 2, as model 2" in output
    assert "int_thawed__current_model: learning a model" in output
    assert "The frozen model of changed was learned for other fields" in output
    assert "migrating" not in project.must("dbt", "run", "--select", "int_frozen__current_model", "int_frozen__scored")
    for name in ("frozen", "thawed"):
        stored = f"select distinct format_version, model_number, learned_for[:18] from int_{name}__models order by all"
        assert project.query(stored) == [(1, 1, "company named by n"), (2, 2, "site named by name")]
        assert project.query(f"from int_{name}__models where model_number = 1 order by all") == old
    rates = "select count(distinct same) from int_{}__models where (topic, subject, detail) = ('sources', 'crm', 'crm')"
    assert [project.query(rates.format(name)) for name in ("frozen", "thawed")] == [[(1,)], [(2,)]]
