import pytest
from entities import entity_of, keys_of, side_table

from onefold.clustering.overrides import read_decisions
from onefold.errors import OnefoldError

ENTITY = entity_of({"name": {}}, {"a": {}, "b": {}})
KEYS = keys_of(ENTITY, [("a:1", "ash"), ("a:2", "bay"), ("b:1", "elm")])


def decisions(*rows):
    return read_decisions(side_table("overrides", [row.replace(":", " ").split() for row in rows]), KEYS, ENTITY)


def test_a_pair_counts_once_in_either_direction_and_any_case():
    assert decisions("b:1 a:1 Same", "a:1 b:1 same", "a:2 a:2 same").same.tolist() == [[0], [2]]


def test_absent_records_are_reported_and_skipped():
    found = decisions("a:1 b:9 same", "z:1 a:1 different", "a:1 a:2 different")
    assert found.skipped == ("b:9", "z:1")
    assert (found.same.size, found.different.tolist()) == (0, [[0], [1]])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["a:1 b:1 same", "b:1 a:2 same", "a:2 a:1 different"], r"a:1 = b:1 = a:2.*Remove one"),
        (["a:1 a:1 different"], "they are one record"),
        (["a:1 a:2 diferent"], "Did you mean 'different'"),
    ],
)
def test_bad_overrides_stop(rows, message):
    with pytest.raises(OnefoldError, match=message):
        decisions(*rows)
