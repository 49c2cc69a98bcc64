import random

import pyarrow as pa
import pytest
from entities import entity_of, keys_of

from onefold.errors import OnefoldError
from onefold.keys.duplicates import first_equal_row

ENTITY = entity_of({"name": {}, "town": {}}, {"z": {}, "a": {"duplicate_free": True}})


def ids_in_order(ids):
    rows = [(f"z:{record_id}", "ash", None) for record_id in ids]
    random.Random(0).shuffle(rows)
    return keys_of(ENTITY, rows)["record_id"].to_pylist()


@pytest.mark.parametrize(
    "ids",
    [["-3", "2", "007", "7", "10"], ["10", "2", "x1"], ["9", "10", "1" + "0" * 30], ["--5", "10", "2"]],
)
def test_ids_sort_as_numbers_only_when_all_are_integers(ids):
    assert ids_in_order(ids) == ids


def test_sources_keep_their_declared_order():
    keys = keys_of(ENTITY, [("a:1", "ash", None), ("z:2", "bay", None)])
    assert keys["source_name"].to_pylist() == ["z", "a"]


def test_exact_duplicates_link_through_one_representative_per_source():
    names = ["z:1", "z:2", "z:3", "z:4", "a:1", "a:2", "a:3"]
    rows = [(name, "ASH" if name == "z:2" else "Ash", "Leeds" if name == "z:4" else None) for name in names]
    keys = keys_of(ENTITY, rows, overrides=[("z", "3", "z", "4", "same")])
    assert keys["first_duplicate_key"].to_pylist() == [0, 0, 0, 3, 0, 0, 0]
    assert keys["representative_key"].to_pylist() == [0, 0, 2, 3, 4, 5, 5]
    assert keys["represented_count"].to_pylist() == [2, 0, 1, 1, 1, 2, 0]


def test_a_repeated_row_counts_once():
    assert len(keys_of(ENTITY, [("z:1", "ash", None), ("a:1", "bay", None), ("z:1", "ash", None)])) == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("z:1", "ash", None), ("a:", "bay", None)], "Source a has a null or blank id.*bay.*where"),
        ([("a:7", "ash", None), ("a:7", "ash", "Leeds")], "Source a, id '7': its rows differ in town.*updated_at"),
    ],
)
def test_bad_ids_stop(rows, message):
    with pytest.raises(OnefoldError, match=message):
        keys_of(ENTITY, rows)


@pytest.mark.parametrize("seed", range(5))
def test_exact_duplicates_are_the_rows_that_a_dictionary_finds_equal(seed):
    chance = random.Random(seed)
    words = [None, "", "a", "b", "aa", "x" + "long ending" * 2, "y" + "long ending" * 2, "ミナト"]
    rows = [(chance.choice(words), chance.choice(words), chance.choice([None, ["a"], ["a", "b"]])) for _ in range(400)]
    columns = [pa.array([None, *column])[1:] for column in zip(*rows, strict=True)]
    assert first_equal_row(columns, len(rows)).tolist() == [rows.index(row) for row in rows]


def test_partitions_change_no_key(monkeypatch):
    rows = [(f"z:{number}", f"Oak {number % 7}", "n/a" if number % 3 else None) for number in range(50)]
    whole = keys_of(ENTITY, rows)
    monkeypatch.setattr("onefold.keys.assemble.PIECE_ROWS", 8)
    assert keys_of(ENTITY, rows).equals(whole)
