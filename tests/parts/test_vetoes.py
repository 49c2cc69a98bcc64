"""Vetoes give in parts what they give in one process."""

import pyarrow as pa
import pyarrow.compute as pc
from entities import entity_of, keys_of
from parts.test_same_as_whole import frame_of

from benchmarks.generate import SOURCES, people
from onefold.clustering.overrides import Decisions
from onefold.clustering.rows import cluster_rows
from onefold.engines import plain
from onefold.parts.clusters import cluster_part, connected
from onefold.plan.combinations import expand_rules
from onefold.plan.schema import Plan

NO_SCORES = pa.schema({"left_key": "int64", "right_key": "int64", "score": "float64"}).empty_table()
LINKS = """
    select 1 as priority, a.record_key as left_key, b.record_key as right_key
    from frame as a inner join frame as b on a.phone = b.phone and a.record_key < b.record_key
    union all
    select 2, a.record_key, b.record_key
    from frame as a inner join frame as b on a.street = b.street and a.record_key < b.record_key"""


def test_unless_different():
    types = {"first_name": "given_name", "last_name": "family_name", "phone": "phone", "street": "address"}
    rule = {"name": "home", "any_of": ["phone", "street"], "unless_different": ["first_name", "last_name"]}
    entity = entity_of({name: {"type": t} for name, t in types.items()}, {s: {} for s in SOURCES}, rules=[rule])
    rows = [(f"{r['source']}:{r['record_id']}", *(r[name] for name in types)) for r in people(2000, 9).to_pylist()]
    plan = Plan.model_construct(name="person", combinations=expand_rules(entity))
    plan.__dict__["entity"] = entity
    keys = keys_of(entity, rows)
    frame = frame_of(keys, 300)
    links, engine = frame.query(LINKS), frame.engine

    whole = plain(cluster_rows(plan, Decisions(), keys, links, None))
    parts = connected(plan, Decisions(), frame, engine.sql("from t", t=links), engine.sql("from t", t=NO_SCORES))
    found = engine.per_part(lambda **tables: cluster_part(plan, Decisions(), None, **tables), **parts).read()
    order = [(name, "ascending") for name in ("record_key", "priority", "left_key", "right_key")]
    assert len(pc.unique(found["part_key"])) > 1
    assert {"unless_different", "tie"} <= set(whole["refused_because"].to_pylist())
    assert plain(found).drop_columns("part_key").sort_by(order).to_pylist() == whole.sort_by(order).to_pylist()
