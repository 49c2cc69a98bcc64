"""What users have stored must open in every later release. Never regenerate these samples: add new ones."""

import pyarrow.csv
from entities import entity_of
from formats.samples import FIELDS, HERE, bob_and_robert, numbers_of, stored_model
from nights import Nights

from onefold.ledger.rows import SCHEMA
from onefold.pipeline.model import parameters_of


def test_a_ledger_of_version_1_keeps_its_ids_merges_and_erasures():
    """It has seen `a b`, `c` and `d e` merge into one, `f` leave, and `g h` erased at the request for g."""
    nights = Nights()
    options = pyarrow.csv.ConvertOptions(column_types=SCHEMA, strings_can_be_null=True)
    nights.ledger = pyarrow.csv.read_csv(HERE / "ledger_1.csv", convert_options=options)
    first = {row["record_id"]: row["entity_id"] for row in nights.rows("assignment")}
    assert nights.run("a b c d e", "h", erasures=[("s", "g")]) == [first["a"], None]
    assert nights.run("a b", "c", "d e", "f") == [first[record] for record in "acdf"]


def test_a_ledger_of_version_2_keeps_its_fingerprints_renamings_and_releases():
    """Source r became s. `a b` and `c` are current, d has left, f is erased, and g was released from f's request."""
    nights = Nights(sources={"s": {}}, max_change={"share": 0, "floor": 0})
    options = pyarrow.csv.ConvertOptions(column_types=SCHEMA, strings_can_be_null=True)
    nights.ledger = pyarrow.csv.read_csv(HERE / "ledger_2.csv", convert_options=options)
    stored = nights.live_ids()

    def values(record):
        return f"Name of {record}", f"{record}@harbor.io", None

    ids = nights.run("a b", "c", "f", "g", erasures=[("r", "f")], values=values)
    assert ids == [stored["a"], stored["c"], None, stored["g"]]
    assert set(nights.added["kind"].to_pylist()) == {"source", "run"}


def test_a_model_of_version_2_is_used_as_stored():
    stored = stored_model("model_2.csv")
    population = bob_and_robert(entity_of(FIELDS, {"s": {}}, scoring={"frozen": True}))
    model = parameters_of(stored.read())
    assert numbers_of(model) == numbers_of(stored.read())
    (pair,) = population.scored(model).select(["left_key", "right_key", "first_evidence"]).to_pylist()
    assert list(pair.values()) == [0, 1, "nickname"]
