import pyarrow as pa
import pytest
from entities import entity_of
from nights import Nights

from onefold.errors import OnefoldError


@pytest.fixture
def nights():
    return Nights()


def test_an_id_survives_added_and_deleted_members(nights):
    (first,) = nights.run("b c")
    assert nights.run("a b c") == nights.run("a c") == nights.run("c d") == nights.run("d") == [first]


def test_a_returning_record_regains_its_id(nights):
    one, other = nights.run("a", "b")
    assert nights.run("b") == [other]
    assert nights.run() == []
    assert nights.run("a", "b") == [one, other]


def test_the_older_id_survives_a_merge_however_small_its_entity(nights):
    (old,) = nights.run("z")
    _, young = nights.run("z", "a b c")
    assert nights.run("a b c z") == [old]
    assert nights.redirects() == {young: old}


def test_a_split_gives_each_part_its_former_id(nights):
    nights.run("z")
    before = nights.run("z", "a b")
    nights.run("z a b")
    nights.run("z a b c d e")
    assert nights.run("z", "a b c d e") == before


def test_nested_merges_come_apart_step_by_step(nights):
    nights.run("x")
    nights.run("x", "y")
    x, y, z = nights.run("x", "y", "z")
    assert nights.run("x", "y z") == [x, y]
    assert nights.run("x y z") == [x]
    assert nights.redirects() == {y: x, z: x}
    assert nights.run("x", "y z") == [x, y]
    assert nights.redirects()[z] == y
    assert nights.run("x", "y", "z") == [x, y, z]


def test_parts_get_their_former_ids_when_the_oldest_part_is_gone(nights):
    nights.run("x")
    x, y, z = nights.run("x", "y", "z")
    nights.run("x y z")
    assert nights.run("y z") == [x]
    assert nights.run("y", "z") == [y, z]
    assert nights.run("x", "y", "z") == [x, y, z]


def test_otherwise_the_largest_part_keeps_the_id_and_the_least_member_does_not_reuse_it(nights):
    (first,) = nights.run("a b c")
    alone, rest = nights.run("a", "b c")
    assert rest == first != alone


def test_a_record_that_moves_to_another_entity_takes_no_id_with_it(nights):
    (old,) = nights.run("a b")
    _, young = nights.run("a b", "c d")
    assert nights.run("b", "a c d") == [old, young]


def test_a_record_that_was_absent_during_a_merge_follows_it(nights):
    (old,) = nights.run("x")
    nights.run("x", "a b")
    nights.run("x a")
    assert nights.live_ids()["b"] == old
    assert nights.run("x a b") == [old]


def test_an_idle_run_changes_no_later_id():
    busy, calm = Nights(), Nights()
    for _ in range(3):
        busy.run("a")
    calm.run("a")
    assert busy.run("a", "b") == calm.run("a", "b")


def test_runs_count_merges_and_splits(nights):
    nights.run("a b c", "d", "e")
    nights.run("a", "b", "c", "d e f")
    (run,) = nights.rows("run", nights.added)
    counts = ("record_count", "entity_count", "new_entity_count", "merge_count", "split_count", "largest_entity")
    assert [run[name] for name in counts] == [6, 4, 2, 1, 2, 3]


def test_a_source_that_arrives_empty_stops():
    nights = Nights(sources={"s": {}})
    nights.run()
    nights.run("a")
    with pytest.raises(OnefoldError, match=r"Source s had 1 records and now has none.*allow_empty"):
        nights.run()


@pytest.mark.parametrize("is_merge", [True, False])
def test_a_mass_change_stops_until_it_is_accepted(nights, is_merge):
    singles = [[f"{number:04}"] for number in range(400)]
    pairs = [one + other for one, other in zip(singles[::2], singles[1::2], strict=True)]
    before, after = (singles, pairs) if is_merge else (pairs, singles)
    nights.run(*before)
    with pytest.raises(OnefoldError, match=f"200 {'merges' if is_merge else 'splits'}.*onefold_accept_changes"):
        nights.run(*after)
    assert len(set(nights.run(*after, accept=True))) == len(after)


def test_small_tables_never_trip_the_guard(nights):
    records = [str(number) for number in range(90)]
    nights.run(*records)
    assert len(nights.run(records)) == 1


def test_a_renamed_source_stops_until_its_former_name_is_given(nights):
    before = nights.run("a b", "c")
    nights.run("a b")
    nights.entity = entity_of({"name": {}}, {"t": {}})
    with pytest.raises(OnefoldError, match="formerly: s"):
        nights.run("a b")
    nights.entity = entity_of({"name": {}}, {"t": {"formerly": "s"}})
    assert nights.run("a b") == before[:1]
    assert nights.run("a b", "c") == before
    assert not nights.rows("assignment", nights.added)
    nights.entity = entity_of({"name": {}}, {"s": {"formerly": "t"}})
    assert nights.run("a b", "c") == before
    assert not nights.rows("assignment", nights.added)


def test_a_ledger_of_a_later_format_is_refused(nights):
    nights.run("a")
    nights.ledger = nights.ledger.set_column(0, "format_version", pa.array([3] * len(nights.ledger), pa.int32()))
    with pytest.raises(OnefoldError, match="later onefold"):
        nights.run("a")
