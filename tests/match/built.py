"""The tables that `match` reads, built by the pipeline on an in-memory DuckDB, without dbt."""

import duckdb
import pyarrow as pa
import yaml
from entities import records_of, side_table

from onefold.engines import plain
from onefold.engines.duckdb import DuckDB
from onefold.pipeline.clusters import make_clusters
from onefold.pipeline.keys import make_keys
from onefold.pipeline.model import choose_model
from onefold.pipeline.scores import score_pairs
from onefold.plan.build import make_plan
from onefold.results.reader import Results

# An entity's id is the name of its first record.
CROSSWALK = """
    select source_name, record_id, record_key,
        min_by(source_name || ':' || record_id, record_key) over (partition by cluster_key) as entity_id
    from int_thing__keys inner join int_thing__clusters using (record_key)"""


def built(declared, rows, model=None, **side_rows):
    """Each row is `source:id` and then a value per field. Rules may name equal keys only."""
    engine, log = DuckDB(duckdb.connect()), [].append

    def stored(name, table):
        engine.session.from_arrow(plain(table)).create(f"int_thing__{name}")
        return engine.table(f"int_thing__{name}")

    sources = {name: {"ref": name, "id": "id"} | options for name, options in declared["sources"].items()}
    declared = yaml.safe_dump(
        declared | {name: {"ref": name} for name in side_rows} | {"sources": sources}, sort_keys=False
    )
    columns = pa.table(dict.fromkeys(["id", *yaml.safe_load(declared)["fields"]], pa.array([], pa.string())))
    plan = make_plan("thing", declared, "0", dict.fromkeys(sources, stored("source", columns)), {})
    stored("plan", pa.table({"plan": [plan.model_dump_json()]}))
    blocklist, overrides = (
        stored(name, side_table(name, side_rows.get(name, ()))) for name in ("blocklist", "overrides")
    )
    staged = stored("records", records_of(plan.entity, rows))
    keys, inputs = stored("keys", make_keys(plan, staged, blocklist, overrides, len(rows))), {}
    if plan.entity.scoring:
        inputs["model"] = stored("current_model", model or choose_model(plan, keys, None, overrides, log))
        inputs["scored"] = stored("scored", score_pairs(plan, keys, inputs["model"], log))
    if plan.combinations:
        inputs["rule_links"] = engine.sql(" union all ".join(map(_equal_keys, plan.combinations)), keys=keys)
    stored("clusters", make_clusters(plan, keys, overrides, log, **inputs))
    engine.session.execute(f"create table thing_crosswalk as {CROSSWALK}")
    engine.session.execute("create table thing_ledger as select 'run' as kind, '' as build, 1 as run_number")
    return Results(engine, "thing")


def _equal_keys(combination):
    return f"""
        select {combination.priority} as priority, one.record_key as left_key, other.record_key as right_key
        from keys as one inner join keys as other using ({", ".join(combination.fields)})
        where one.represented_count > 0 and other.represented_count > 0
            and (one.record_key < other.record_key or one.record_key = other.record_key and one.represented_count > 1)
            and (one.source_rank <> other.source_rank or {not combination.one_to_one})"""


def session_of(results):
    return results.step("keys").engine.session


def entity_ids(results):
    return dict(
        session_of(results).sql("select source_name || ':' || record_id, entity_id from thing_crosswalk").fetchall()
    )
