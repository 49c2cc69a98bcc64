"""int_E__survivors."""

from onefold.dbt import Context
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.rows import Rows
from onefold.pipeline.survivors import make_survivors


def build(
    context: Context,
    plan: Frame,
    records: Frame,
    keys: Frame,
    crosswalk: Frame,
    crosswalk_all: Frame,
    corrections: Frame | None,
) -> Rows:
    planned = read_plan(plan)
    stamps.common_build(planned, records, keys)
    return make_survivors(planned, records, keys, crosswalk, crosswalk_all, corrections)
