"""The overrides, as pairs of this build's record keys."""

import pyarrow as pa

from onefold.clustering.overrides import Decisions, read_decisions
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.numbering import in_key_order
from onefold.pipeline.inputs import read_side_table


def decisions_in(overrides: Frame | None, keys: Frame, entity: Entity) -> Decisions:
    decided = read_side_table(overrides, "overrides")
    if not len(decided):
        return Decisions()
    named = pa.concat_tables(pa.table({"record_id": decided[f"{side}_record_id"]}) for side in ("left", "right"))
    sql = "select record_key, source_rank, record_id from keys where record_id in (select record_id from named)"
    return read_decisions(decided, in_key_order(keys.engine.sql(sql, keys=keys, named=named).read()), entity)
