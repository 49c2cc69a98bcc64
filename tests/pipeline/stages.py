"""An entity run through the pipeline on an in-memory DuckDB, without dbt."""

from typing import NamedTuple

import duckdb
import pyarrow as pa
import yaml
from entities import records_of, side_table

from onefold.engines import MAX_RECORDS, plain
from onefold.engines.duckdb import DuckDB
from onefold.pipeline.clusters import make_clusters
from onefold.pipeline.keys import make_keys
from onefold.pipeline.links import link_outcomes
from onefold.pipeline.model import choose_model
from onefold.pipeline.partitions import PARTITION_KEY
from onefold.pipeline.population import ProfileCache
from onefold.pipeline.review import rank_doubts
from onefold.pipeline.scores import score_pairs
from onefold.plan.build import make_plan


class Results(NamedTuple):
    keys: pa.Table
    models: pa.Table
    scored: pa.Table
    records: pa.Table
    links: pa.Table
    doubts: pa.Table


def engine_of(partition_records):
    engine = DuckDB(duckdb.connect())
    engine.partition_records = partition_records
    return engine


def frame_of(table, partition_records):
    """With its rows shuffled."""
    return engine_of(partition_records).sql("from t order by hash(t)", t=table)


def run_stages(entity, rows, partition_records=MAX_RECORDS, overrides=(), rule_links=None):
    """`rule_links` is a select from the keys, in place of the SQL models that match equal keys."""
    staged = frame_of(records_of(entity, rows), partition_records)
    engine, cache, log = staged.engine, ProfileCache(), [].append

    def stored(rows):
        return engine.stored(engine.sql("from t", t=plain(rows) if isinstance(rows, pa.Table) else rows))

    settings = entity.model_dump(mode="json", exclude_unset=True)
    declared = yaml.safe_dump(settings | {"scoring": bool(entity.scoring)}, sort_keys=False)
    source = engine.sql("select record_id as id, * from t", t=staged)
    plan = make_plan("thing", declared, "0", dict.fromkeys(entity.sources, source), {})
    blocklist, overrides = stored(side_table("blocklist")), stored(side_table("overrides", overrides))

    keys = stored(make_keys(plan, staged, blocklist, overrides, len(rows)))
    models = entity.scoring and stored(choose_model(plan, keys, None, overrides, log, cache=cache))
    scored = entity.scoring and stored(score_pairs(plan, keys, models, log, cache))
    linked = rule_links and engine.sql(rule_links, keys=keys)
    clusters = make_clusters(plan, keys, overrides, log, rule_links=linked, model=models, scored=scored, cache=cache)
    assert cache.population is None
    records = stored(clusters)
    links = link_outcomes(records)
    doubts = stored(rank_doubts(plan, keys, overrides, records, links, scored))
    assert (PARTITION_KEY in records.columns) == (keys.count() > partition_records)
    comparable = f"select columns(lambda name: name not in ('{PARTITION_KEY}', 'links')) from frame order by all"
    return Results(
        *(
            frame.query(comparable) if frame else pa.table({})
            for frame in (keys, models, scored, records, links, doubts)
        )
    )


def assert_same(found, expected):
    for name, one, other in zip(Results._fields, found, expected, strict=True):
        assert one.column_names == other.column_names, name
        assert one.to_pylist() == other.to_pylist(), name
