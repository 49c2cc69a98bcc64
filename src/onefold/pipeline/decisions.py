"""The overrides, as pairs of this build's record keys or by name."""

import pyarrow as pa

from onefold.clustering.overrides import Decisions, read_decisions
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.ledger.requests import Name
from onefold.numbering import in_key_order
from onefold.pipeline.inputs import read_overrides, read_side_table


def decisions_in(overrides: Frame | None, keys: Frame, entity: Entity) -> Decisions:
    decided = read_overrides(overrides, entity)
    if not len(decided):
        return Decisions()
    named = pa.concat_tables(pa.table({"record_id": decided[f"{side}_record_id"]}) for side in ("left", "right"))
    sql = "select record_key, source_rank, record_id from keys where record_id in (select record_id from named)"
    return read_decisions(decided, in_key_order(keys.engine.sql(sql, keys=keys, named=named).read()), entity)


def different_pairs(overrides: Frame | None, entity: Entity) -> list[tuple[Name, Name]]:
    return [
        (Name(row["left_source"], row["left_record_id"]), Name(row["right_source"], row["right_record_id"]))
        for row in read_overrides(overrides, entity).to_pylist()
        if row["decision"].lower() == "different"
    ]


def named_sources(overrides: Frame | None, labels: Frame | None) -> dict[str, set[str]]:
    decided, labelled = read_side_table(overrides, "overrides"), read_side_table(labels, "labels")
    return {
        "overrides": {*decided["left_source"].to_pylist(), *decided["right_source"].to_pylist()},
        "labels": set(labelled["source_name"].unique().to_pylist()),
    }
