"""int_E__keys."""

from importlib import import_module
from threading import Thread

import pyarrow as pa

from onefold.engines import Frame
from onefold.keys.assemble import Keying, assemble_keys
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import read_plan, read_side_table
from onefold.parts import fits


def build(
    context: Context, plan: Frame, records: Frame, blocklist: Frame, overrides: Frame, base: dict[str, Frame]
) -> pa.Table | Frame:
    planned, engine = read_plan(plan), records.engine
    stamps.common_build(planned, records)
    columns = {name: records.quote(name) for name in ("source_rank", "record_id", "_fault")}
    for field in planned.fields.values():
        columns |= {slot: (records.as_text if field.kind == "other" else records.quote)(slot) for slot in field.slots}
        if (former := f"_former_{field.name}") in records.columns:
            columns[former] = records.quote(former)
    also_keyed = [field.name for field in planned.fields.values() if field.is_ordered_by_key]
    sides = read_side_table(blocklist, "blocklist"), read_side_table(overrides, "overrides")
    keying = Keying(planned.entity, *sides, also_keyed)

    context.say("reading and cleansing the records")
    # The sources' rows are quicker to count than the records, and never fewer.
    row_count = sum(frame.count() for frame in base.values())
    select = f"select {', '.join(f'{sql} as {records.quote(name)}' for name, sql in columns.items())} from frame"
    if fits(engine, row_count):
        # What the next models import takes half a second, which passes while the engine reads.
        Thread(target=import_module, args=["onefold.nodes.clusters"]).start()
        keys = assemble_keys(records.query(select), keying)
    else:
        from onefold.parts.keys import keys_in_parts

        keys = keys_in_parts(engine.sql(select, frame=records), row_count, keying)
    is_partial = any(stamps.SAMPLED_SOURCE in frame.columns for frame in base.values())
    return stamps.stamped(keys, planned, stamps.new_build(is_partial))
