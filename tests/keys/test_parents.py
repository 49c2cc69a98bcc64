"""Which record the id in a `parent` field names."""

from decimal import Decimal

import pyarrow as pa
import pytest
from entities import entity_of, keys_of, records_of
from pipeline.stages import run_stages

from onefold.keys.parents import PLAIN_PARENT_ID, id_columns

ENTITY = entity_of({"name": {}, "up": {"match": False}}, {"a": {}, "b": {}}, parent="up")


@pytest.mark.parametrize("partition_records", [3, 100])
def test_a_parent_is_another_record_of_the_same_source(partition_records):
    written_and_found = {
        "a:7": (None, None),
        "a:8": ("7.0", "7"),
        "a:9": ("9", None),
        "a:10": ("404", None),
        "a:11": ("X", None),
        "a:12": ("13", "13"),
        "a:13": ("12", "12"),
        "b:X": ("7", "007"),
        "b:007": ("X", "X"),
        "b:5.0": ("x", None),
        "b:Y": ("5", "5.0"),
        "b:01": ("001", "001"),
        "b:001": ("1", None),
    }
    rows = [(name, "Ash", written) for name, (written, _) in written_and_found.items()]
    keys = run_stages(ENTITY, rows, partition_records).keys.to_pylist()
    found = {f"{row['source_name']}:{row['record_id']}": row["_parent_id"] for row in keys}
    assert found == {name: parent for name, (_, parent) in written_and_found.items()}


@pytest.mark.parametrize("value", [79126041827, 79126041827.0, Decimal("79126041827.00"), "7.9126041827e+10"])
def test_a_number_of_any_type_is_an_id(value):
    records = records_of(ENTITY, [("a:1", "Ash", None), ("a:2", "Elm", None)]).drop_columns("up")
    columns = id_columns(records.append_column("up", pa.array([None, value])), "up")
    assert columns[PLAIN_PARENT_ID].to_pylist() == [None, "79126041827"]


@pytest.mark.parametrize("rows", [[], [("a:1", "Ash", None)]])
def test_no_record_need_have_a_parent(rows):
    assert keys_of(ENTITY, rows)["_parent_id"].to_pylist() == [None] * len(rows)
