"""`unless_different`, from rows to entities, without dbt."""

from itertools import combinations, product

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest
from entities import entity_of, keys_of

from onefold.clustering.constraints import Refusal
from onefold.clustering.overrides import Decisions
from onefold.pipeline.resolve import resolve
from onefold.plan.combinations import expand_rules
from onefold.rules import veto

VETO = {"name": "contact", "same": "contact", "unless_different": "value"}


def resolved(entity, keys, levels):
    """`levels` has a list of pairs for each combination."""
    rows = [(priority, *pair) for priority, pairs in enumerate(levels, 1) for pair in pairs]
    links = pa.table(list(np.array(rows, dtype=np.int64).reshape(-1, 3).T), ["priority", "left_key", "right_key"])
    return resolve(keys, entity, expand_rules(entity), links, Decisions())


def partition(labels):
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels.tolist()))


def linked(type_name, values, *levels, rules=(VETO,)):
    """Records that hold these values. Without `levels`, the one rule links them all."""
    entity = entity_of({"value": {"type": type_name}, "contact": {}}, {"a": {}}, rules=list(rules))
    keys = keys_of(entity, [(f"a:{n}", None, f"record {n}") for n in range(len(values))])
    if any(isinstance(value, list) for value in values):
        column = pa.array(values)
    else:
        column = keys_of(entity, [(f"a:{n}", value, None) for n, value in enumerate(values)])["value"]
        assert column.null_count == values.count(None)
    keys = keys.set_column(keys.column_names.index("value"), "value", column)
    return resolved(entity, keys, levels or [combinations(range(len(values)), 2)])


def groups(*arguments, **options):
    return partition(linked(*arguments, **options).cluster_key)


@pytest.mark.parametrize(
    ("type_name", "one", "other", "differ"),
    [
        ("given_name", "Margaret", "Peggy", False),
        ("given_name", "Ingrid", "Ignrid", False),
        ("given_name", "Ingrid", "I.", False),
        ("given_name", "Bartholomew", "Barthol", False),
        ("given_name", "Mary Ann", "Maryann", False),
        ("given_name", "Ingrid", None, False),
        ("given_name", "James", "Jane", True),
        ("given_name", "Ingrid", "K", True),
        ("given_name", "Juan Carlos", "Juan Manuel", True),
        ("family_name", "Lindqvist", "Lindquist", False),
        ("family_name", "Ibarra Luna", "Ibarra", False),
        ("family_name", "Lindqvist", "Lindgren", True),
        ("full_name", "William H Okafor", "Okafor Bill", False),
        ("full_name", "Ingrid Marsh", "Pavel Marsh", True),
        ("full_name", "Ingrid Marsh", "M Marsh", True),
        ("full_name", "Otis Marsh II", "Otis Marsh III", True),
        ("full_name", "Otis Marsh Sr", "Otis Marsh Jr", True),
        ("company_name", "Tarn Valley Roofing Ltd", "Tarn Rofing", False),
        ("company_name", "Tarn Fund VII", "Tarn Fund VIII", True),
        ("company_name", "Tarn Leasing", "Tarn Securities", True),
        ("text", "Kettle model 1200", "Kettle model 1300", True),
        ("address", "14 Juniper Road Apt 2", "14 Junpier Rd", False),
        ("address", "14 Juniper Road", "16 Juniper Road", True),
        ("email", "ingrid@quillon.io", "ingrid@quilon.io", False),
        ("email", "desk17@quillon.io", "desk18@quillon.io", True),
        ("domain", "quillon.io", "quilon.io", False),
        ("postcode", "97401", "97402", True),
        ("identifier", "T-48213", "T-48214", True),
        ("phone", "+1 212 604 1827", "+1 212 604 1828", True),
        ("date", "1984-03-07", "1984-03-08", True),
        ("number", "1200", "1201", True),
        ("category", "gold", "bold", True),
    ],
)
def test_what_plainly_differs(type_name, one, other, differ):
    refusals = linked(type_name, [one, other]).links["refusal"].to_pylist()
    assert refusals == [Refusal.UNLESS_DIFFERENT if differ else Refusal.NONE]


@pytest.mark.parametrize("between", [None, "A"])
def test_a_record_that_fits_two_others_joins_neither(between):
    found = linked("given_name", ["Agnes", "Agnse", between, "Arthur"])
    assert partition(found.cluster_key) == [[0, 1], [2], [3]]
    ties = [link for link in found.links.to_pylist() if link["refusal"] == Refusal.TIE]
    assert [(link["left_key"], link["right_key"]) for link in ties] == [(0, 2), (1, 2), (2, 3)]


def test_it_holds_against_what_a_stronger_rule_has_joined():
    rules = [{"name": "first", "same": "contact"}, VETO]
    assert groups("given_name", ["Agnes", "A", "Arthur"], [(0, 1)], [(1, 2)], rules=rules) == [[0, 1], [2]]


def test_a_group_that_differs_within_takes_only_records_that_fit_their_partner():
    rules, names = [{"name": "first", "same": "contact"}, VETO], ["Agnes", "Pavel", "Agnes", "Agnes"]
    assert groups("given_name", names, [(0, 1)], [(0, 2), (1, 3)], rules=rules) == [[0, 1, 2], [3]]


def test_another_rule_may_join_them_and_is_then_the_only_reason():
    found = linked("given_name", ["Agnes", "Pavel"], [(0, 1)], [(0, 1)], rules=[VETO, {"name": "b", "same": "contact"}])
    assert found.links.select(["priority", "refusal"]).to_pylist() == [{"priority": 2, "refusal": Refusal.NONE}]


def test_lists_agree_on_any_key_and_a_list_unites_its_keys():
    assert groups("family_name", [["birch", "marsh"], ["dunn", "marhs"]]) == [[0, 1]]
    assert groups("family_name", [["birch", "marsh"], ["dunn", "okafor"]]) == [[0], [1]]
    assert groups("family_name", [["birch"], ["birch", "marsh"], ["marsh"], []]) == [[0, 1, 2, 3]]


def test_swapped_names_are_no_difference():
    fields = {"value": {"type": "given_name"}, "last": {"type": "family_name"}, "contact": {}}
    entity = entity_of(fields, {"a": {}}, rules=[VETO])
    names = ["Agnes Marsh", "Marsh Agnes", "Agnse Marsh", "Pavel Marsh", "Marsh Pavel"]
    keys = keys_of(entity, [(f"a:{n}", *name.split(), None) for n, name in enumerate(names)])
    assert partition(resolved(entity, keys, [combinations(range(5), 2)]).cluster_key) == [[0, 1, 2], [3, 4]]


def test_a_large_group_is_judged_by_its_commonest_values(monkeypatch):
    monkeypatch.setattr(veto, "MOST_VALUES", 1)
    rules, names = [{"name": "first", "same": "contact"}, VETO], ["Pavel", "Agnes", "Agnes", None, "Agnes", "Pavel"]
    found = groups("given_name", names, [(0, 1), (1, 2), (2, 3)], [(3, 4), (3, 5)], rules=rules)
    assert found == [[0, 1, 2, 3, 4], [5]]


def test_a_long_chain_of_names_and_blanks_is_not_compared_pairwise():
    names = [None if n % 2 else f"part {n}" for n in range(60_001)]
    found = linked("text", names, [(n, n + 1) for n in range(60_000)])
    assert set(found.links["refusal"].to_pylist()) == {Refusal.TIE}


SPELLINGS = [{"Robert", "Bob"}, {"Robert", "Robret", "R"}, {"Rachel", "R"}, {"Ingrid", "Ingrod", "I"}, {"Pavel"}]
NAMES = sorted(set().union(*SPELLINGS))


def oracle(names, stronger, links):
    """docs/rules.md in plain Python."""

    def differ(one, other):
        return one and other and not any({one, other} <= spellings for spellings in SPELLINGS)

    def held(group):
        return {names[record] for record in group} - {None}

    def is_disputed(some):
        pairs = product(held(frozenset().union(*some)), repeat=2)
        return any(differ(*pair) and not any(set(pair) <= held(group) for group in some) for pair in pairs)

    merged = nx.empty_graph(len(names))
    merged.add_edges_from(stronger)
    links = [(one, other) for one, other in links if not differ(names[one], names[other])]
    while True:
        group = {record: frozenset(part) for part in nx.connected_components(merged) for record in part}
        ends = {link: (group[link[0]], group[link[1]]) for link in links}
        ends = {link: pair for link, pair in ends.items() if pair[0] != pair[1] and not is_disputed(pair)}
        if not ends:
            return sorted(map(sorted, set(group.values())))
        graph = nx.Graph(list(ends.values()))
        safe = [
            link
            for link, (one, other) in ends.items()
            if held(one) == held(other) or not is_disputed(nx.node_connected_component(graph, one))
        ]
        tied = [
            link
            for link, pair in ends.items()
            if any(held(far) and is_disputed([near, *graph[near]]) for near, far in (pair, pair[::-1]))
        ]
        merged.add_edges_from(safe)
        links = [link for link in ends if safe or (tied and link not in tied)]


@pytest.mark.parametrize("seed", range(80))
def test_it_agrees_with_a_plain_oracle_in_any_order(seed):
    random, count = np.random.default_rng(seed), 24
    choices = [None, None, *random.choice(NAMES, 2 + seed % 6, replace=False).tolist()]
    names = [choices[draw] for draw in random.integers(len(choices), size=count)]
    levels = [random.integers(count, size=(size, 2)) for size in (seed % 7, 22)]
    expected = oracle(names, *(list(map(tuple, level.tolist())) for level in levels))

    place = random.permutation(count)
    record = np.argsort(place)
    moved = [place[random.permutation(level)] for level in levels]
    found = groups("given_name", [names[r] for r in record], *moved, rules=[{"name": "a", "same": "contact"}, VETO])
    assert sorted(sorted(record[group].tolist()) for group in found) == expected
