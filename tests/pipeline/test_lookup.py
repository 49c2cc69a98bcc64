import random

import duckdb
import pyarrow as pa
import pytest
import yaml
from similarity.texts import ALPHABETS, near_texts

from onefold.engines.duckdb import DuckDB
from onefold.lookup.plan import make_plan
from onefold.pipeline.lookup import look_up


@pytest.mark.parametrize("match", ["levenshtein", "jaro_winkler"])
def test_pieces_of_both_tables_give_the_same_matches(match):
    chance = random.Random(5)
    # One piece alone could not tell that the day comes first.
    days = ["13/02/1990", *chance.choices(["01/02/1990", "02/01/1990"], k=199)]
    rows = pa.table({"id": range(200), "name": near_texts(chance, ALPHABETS["latin"], 200), "day": days})
    keys = [
        {"input": "day", "lookup": "day", "type": "date"},
        {"input": "name", "lookup": "name", "match": match, "threshold": 60},
    ]
    declared = {"input": {"ref": "a"}, "lookup": {"ref": "b"}, "keys": keys, "returns": {"found": "id"}}

    def matches(partition_records):
        engine = DuckDB(duckdb.connect())
        engine.partition_records = partition_records
        frames = {
            "input": engine.sql("from t where id < 30", t=rows),
            "lookup": engine.sql("from t where id >= 30 or id = 0", t=rows),
        }
        plan = make_plan("found", yaml.safe_dump(declared), "0", frames)
        found = look_up(plan, frames, {side: frame.count() for side, frame in frames.items()})
        return engine.sql("from t order by all", t=found).read().to_pylist()

    whole = matches(1000)
    assert any(row["_onefold_count"] > 1 for row in whole)
    assert matches(4) == whole
