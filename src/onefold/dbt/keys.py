"""int_E__keys."""

from threading import Thread

from onefold.dbt import Context, import_node
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.keys import make_keys
from onefold.pipeline.rows import Rows


def build(
    context: Context,
    plan: Frame,
    records: Frame,
    base: dict[str, Frame],
    blocklist: Frame | None,
    overrides: Frame | None,
) -> Rows:
    planned = read_plan(plan)
    stamps.common_build(planned, records)
    context.say("reading and cleansing the records")
    row_count = sum(frame.count() for frame in base.values())
    # What the next models import takes half a second, which passes while the engine reads.
    Thread(target=import_node, args=["clusters"]).start()
    keys = make_keys(planned, records, blocklist, overrides, row_count)
    is_partial = any(stamps.SAMPLED_SOURCE in frame.columns for frame in base.values())
    return stamps.stamped(keys, planned, stamps.new_build(is_partial))
