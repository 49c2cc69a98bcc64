"""The stored models, and entities to use them on."""

from pathlib import Path

import duckdb
from entities import keys_of

from onefold.engines.connect import engine_for
from onefold.scoring import MODEL_SCHEMA, Whole

HERE = Path(__file__).parent
PERSON = {"first": {"type": "given_name"}, "last": {"type": "family_name"}, "born": {"type": "date"}}
OTHER_TYPES = ["middle_name", "company_name", "email", "phone", "domain", "address", "locality", "postcode"]
OTHER_TYPES += ["identifier", "number", "category", "text"]
FIELDS = PERSON | {kind: {"type": kind} for kind in OTHER_TYPES}
"""Of model_1.csv and model_2.csv."""


def stored_model(name):
    session = duckdb.connect()
    return engine_for(session).frame(session.read_csv(HERE / name))


def numbers_of(model):
    return {(row["topic"], row["subject"], row["detail"]): row for row in model.select(MODEL_SCHEMA.names).to_pylist()}


def bob_and_robert(entity):
    people = [("Robert", "Marsh", "1971-06-24"), ("Bob", "Marsh", "1971-06-24"), ("Helen", "Dunn", "1974-02-11")]
    keys = keys_of(entity, [(f"s:{n}", *row, *[None] * len(OTHER_TYPES)) for n, row in enumerate(people)])
    return Whole(lambda: keys, entity)
