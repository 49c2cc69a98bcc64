"""int_L__matches."""

import pyarrow as pa

from onefold.declaration.lookup import Side
from onefold.engines import Frame
from onefold.lookup.plan import LookupPlan
from onefold.nodes import Context, stamps
from onefold.parts import fits


def build(context: Context, plan: Frame, input_rows: Frame, lookup_rows: Frame) -> pa.Table | Frame:
    planned = LookupPlan.model_validate_json(plan.read(["plan"])["plan"][0].as_py())
    if planned.is_plain_sql:
        return pa.schema({"_onefold_score": pa.float64(), "_onefold_count": pa.int64()}).empty_table()
    frames: dict[Side, Frame] = {"input": input_rows, "lookup": lookup_rows}
    sums, counts = [], {}
    for side, frame in frames.items():
        checksum, count = frame.query(f"select {planned.checksum[side]}, count(*) from frame").columns
        counts[side] = count[0].as_py()
        sums.append(checksum[0].as_py())
    # With no input, as under --empty, the lookup table need not be read.
    if not counts["input"] or fits(plan.engine, max(counts.values())):
        matches = _whole(planned, frames, f"order by {planned.preference}" if counts["input"] else "limit 0")
    else:
        from onefold.parts.lookup import matches_in_parts

        matches = matches_in_parts(planned, frames, counts)
    # The lookup's own model compares this stamp, so that it never reads matches made from other rows.
    return stamps.with_stamps(matches, "_".join(map(str, ["_onefold_from", planned.fingerprint, *sums])))


def _whole(plan: LookupPlan, frames: dict[Side, Frame], ending: str) -> pa.Table:
    from onefold.lookup.rows import key_columns, matched_rows

    def read(side: Side, ending: str) -> pa.Table:
        return frames[side].query(f"select {key_columns(plan, side)} from frame {ending}")

    return matched_rows(plan, {}, read("input", ""), read("lookup", ending)).drop_columns("_onefold_row")
