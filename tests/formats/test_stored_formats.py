"""What users have stored must open in every later release. Never regenerate these samples: add new ones."""

from pathlib import Path

import duckdb
import pyarrow.csv
from entities import entity_of, keys_of
from nights import Nights

from onefold.engines import engine_for
from onefold.ledger.rows import SCHEMA
from onefold.nodes.models import model_in_use
from onefold.scoring import Whole, profile

HERE = Path(__file__).parent
PERSON = {"first": {"type": "given_name"}, "last": {"type": "family_name"}, "born": {"type": "date"}}
OTHER_TYPES = ["middle_name", "company_name", "email", "phone", "domain", "address", "locality", "postcode"]
OTHER_TYPES += ["identifier", "number", "category", "text"]
FIELDS = PERSON | {kind: {"type": kind} for kind in OTHER_TYPES}


def test_a_ledger_of_version_1_keeps_its_ids_merges_and_erasures():
    """It has seen `a b`, `c` and `d e` merge into one, `f` leave, and `g h` erased at the request for g."""
    nights = Nights()
    options = pyarrow.csv.ConvertOptions(column_types=SCHEMA, strings_can_be_null=True)
    nights.ledger = pyarrow.csv.read_csv(HERE / "ledger_1.csv", convert_options=options)
    first = {row["record_id"]: row["entity_id"] for row in nights.rows("assignment")}
    assert nights.run("a b c d e", "h", erasures=[("s", "g")]) == [first["a"], None]
    assert nights.run("a b", "c", "d e", "f") == [first[record] for record in "acdf"]


def test_a_model_of_version_1_is_used_as_stored():
    session = duckdb.connect()
    stored = engine_for(session).frame(session.read_csv(HERE / "model_1.csv"))
    entity = entity_of(FIELDS, {"s": {}}, scoring={"frozen": True})
    people = [("Robert", "Marsh", "1971-06-24"), ("Bob", "Marsh", "1971-06-24"), ("Helen", "Dunn", "1974-02-11")]
    counted = profile(keys_of(entity, [(f"s:{n}", *row, *[None] * 12) for n, row in enumerate(people)]), entity)
    model = model_in_use(stored, Whole(counted))
    assert sorted(model["same"].drop_null().to_pylist()) == sorted(stored.read()["same"].drop_null().to_pylist())
    (pair,) = Whole(counted).scored(model).select(["left_key", "right_key", "first_evidence"]).to_pylist()
    assert list(pair.values()) == [0, 1, "nickname"]
