import numpy as np
import pytest
from entities import entity_of
from scoring.scored_entities import declared, rows_of, run

from benchmarks.generate import PEOPLE_FIELDS, SOURCES, people
from onefold.clustering.claims import constraints_of
from onefold.clustering.constraints import Refusal
from onefold.clustering.groups import Groups
from onefold.clustering.scored import merge_scored
from onefold.graphs import components
from onefold.scoring import profile

PERSON = {"first": "given_name", "last": "family_name", "born": "date", "email": "email", "street": "address"}


def merged(entity, rows, linked=(), different=()):
    """The labels, and the refusal of each pair, starting from groups that `linked` has made."""
    keys, model, pairs, _ = run(entity, rows)
    pairs = pairs.filter(pairs["left_key"].to_numpy() != pairs["right_key"].to_numpy())
    groups = Groups(len(keys), constraints_of(keys, entity, np.array(different, dtype=int).reshape(-1, 2).T))
    groups.force(*np.array(linked, dtype=int).reshape(-1, 2).T)
    refusals = merge_scored(groups, profile(keys, entity), model, pairs)
    ends = zip(pairs["left_key"].to_pylist(), pairs["right_key"].to_pylist(), strict=True)
    return groups.labels.tolist(), dict(zip(ends, refusals.tolist(), strict=True))


def test_a_sparse_record_does_not_chain_two_people():
    rows = [
        ("a:1", "Jonas", "Pell", "1960-02-12", "jonas@harbor.io", "40 Weir Street"),
        ("a:2", "Judith", "Pell", "1963-10-25", None, "40 Weir Street"),
        ("a:3", "J", "Pell", None, "jonas@harbor.io", "40 Weir Street"),
    ]
    labels, refusals = merged(declared(PERSON), rows)
    assert labels == [0, 1, 0]
    assert refusals[1, 2] == Refusal.WEAK_GROUPS


def test_a_record_that_fits_two_people_equally_joins_neither():
    rows = [
        ("a:1", "Jonas", "Pell", "1960-02-12", None, "40 Weir Street"),
        ("a:2", "Judith", "Pell", "1963-10-25", None, "40 Weir Street"),
        ("a:3", "J", "Pell", None, None, "40 Weir Street"),
    ]
    labels, refusals = merged(declared(PERSON), rows)
    assert labels == [0, 1, 2]
    assert refusals[0, 2] == refusals[1, 2] == Refusal.TIE


def test_a_group_made_by_rules_pools_its_evidence():
    rows = [
        ("a:1", "Jonas", None, None, None, None),
        ("a:2", None, "Pell", None, None, "40 Weir Street"),
        ("a:3", "Jonas", "Pell", None, None, "40 Weir Street"),
        ("a:4", "Judith", "Pell", None, None, "40 Weir Street"),
    ]
    assert merged(declared(PERSON), rows)[0] == [0, 1, 2, 3]
    assert merged(declared(PERSON), rows, linked=[(0, 1)])[0] == [0, 0, 0, 3]


def test_an_override_outweighs_any_score():
    rows = [(f"a:{i}", first, "Pell", "1960-02-12", "jp@harbor.io", None) for i, first in enumerate(["Jonas", "Jonsa"])]
    assert merged(declared(PERSON), rows, different=[(0, 1)]) == ([0, 1], {(0, 1): Refusal.OVERRIDE})


def test_the_better_of_two_records_in_a_duplicate_free_source_wins():
    rows = [
        ("a:1", "Jonas", "Pell", "1960-02-12", None, None),
        ("a:2", "Jonas", "Pell", "1960-02-12", "jp@harbor.io", None),
        ("b:1", "Jonas", "Pell", "1960-02-12", "jp@harbor.io", "40 Weir Street"),
    ]
    labels, refusals = merged(declared(PERSON, {"a": {"duplicate_free": True}, "b": {}}), rows)
    assert labels == [0, 1, 1]
    assert refusals[0, 2] == Refusal.DUPLICATE_FREE


@pytest.mark.parametrize("seed", range(3))
def test_merges_follow_pairs_and_break_no_constraint(seed):
    fields = {name: {"type": kind, "unique": name == "email"} for name, kind in PEOPLE_FIELDS.items()}
    entity = entity_of(fields, {source: {"duplicate_free": source == "billing"} for source in SOURCES}, scoring=True)
    rows = rows_of(people(1500, seed), entity)
    keys = run(entity, rows).keys
    labels, refusals = merged(entity, rows)
    labels = np.array(labels)

    left, right = np.array([pair for pair in refusals if labels[pair[0]] == labels[pair[1]]]).T
    assert components(len(labels), left, right).tolist() == labels.tolist()
    assert not any(refusals[pair] for pair in zip(left, right, strict=True))
    assert np.bincount(labels[keys["source_rank"].to_numpy() == 0]).max() == 1
    emails = {(label, email) for label, email in zip(labels, keys["email"].to_pylist(), strict=True) if email}
    assert len(emails) == len({label for label, _ in emails})
    assert {Refusal.UNIQUE, Refusal.DUPLICATE_FREE, Refusal.TIE} <= set(refusals.values())


def test_records_with_no_field_in_common_are_not_rivals():
    rows = [
        ("a:1", "jonas@harbor.io", "jpell@quillon.io"),
        ("a:2", "jonas@harbor.io", None),
        ("a:3", None, "jpell@quillon.io"),
    ]
    assert merged(declared({"home": "email", "work": "email"}), rows)[0] == [0, 0, 0]


def test_an_address_without_its_flat_joins_none_of_several():
    fields = {"street": {"type": "address"}, "zip": {"type": "postcode"}}
    streets = ["12 Mill Street", "12 Mill St Apt 1", "12 Mill Street Apt 2", "12 Mil Street Apt 2", "12 Mill St Unit 3"]
    rows = [(f"a:{place}", street, "19901") for place, street in enumerate(streets)]
    labels, refusals = merged(entity_of(fields, {"a": {}}, scoring=True, kind="address"), rows)
    assert labels == [0, 1, 2, 2, 4]
    assert refusals[0, 1] == Refusal.TIE
