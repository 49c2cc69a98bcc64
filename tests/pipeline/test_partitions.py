"""An entity gives the same results in several partitions as in one."""

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest
from entities import entity_of
from pipeline.stages import assert_same, frame_of, run_stages
from scoring.scored_entities import declared, rows_of

from benchmarks.generate import COMPANY_FIELDS, PEOPLE_FIELDS, SOURCES, companies, people
from onefold.errors import OnefoldError
from onefold.pipeline.partitions.components import component_labels
from onefold.scoring import idle_in


def people_with_a_segment(count, seed):
    segments = np.random.default_rng(seed).choice(["gold", "silver", "bronze", "basic"], count)
    return people(count, seed).append_column("segment", [segments])


KINDS = {
    "people": (people, PEOPLE_FIELDS),
    "companies": (companies, COMPANY_FIELDS | {"city": "text"}),
    "names": (people, {"first_name": "given_name", "last_name": "family_name"}),
    "idle": (people_with_a_segment, {"segment": "category"} | PEOPLE_FIELDS),
}


def test_keys_take_id_order_date_order_and_exact_duplicates_from_all_partitions():
    entity = entity_of({"part": {}, "born": {"type": "date"}}, {"n": {}, "t": {"duplicate_free": True}, "huge": {}})
    ids = [f"n:{n}" for n in range(-3, 20)] + [f"t:{n}" for n in [*range(12), "x"]] + ["huge:9", "huge:1" + "0" * 30]
    rows = [(name, f"Ash {place % 5}", "13/02/1990" if place % 12 == 0 else None) for place, name in enumerate(ids)]
    rows += [("n:50", "Elm", "01/02/1990"), rows[0]]
    overrides = [("n", "2", "n", "7", "different")]
    assert_same(run_stages(entity, rows, 4, overrides), run_stages(entity, rows, overrides=overrides))


def test_a_fault_in_one_partition_stops_the_build():
    entity = entity_of({"name": {}}, {"a": {}})
    with pytest.raises(OnefoldError, match="id '7': its rows differ"):
        run_stages(entity, [*((f"a:{n}", "Ash") for n in range(20)), ("a:7", "Elm")], 3)


def test_more_records_than_keys_can_number_are_refused(monkeypatch):
    monkeypatch.setattr("onefold.pipeline.keys.MAX_RECORDS", 5)
    entity, rows = entity_of({"name": {}}, {"a": {}}), [(f"a:{n}", "Ash") for n in range(6)]
    assert len(run_stages(entity, rows[:5], 3).keys) == 5
    with pytest.raises(OnefoldError, match="at most 5 records, and this one has 6"):
        run_stages(entity, rows, 3)


@pytest.mark.parametrize("kind", KINDS)
def test_model_scores_clusters_and_review(kind, monkeypatch):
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
    whole = run_stages(entity, rows)
    assert ("segment" in idle_in(whole.models)) == (kind == "idle")
    assert len(whole.links) and len(whole.doubts)
    assert_same(run_stages(entity, rows, 900), whole)


def test_unless_different():
    types = {"first_name": "given_name", "last_name": "family_name", "phone": "phone", "street": "address"}
    rule = {"name": "home", "any_of": ["phone", "street"], "unless_different": ["first_name", "last_name"]}
    entity = entity_of({name: {"type": t} for name, t in types.items()}, {s: {} for s in SOURCES}, rules=[rule])
    rows = rows_of(people(2000, 9), entity)
    links = " union all ".join(
        f"""
        select {priority} as priority, a.record_key as left_key, b.record_key as right_key
        from keys as a inner join keys as b on a.{name} = b.{name} and a.record_key < b.record_key"""
        for priority, name in enumerate(rule["any_of"], 1)
    )
    whole = run_stages(entity, rows, rule_links=links)
    assert {"unless_different", "tie"} <= set(whole.links["refused_because"].to_pylist())
    assert_same(run_stages(entity, rows, 300, rule_links=links), whole)


@pytest.mark.parametrize("graph", [nx.path_graph(3000), nx.star_graph(900), nx.gnm_random_graph(2000, 1100, seed=3)])
def test_components_take_few_rounds(graph):
    one, other = np.array(graph.edges).T
    edges = frame_of(pa.table({"one": one, "other": other}), 1)
    labels = component_labels(edges).query("select list(node) from frame group by label")[0].to_pylist()
    expected = [nodes for nodes in nx.connected_components(graph) if len(nodes) > 1]
    assert sorted(map(sorted, labels)) == sorted(map(sorted, expected))
    ((tables,),) = edges.engine.session.sql("select count(*) from duckdb_tables()").fetchall()
    assert tables < 3 * np.log2(len(graph)) + 4


def test_a_component_too_large_is_refused_with_its_cause(monkeypatch):
    monkeypatch.setattr("onefold.pipeline.clusters.LARGEST_COMPONENT", 10)
    entity = entity_of({"name": {}}, {"a": {}})
    with pytest.raises(OnefoldError, match=r"12 records of thing .* at most 10.* identical match keys"):
        run_stages(entity, [(f"a:{n}", "Ash") for n in range(12)], 3)
