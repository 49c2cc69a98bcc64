import networkx as nx
import numpy as np
import pytest

from onefold.clustering.constraints import Claims, Constraints, Refusal
from onefold.clustering.groups import Groups


def partition(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels.tolist())}


def unique(values):
    """One value per record, or None."""
    records = np.array([record for record, value in enumerate(values) if value is not None], dtype=int)
    codes = np.array([value for value in values if value is not None], dtype=int)
    return Claims(Refusal.UNIQUE, records, codes, np.zeros(codes.max(initial=0) + 1, dtype=int))


def duplicate_free(sources):
    """One duplicate-free source per record, or None."""
    records = np.array([record for record, source in enumerate(sources) if source is not None], dtype=int)
    held = np.array([source for source in sources if source is not None], dtype=int)
    return Claims(Refusal.DUPLICATE_FREE, records, np.arange(len(records)), held)


def linked(count, claims, *levels):
    groups = Groups(count, Constraints(claims))
    refusals = [groups.link(*np.array(links).reshape(-1, 2).T).tolist() for links in levels]
    return sorted(sorted(group) for group in partition(groups.labels)), refusals


@pytest.mark.parametrize("seed", range(20))
def test_without_constraints_groups_are_the_connected_components(seed):
    random = np.random.default_rng(seed)
    links = random.integers(0, 200, (random.integers(0, 250), 2))
    graph = nx.empty_graph(200)
    graph.add_edges_from(links.tolist())
    found, _ = linked(200, [], *np.array_split(links, 3))
    assert found == sorted(sorted(component) for component in nx.connected_components(graph))


@pytest.mark.parametrize("claims", [[], [unique([7] + [None] * 99_998 + [7])]])
def test_a_chain_of_100_000_records_is_one_entity(claims):
    order = np.random.default_rng(0).permutation(100_000)
    groups = Groups(100_000, Constraints(claims))
    assert not groups.link(order[:-1], order[1:]).any()
    assert not groups.labels.any()


@pytest.mark.parametrize("seed", range(60))
def test_constraints_hold_whatever_the_order_of_links_and_records(seed):
    random = np.random.default_rng(seed)
    count = 30
    taxes = [int(random.integers(4)) if random.random() < 0.25 else None for _ in range(count)]
    sources = [int(random.integers(2)) if random.random() < 0.3 else None for _ in range(count)]
    levels = [random.integers(0, count, (15, 2)) for _ in range(2)]
    groups, _ = linked(count, [unique(taxes), duplicate_free(sources)], *levels)

    def is_allowed(group):
        held = [sources[record] for record in group if sources[record] is not None]
        return len({taxes[record] for record in group} - {None}) <= 1 and len(held) == len(set(held))

    assert all(is_allowed(group) for group in groups)
    for component in nx.connected_components(nx.Graph(np.concatenate(levels).tolist())):
        assert not is_allowed(component) or sorted(component) in groups

    renamed = random.permutation(count)
    back = np.argsort(renamed)
    claims = [unique([taxes[r] for r in back]), duplicate_free([sources[r] for r in back])]
    again, _ = linked(count, claims, *(renamed[random.permutation(links)] for links in levels))
    assert sorted(sorted(back[group].tolist()) for group in again) == groups


def test_records_between_two_unique_values_join_each_other_and_neither_side():
    everyone = [(a, b) for a in range(5) for b in range(a + 1, 5)]
    groups, _ = linked(5, [unique([0, 0, None, None, 1])], everyone)
    assert groups == [[0, 1], [2, 3], [4]]


def test_a_tie_spares_the_links_that_have_no_part_in_it():
    groups, refusals = linked(4, [unique([None, 0, None, 1])], [(0, 1), (1, 2), (2, 3)])
    assert groups == [[0, 1], [2], [3]]
    assert refusals == [[Refusal.NONE, Refusal.TIE, Refusal.TIE]]


def test_a_weaker_link_settles_a_tie():
    groups, _ = linked(3, [duplicate_free([0, 0, None])], [(0, 2), (1, 2)], [(1, 2)])
    assert groups == [[0], [1, 2]]


def test_a_group_forced_across_unique_values_still_takes_records_of_either():
    groups = Groups(5, Constraints([unique([0, 1, 0, 1, 2])]))
    groups.force(np.array([0]), np.array([1]))
    refusals = groups.link(np.array([0, 1, 0]), np.array([2, 3, 4]))
    assert groups.labels.tolist() == [0, 0, 0, 0, 4]
    assert refusals.tolist() == [Refusal.NONE, Refusal.NONE, Refusal.UNIQUE]
