"""Generated households as the three sources of a scratch project."""

import pyarrow.compute as pc
from generate import PEOPLE_FIELDS, SOURCES, people

SEED = 2027


def declare_people(project, count, records=None):
    """Loads the records and declares the entity `person` with field types only. Gives its declaration."""
    records = people(count, SEED) if records is None else records
    tables = {s: records.filter(pc.field("source") == s).drop_columns(["source", "entity"]) for s in SOURCES}
    project.entities["person"] = {
        "fields": {name: {"type": kind} for name, kind in PEOPLE_FIELDS.items()},
        "sources": {name: project.load_arrow(name, table) | {"id": "record_id"} for name, table in tables.items()},
    }
    return project.entities["person"]
