import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from onefold.clustering.overrides import Decisions
from onefold.graphs import components
from onefold.review.bridges import weak_bridges
from onefold.review.doubts import doubts

PAIRS = {"left_key": "int64", "right_key": "int64", "score": "float64"}
LINKS = pa.schema(PAIRS | {"priority": "int32", "refused_because": "string"})
TRIANGLES = [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)]


def queue(clusters, links=(), scored=(), different=(), confident=None):
    def table(rows, schema):
        return pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)

    decisions = Decisions(different=np.array(different, dtype=int).reshape(-1, 2).T)
    records = pa.table({"record_key": range(len(clusters)), "cluster_key": clusters})
    pairs = table(links, LINKS), table(scored, pa.schema(PAIRS))
    found = doubts(decisions, np.unique(clusters), confident, records, *pairs)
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
    assert queue([0, 0, 0, 3, 3], links, confident=0.9) == [(0, 1, "low_quality")]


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
