"""Who stays erased, and who returns."""

import pytest
from entities import entity_of
from nights import Nights

from onefold.ledger.requests import Name, Request

FATHER = [("s", "father")]


@pytest.fixture(params=[None, 2], ids=["whole", "in parts"])
def nights(request):
    nights = Nights(request.param)
    nights.run("father father2 son son2", "other")
    return nights


def present(nights, *groups, **options):
    return [group for group, id_ in zip(groups, nights.run(*groups, **options), strict=True) if id_]


def by_email(*holders):
    return [Request(None, "email", "ivo@quillon.io", tuple(Name("s", record) for record in holders))]


def test_a_split_alone_brings_nobody_back(nights):
    nights.run("father father2 son son2", erasures=FATHER)
    assert present(nights, "father", "father2", "son son2", "other", erasures=FATHER) == ["other"]


@pytest.mark.parametrize(
    ("groups", "override"),
    [
        (["father father2", "son son2"], "father son"),
        (["father father2", "son son2"], "son father2"),
        (["father2", "son son2"], "son father"),
    ],
)
def test_an_override_brings_back_the_son_for_good(nights, groups, override):
    nights.run("father father2 son son2", erasures=FATHER)
    assert present(nights, *groups, erasures=FATHER, different=[override]) == ["son son2"]
    assert present(nights, "father2", "son2", erasures=FATHER) == ["son2"]
    assert present(nights, "father2 son2", erasures=FATHER) == []


def test_an_override_that_comes_with_the_request_spares_the_son_and_his_id(nights):
    before = nights.live_ids()["son"]
    assert nights.run("son son2", erasures=FATHER, different=["father son"]) == [before]
    assert nights.live_ids().keys() == {"son", "son2", "other"}


def test_an_override_between_two_others_brings_back_neither(nights):
    nights.run("father father2 son son2", erasures=FATHER)
    assert present(nights, "father2", "son", erasures=FATHER, different=["father2 son"]) == []


def test_a_value_keeps_out_whoever_has_or_had_it(nights):
    assert present(nights, "father father2 son son2", "other", erasures=by_email("father")) == ["other"]
    assert present(nights, "father2", "new new2", "other", erasures=by_email("new")) == ["other"]
    assert present(nights, "father2", "new2", "son", erasures=by_email(), different=["father son"]) == ["son"]


@pytest.mark.parametrize("typed", ["s", "t"])
def test_an_erasure_outlasts_renamings_under_either_name(nights, typed):
    nights.run("father father2 son son2", "other", erasures=FATHER)
    request = [(typed, "father")]
    nights.entity = entity_of({"name": {}}, {"t": {"formerly": "s"}})
    assert present(nights, "father2", "other", erasures=request) == ["other"]
    nights.entity = entity_of({"name": {}}, {"u": {"formerly": "t"}})
    assert present(nights, "son", "other", erasures=request) == ["other"]
    nights.entity = entity_of({"name": {}}, {"u": {}})
    assert present(nights, "father", "son2", "other", erasures=request) == ["other"]
    assert {row["record_id"] for row in nights.ledger.to_pylist()} == {None, "other"}


@pytest.mark.parametrize(("named", "kept"), [("father", "son2 other"), ("son2", "father father2 son")])
def test_a_record_that_moved_after_a_renaming_is_erased_only_with_its_present_entity(nights, named, kept):
    nights.entity = entity_of({"name": {}}, {"t": {"formerly": "s"}})
    groups = "father father2 son", "son2 other"
    nights.run(*groups)
    for _ in range(2):
        assert present(nights, *groups, erasures=[("t", named)]) == [kept]
        assert {row["record_id"] for row in nights.ledger.to_pylist()} == {None, *kept.split()}
