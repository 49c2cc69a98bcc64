"""int_E__keys."""

import pyarrow as pa

from onefold.engines import Frame
from onefold.keys.assemble import assemble_keys
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import read_plan, read_side_table


def build(
    context: Context, plan: Frame, records: Frame, blocklist: Frame, overrides: Frame, base: dict[str, Frame]
) -> pa.Table:
    planned = read_plan(plan)
    stamps.common_build(planned, records)
    columns = {name: records.quote(name) for name in ("source_rank", "record_id", "_fault")}
    for field in planned.fields.values():
        columns |= {slot: (records.as_text if field.kind == "other" else records.quote)(slot) for slot in field.slots}
        if (former := f"_former_{field.name}") in records.columns:
            columns[former] = records.quote(former)
    context.say("reading and cleansing the records")
    keys = assemble_keys(
        records.read(columns),
        planned.entity,
        read_side_table(blocklist, "blocklist"),
        read_side_table(overrides, "overrides"),
        also_keyed=[field.name for field in planned.fields.values() if field.is_ordered_by_key],
    )
    is_partial = any(stamps.SAMPLED_SOURCE in frame.columns for frame in base.values())
    return stamps.stamped(keys, planned, stamps.new_build(is_partial))
