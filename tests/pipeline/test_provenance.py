"""When the stored model is kept, and when another is learned."""

import numpy as np
import pytest
from entities import keys_of, side_table
from pipeline.stages import engine_of
from scoring.scored_entities import declared, rows_of

from benchmarks.generate import PEOPLE_FIELDS, SOURCES, people
from onefold.declaration.entity import Entity
from onefold.engines import plain
from onefold.pipeline.model import choose_model
from onefold.pipeline.provenance import SAMPLE_SIZE, changed_share
from onefold.plan.schema import Plan

ENTITY = declared(PEOPLE_FIELDS, {source: {} for source in SOURCES})
ROWS = rows_of(people(600, seed=61), ENTITY)


def model_of(rows, stored=None, overrides=(), entity=ENTITY, **options):
    plan, engine = Plan.model_construct(name="person"), engine_of(10_000)
    plan.__dict__["entity"] = entity
    tables = plain(keys_of(entity, rows)), stored, side_table("overrides", overrides)
    return choose_model(
        plan,
        *(t and engine.sql("from t", t=t) for t in tables[:2]),
        engine.sql("from t", t=tables[2]),
        [].append,
        **options,
    )


def edited(field=None, **changes):
    settings = ENTITY.model_dump(exclude_unset=True)
    (settings["fields"][field] if field else settings).update(changes)
    return {"entity": Entity.model_validate(settings)}


@pytest.fixture(scope="module")
def stored():
    return model_of(ROWS[:500])


@pytest.mark.parametrize(
    ("rows", "options", "number"),
    [
        (ROWS[:599], {}, 1),
        (ROWS[:600], {}, 2),
        (ROWS[:401], {}, 1),
        (ROWS[:400], {}, 2),
        ([(*row[:-1], "00000") for row in ROWS[:110]] + ROWS[110:500], {}, 2),
        (ROWS[:500], edited("email", placeholders=["nobody"]), 2),
        (ROWS[:500], edited(sources=dict(reversed(ENTITY.sources.items()))), 2),
        (ROWS[:500], edited("email", description="Work.", meta={"pii": True}, output="standard"), 1),
        (ROWS[:500], edited("email", keep="longest", group="contact", trust="crm"), 1),
        (ROWS[:500], edited(corrections={"ref": "t"}, erasures={"ref": "t"}, labels={"ref": "t"}), 1),
        (ROWS[:500], edited(max_change={"floor": 7}), 1),
        (ROWS[:500], {"overrides": [("crm", "1", "crm", "2", "same")]}, 2),
        (ROWS[:501], {"retrain": True}, 2),
        (ROWS[:500], {"retrain": True}, 1),
        (ROWS[:50], {"is_sample": True}, 1),
    ],
)
def test_a_model_is_kept_until_enough_has_changed(stored, rows, options, number):
    model = model_of(rows, stored, **options)
    assert set(model["model_number"].to_pylist()) == {number}
    assert model.equals(stored) == (number == 1)


@pytest.mark.parametrize("share", [0.01, 0.15, 0.25])
def test_samples_give_the_share_of_a_large_table_that_changed(share):
    random = np.random.default_rng(7)
    before = random.integers(-(2**62), 2**62, 200_000)
    now = np.where(random.random(len(before)) < share, random.integers(-(2**62), 2**62, len(before)), before)
    assert changed_share(np.sort(before)[:SAMPLE_SIZE], np.sort(now)[:SAMPLE_SIZE]) == pytest.approx(share, abs=0.025)
