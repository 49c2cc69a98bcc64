"""int_L__matches."""

import pyarrow as pa

from onefold.dbt import Context
from onefold.declaration.lookup import Side
from onefold.engines import Frame
from onefold.lookup.plan import LookupPlan
from onefold.pipeline import stamps
from onefold.pipeline.lookup import look_up


def build(context: Context, plan: Frame, input_rows: Frame, lookup_rows: Frame) -> pa.Table | Frame:
    planned = LookupPlan.model_validate_json(plan.read(["plan"])["plan"][0].as_py())
    frames: dict[Side, Frame] = {"input": input_rows, "lookup": lookup_rows}
    sums, counts = [], {}
    for side, frame in frames.items():
        checksum, count = frame.query(f"select {planned.checksum[side]}, count(*) from frame").columns
        counts[side] = count[0].as_py()
        sums.append(checksum[0].as_py())
    matches = look_up(planned, frames, counts)
    # The lookup's own model compares this stamp, so that it never reads matches made from other rows.
    return stamps.with_stamps(matches, "_".join(map(str, ["_onefold_from", planned.fingerprint, *sums])))
