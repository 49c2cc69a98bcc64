"""An entity worked on in parts gives what it gives in one process."""

import duckdb
import networkx as nx
import numpy as np
import pyarrow as pa
import pytest
from entities import entity_of, keys_of, records_of, side_table
from scoring.scored_entities import NO_RULE_LINKS, declared, rows_of, run

from benchmarks.generate import COMPANY_FIELDS, PEOPLE_FIELDS, SOURCES, companies, people
from onefold.clustering.overrides import Decisions
from onefold.engines import plain
from onefold.engines.duckdb import DuckDB
from onefold.errors import OnefoldError
from onefold.keys.assemble import Keying
from onefold.parts import selected
from onefold.parts.clusters import cluster_part, connected
from onefold.parts.components import labelled
from onefold.parts.keys import keys_in_parts
from onefold.parts.population import InParts
from onefold.plan.schema import Plan
from onefold.scoring import idle_in, learn


def people_with_a_segment(count, seed):
    segments = np.random.default_rng(seed).choice(["gold", "silver", "bronze", "basic"], count)
    return people(count, seed).append_column("segment", [segments])


KINDS = {
    "people": (people, PEOPLE_FIELDS),
    "companies": (companies, COMPANY_FIELDS | {"city": "text"}),
    "names": (people, {"first_name": "given_name", "last_name": "family_name"}),
    "idle": (people_with_a_segment, {"segment": "category"} | PEOPLE_FIELDS),
}


def frame_of(table, part_records):
    engine = DuckDB(duckdb.connect())
    engine.part_records = part_records
    return engine.sql("from t order by hash(t)", t=table)


def plan_of(entity):
    plan = Plan.model_construct(name="thing", combinations=[])
    plan.__dict__["entity"] = entity
    return plan


def in_parts(entity, rows, part_records, overrides=()):
    keying = Keying(entity, side_table("blocklist"), side_table("overrides", overrides), [])
    return keys_in_parts(frame_of(records_of(entity, rows), part_records), len(rows), keying)


def test_keys_take_id_order_date_order_and_twins_from_all_parts():
    entity = entity_of({"part": {}, "born": {"type": "date"}}, {"n": {}, "t": {"duplicate_free": True}, "huge": {}})
    ids = [f"n:{n}" for n in range(-3, 20)] + [f"t:{n}" for n in [*range(12), "x"]] + ["huge:9", "huge:1" + "0" * 30]
    rows = [(name, f"Ash {place % 5}", "13/02/1990" if place % 12 == 0 else None) for place, name in enumerate(ids)]
    rows += [("n:50", "Elm", "01/02/1990"), rows[0]]
    overrides = [("n", "2", "n", "7", "different")]
    found = in_parts(entity, rows, 4, overrides).read().sort_by("record_key")
    assert found.to_pylist() == keys_of(entity, rows, overrides).to_pylist()


def test_a_fault_in_one_part_stops_the_build():
    entity = entity_of({"name": {}}, {"a": {}})
    with pytest.raises(OnefoldError, match="id '7': its rows differ"):
        in_parts(entity, [*((f"a:{n}", "Ash") for n in range(20)), ("a:7", "Elm")], 3)


def test_more_records_than_keys_can_number_are_refused(monkeypatch):
    monkeypatch.setattr("onefold.parts.keys.MAX_RECORDS", 5)
    entity, rows = entity_of({"name": {}}, {"a": {}}), [(f"a:{n}", "Ash") for n in range(6)]
    assert in_parts(entity, rows[:5], 3).count() == 5
    with pytest.raises(OnefoldError, match="at most 5 records, and this one has 6"):
        in_parts(entity, rows, 3)


@pytest.mark.parametrize("kind", KINDS)
def test_model_scores_and_clusters(kind, monkeypatch):
    # Small enough that samples are drawn and blocks overflow, as in a large entity.
    for name, value in {"train.MAX_PANEL": 900, "train.MAX_ANCHORS": 700, "nearest.LEAST_WORK": 1000}.items():
        monkeypatch.setattr(f"onefold.scoring.{name}", value)
    generate, types = KINDS[kind]
    entity = declared(types, {source: {"duplicate_free": source == "web"} for source in SOURCES})
    rows = rows_of(generate(1500, seed=8), entity)
    rows += [(f"crm:{900_000 + n}", *rows[n][1:-1], rows[0][-1]) for n in range(700)]
    if kind == "idle":
        segments = np.random.default_rng(9).choice(["gold", "silver", "bronze", "basic"], len(rows)).tolist()
        rows = [(row[0], segment, *row[2:]) for row, segment in zip(rows, segments, strict=True)]
        rows += [(f"crm:{800_000 + n}", "trial", *rows[n][2:]) for n in range(100)]
    whole = run(entity, rows)
    assert ("segment" in idle_in(whole.model)) == (kind == "idle")

    population = InParts(frame_of(whole.keys, 900), entity)
    model = learn(population)
    assert model.to_pylist() == whole.model.to_pylist()
    scored = population.scored(model)
    assert scored.query("from frame order by left_key, right_key").to_pylist() == plain(whole.pairs).to_pylist()

    population = population.without(idle_in(model))
    engine, plan = population.engine, plan_of(entity)
    links, scored = engine.sql("from t", t=NO_RULE_LINKS), selected(scored, ["left_key", "right_key", "score"])
    found = engine.per_part(
        lambda **tables: cluster_part(plan, Decisions(), (population.totals, model), **tables),
        **connected(plan, Decisions(), population.keys, links, scored),
    )
    clusters = found.query("select cluster_key from frame where record_key is not null order by record_key")
    assert clusters[0].to_pylist() == whole.clusters.tolist()


@pytest.mark.parametrize("graph", [nx.path_graph(3000), nx.star_graph(900), nx.gnm_random_graph(2000, 1100, seed=3)])
def test_components_take_few_rounds(graph):
    one, other = np.array(graph.edges).T
    edges = frame_of(pa.table({"one": one, "other": other}), 1)
    labels = labelled(edges).query("select list(node) from frame group by label")[0].to_pylist()
    expected = [nodes for nodes in nx.connected_components(graph) if len(nodes) > 1]
    assert sorted(map(sorted, labels)) == sorted(map(sorted, expected))
    ((tables,),) = edges.engine.session.sql("select count(*) from duckdb_tables()").fetchall()
    assert tables < 3 * np.log2(len(graph)) + 4


def test_a_component_too_large_is_refused_with_its_cause(monkeypatch):
    monkeypatch.setattr("onefold.parts.clusters.LARGEST_COMPONENT", 10)
    entity = entity_of({"name": {}}, {"a": {}})
    keys = frame_of(keys_of(entity, [(f"a:{n}", "Ash") for n in range(12)]), 3)
    links = keys.engine.sql("from t", t=NO_RULE_LINKS)
    with pytest.raises(OnefoldError, match=r"12 records of thing .* at most 10.* identical match keys"):
        connected(plan_of(entity), Decisions(), keys, links, links)
