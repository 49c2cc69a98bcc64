"""Entities and their tables, made without dbt."""

import pyarrow as pa

from onefold.declaration.entity import Entity
from onefold.keys.assemble import KeyMaker
from onefold.keys.cleanse import cleanse_partition
from onefold.keys.conventions import decide, survey
from onefold.pipeline.keys import keys_of_records
from onefold.pipeline.partitions.single import SinglePartition
from onefold.plan.columns import SIDE_TABLES


def entity_of(fields, sources, **more):
    """`sources` maps each name to its options; the table and id are filled in."""
    sources = {name: {"ref": name, "id": "id"} | options for name, options in sources.items()}
    return Entity.model_validate({"fields": fields, "sources": sources, "scoring": False} | more)


def side_table(name, rows=()):
    schema = pa.schema(dict.fromkeys(SIDE_TABLES[name], pa.string()))
    return pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)


def records_of(entity, rows):
    """Each row is `source:id` and then a value per field."""
    names = [row[0].split(":", 1) for row in rows]
    columns = {
        "source_rank": pa.array([list(entity.sources).index(source) for source, _ in names], pa.int32()),
        "record_id": pa.array([record_id or None for _, record_id in names], pa.string()),
        "_fault": pa.nulls(len(rows), pa.string()),
    }
    values = {name: pa.array([row[place] for row in rows], pa.string()) for place, name in enumerate(entity.fields, 1)}
    return pa.table(columns | values)


def make_keys(records, entity, blocklist=None):
    """Cleansing alone."""
    return cleanse_partition(records, entity, decide(survey(records, entity), entity), blocklist)


def keys_of(entity, rows, overrides=()):
    tables = side_table("blocklist"), side_table("overrides", overrides)
    return keys_of_records(records_of(entity, rows), KeyMaker(entity, *tables), SinglePartition())
