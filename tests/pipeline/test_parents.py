"""An entity with `parent`, from staged records to review."""

from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from clustering.test_hierarchy import ancestors, random_parents
from entities import entity_of
from pipeline.stages import assert_same, run_stages

FIELDS = {"name": {"type": "company_name"}, "domain": {"type": "domain"}, "up": {"match": False}}
DOMAIN, NAME = ({"name": name, "same": [name]} for name in ("domain", "name"))
PASSES = {"blocks": [["domain"]], "compare": {"name": "jaro_winkler"}, "threshold": 0.85}
WAYS = {
    "rules": {"rules": [DOMAIN, NAME]},
    "rule and scoring": {"rules": [DOMAIN], "scoring": True},
    "scoring": {"scoring": True},
    "vsr": {"passes": PASSES | {"algorithm": "vsr"}},
    "swoosh": {"passes": PASSES | {"algorithm": "swoosh"}},
}
FAMILY = [("crm:1", "Atlasgate", "atlasgate.com", None), ("crm:2", "Atlasgate Health", "atlasgate.com", "1")]


def run(way, rows, sources=("crm", "billing"), **options):
    entity = entity_of(FIELDS, {source: {} for source in sources}, parent="up", **way)
    links = " union all ".join(
        f"""
        select {priority} as priority, a.record_key as left_key, b.record_key as right_key
        from keys as a inner join keys as b on a.{rule.name} = b.{rule.name} and b.represented_count > 0
        where a.represented_count > (a.record_key = b.record_key)::int and a.record_key <= b.record_key"""
        for priority, rule in enumerate(entity.rules, 1)
    )
    return run_stages(entity, rows, rule_links=links or None, **options)


def names_of(results):
    return {row["record_key"]: f"{row['source_name']}:{row['record_id']}" for row in results.keys.to_pylist()}


def groups_of(results):
    names, groups = names_of(results), {}
    for row in results.records.to_pylist():
        groups.setdefault(row["cluster_key"], set()).add(names[row["record_key"]])
    return sorted(" ".join(sorted(group)) for group in groups.values())


def queue_of(results):
    names = names_of(results)
    return sorted((names[row["left_key"]], names[row["right_key"]], row["why"]) for row in results.doubts.to_pylist())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("way", WAYS)
def test_no_entity_holds_an_ancestor_in_any_order_or_partitions(way, seed):
    random, rows, barred = np.random.default_rng(seed), [], set()
    brands = ["Atlasgate", "Kestwick", "Quillon", "Marrowby", "Fenhollow", "Ostrava", "Pellucid", "Brindle"]
    for start, brand in zip(range(0, 1000, 100), brands, strict=False):
        parent = random_parents(random, 7)
        parent[random.random(7) < 0.4] = -1
        barred |= {(f"crm:{start + low}", f"crm:{start + high}") for low in range(7) for high in ancestors(parent, low)}
        for number in range(10):
            source, up = ("crm", parent[number]) if number < 7 else ("billing", -1)
            name = brand + random.choice(["", " Health", " Freight"])
            domain = f"{brand}{random.integers(3)}.com" if random.random() < 0.8 else None
            rows.append((f"{source}:{start + number}", name, domain, f"{start + up}.0" if up >= 0 else None))
    whole = run(WAYS[way], rows)

    def is_allowed(group):
        return barred.isdisjoint(permutations(group, 2))

    assert all(is_allowed(group.split()) for group in groups_of(whole))
    assert "parent" in whole.links["refused_because"].to_pylist()
    assert all(is_allowed(pair) for *pair, _ in queue_of(whole))
    if way == "rules":
        graph = nx.Graph([(row[0], key) for row in rows for key in row[1:3] if key])
        for nodes in nx.connected_components(graph):
            group = sorted(node for node in nodes if ":" in node)
            assert not is_allowed(group) or " ".join(group) in groups_of(whole)
    assert_same(run(WAYS[way], [rows[row] for row in random.permutation(len(rows))], partition_records=25), whole)


@pytest.mark.parametrize("way", WAYS)
def test_identical_records_are_told_apart_by_their_parents(way):
    rows = [(f"crm:{n}", "Atlasgate", "atlasgate.com", up) for n, up in enumerate([None, "0", "0", "0"])]
    results = run(WAYS[way], rows)
    assert groups_of(results) == ["crm:0", "crm:1 crm:2 crm:3"]
    assert not queue_of(results)


@pytest.mark.parametrize("way", WAYS)
def test_a_same_override_joins_one_child_and_lets_in_no_other(way):
    rows = [(f"crm:{n}", "Atlasgate", "atlasgate.com", up) for n, up in enumerate([None, "0", "0"])]
    assert groups_of(run(WAYS[way], rows, overrides=[("crm", "0", "crm", "1", "same")])) == ["crm:0 crm:1", "crm:2"]


@pytest.mark.parametrize("sources", [("crm", "billing"), ("billing", "crm")])
@pytest.mark.parametrize("way", ["rules", "rule and scoring", "scoring"])
def test_other_sources_join_the_one_that_they_are_like(way, sources):
    billing = [("billing:1", "Atlasgate Health Inc", "atlasgate.com", None)]
    assert groups_of(run(WAYS[way], FAMILY + billing, sources)) == ["billing:1 crm:2", "crm:1"]
    billing += [("billing:2", "Atlasgate Inc", "atlasgate.com", None)]
    assert groups_of(run(WAYS[way], FAMILY + billing, sources)) == ["billing:1 crm:2", "billing:2 crm:1"]


@pytest.mark.parametrize("way", ["vsr", "swoosh"])
def test_a_pass_takes_the_better_of_parent_and_child(way):
    rows = [*FAMILY, ("billing:1", "Atlasgate Health Inc", "atlasgate.com", None)]
    assert groups_of(run(WAYS[way], rows)) == ["billing:1 crm:2", "crm:1"]


@pytest.mark.parametrize("way", ["rules", "rule and scoring", "scoring"])
def test_a_record_with_only_the_shared_key_goes_to_review(way):
    results = run(WAYS[way], [*FAMILY, ("billing:1", None, "atlasgate.com", None)])
    assert groups_of(results) == ["billing:1", "crm:1", "crm:2"]
    assert [pair for *pair, _ in queue_of(results)] == [["crm:1", "billing:1"], ["crm:2", "billing:1"]]


def test_a_record_linked_to_an_unlike_parent_and_child_is_queued():
    rows = [FAMILY[0], ("crm:2", "Kestwick", "kestwick.org", "1"), ("billing:1", "Kestwick", "atlasgate.com", None)]
    results = run(WAYS["rules"], rows)
    assert groups_of(results) == ["billing:1 crm:1", "crm:2"]
    assert queue_of(results) == [("crm:2", "billing:1", "parent")]


def test_a_parent_with_50_000_identical_children_costs_a_link_each():
    rows = [(f"crm:{n}", "Atlasgate", "atlasgate.com", "0") for n in range(50_001)]
    results = run({"rules": [DOMAIN]}, rows)
    assert len(results.links) == 50_000
    assert set(results.records["group_size"].to_pylist()) == {1, 50_000}
