import networkx as nx
import numpy as np
import pyarrow as pa
import pytest
from entities import entity_of

from onefold.clustering.overrides import Decisions
from onefold.graphs import components
from onefold.review.bridges import weak_bridges
from onefold.review.doubts import doubts
from onefold.review.weak_links import SURE, weakest_needed

PAIRS = {"left_key": "int64", "right_key": "int64", "score": "float64"}
LINKS = pa.schema(PAIRS | {"priority": "int32", "refused_because": "string"})
PASSES = {"algorithm": "vsr", "blocks": ["name"], "compare": {"name": "jaro"}}
TRIANGLES = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)]


def queue(clusters, links=(), scored=(), different=(), same=(), **matching):
    def table(rows, schema):
        return pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)

    decisions = Decisions(*(np.array(pairs, dtype=int).reshape(-1, 2).T for pairs in (same, different)))
    records = pa.table({"record_key": range(len(clusters)), "cluster_key": clusters})
    pairs = table(links, LINKS), table(scored, pa.schema(PAIRS))
    entity = entity_of({"name": {}}, {"a": {}}, **matching)
    found = doubts(decisions, np.unique(clusters), entity, records, *pairs)
    return [(row["left_key"], row["right_key"], row["why"]) for row in found.to_pylist()]


def test_ties_come_before_near_misses_and_two_entities_appear_once():
    links = [(0, 1, 1.0, 1, None), (0, 2, 1.0, 1, "tie"), (1, 2, 1.0, 1, "tie")]
    scored = [(0, 1, 0.9), (1, 2, 0.99), (3, 4, 0.4), (2, 4, 0.001)]
    assert queue([0, 0, 2, 3, 4], links, scored) == [(0, 2, "tie"), (3, 4, "near_miss")]


def test_a_decided_pair_leaves_the_queue_with_the_other_pairs_of_its_entities():
    assert queue([0, 0, 2], [(0, 1, 1.0, 1, None)], [(0, 2, 0.4)], different=[(1, 2)]) == []


def test_a_bridge_is_listed_until_someone_confirms_it():
    links = [(*pair, 1.0, 1, None) for pair in TRIANGLES] + [(2, 3, 0.7, -1, None)]
    assert queue([0] * 6, links) == [(2, 3, "bridge")]
    assert queue([0] * 6, [*links, (2, 3, 1.0, 0, None)]) == []


def test_passes_send_groups_below_the_confident_threshold():
    links = [(0, 1, 0.75, -1, None), (0, 2, 0.8, -1, None), (3, 4, 0.9, -1, None)]
    assert queue([0, 0, 0, 3, 3], links, passes=PASSES | {"confident": 0.9}) == [(0, 1, "low_quality")]
    assert queue([0, 0, 0, 3, 3], links, passes=PASSES) == []


def test_a_doubtful_merge_gives_its_weakest_needed_link_until_someone_confirms_it():
    links = [(0, 1, 0.8, -1, None), (1, 2, 0.7, -1, None), (0, 2, 0.3, -1, None), (3, 4, 0.9, -1, None)]
    clusters, confirmed = [0, 0, 0, 3, 3], [(1, 2, 1.0, 0, None), (0, 1, 1.0, 0, None)]
    assert queue(clusters, links, scoring=True) == [(1, 2, "weak_link")]
    assert queue(clusters, links + confirmed[:1], scoring=True) == [(0, 1, "weak_link")]
    assert queue(clusters, links + confirmed, scoring=True) == []


def test_doubtful_merges_and_near_misses_rank_by_the_chance_of_error():
    links, scored = [(0, 1, 0.85, -1, None), (2, 3, 0.55, -1, None)], [(4, 5, 0.3), (6, 7, 0.1)]
    found = queue([0, 0, 2, 2, 4, 5, 6, 7], links, scored, scoring=True)
    assert found == [(2, 3, "weak_link"), (4, 5, "near_miss"), (0, 1, "weak_link"), (6, 7, "near_miss")]


def test_a_weak_bridge_is_listed_once():
    links = [(*pair, 1.0, 1, None) for pair in TRIANGLES] + [(2, 3, 0.7, -1, None)]
    assert queue([0] * 6, links, scoring=True) == [(2, 3, "bridge")]


@pytest.mark.parametrize("seed", range(10))
def test_the_weakest_needed_link_is_the_last_that_joins_two_groups(seed):
    left, right = np.array(nx.gnm_random_graph(80, 30 + 8 * seed, seed=seed).edges).T
    score = np.random.default_rng(seed).choice([0.5, 0.7, 0.8, 0.95, 1], len(left))
    clusters, graph, expected = components(80, left, right), nx.empty_graph(80), {}
    for row in sorted(range(len(left)), key=lambda row: (-score[row], left[row], right[row])):
        side = nx.node_connected_component(graph, left[row])
        if right[row] not in side and score[row] < SURE:
            expected[clusters[left[row]]] = row, len(side)
        graph.add_edge(left[row], right[row])
    assert sorted(zip(*weakest_needed(clusters, left, right, score), strict=True)) == sorted(expected.values())


@pytest.mark.parametrize("seed", range(10))
def test_bridges_are_the_links_whose_removal_splits_an_entity(seed):
    graph = nx.gnm_random_graph(60, 55, seed=seed)
    left, right = np.array(graph.edges).T
    expected = {}
    for row, (one, other) in enumerate(graph.edges):
        cut = nx.restricted_view(graph, [], [(one, other)])
        sides = [len(nx.node_connected_component(cut, end)) for end in (one, other)]
        if not nx.has_path(cut, one, other) and min(sides) > 1:
            expected[row] = min(sides)
    rows, sides = weak_bridges(components(60, left, right), np.arange(60), left, right, np.ones(len(left)))
    assert dict(zip(rows.tolist(), sides.tolist(), strict=True)) == expected


def test_a_runner_up_ranks_below_a_near_miss_whose_records_are_free():
    links = [(0, 1, 0.999, -1, None), (0, 2, 0.9, -1, "weak_groups")]
    found = queue([0, 0, 2, 3, 4], links, [(0, 1, 0.999), (0, 2, 0.9), (3, 4, 0.3)], scoring=True)
    assert found == [(3, 4, "near_miss"), (0, 2, "weak_groups")]


def test_a_typical_pair_is_asked_about_once_an_entity_has_a_same_decision():
    links = [(0, 1, 0.99, -1, None), (0, 2, 0.95, -1, None), (0, 3, 0.95, -1, None)]
    scored, clusters = [*(link[:3] for link in links), (0, 4, 0.2), (3, 4, 0.4)], [0, 0, 0, 0, 4]
    assert queue(clusters, links, scored, scoring=True) == [(3, 4, "near_miss")]
    assert queue(clusters, links, scored, same=[(0, 1)], scoring=True) == [(0, 4, "near_miss")]
