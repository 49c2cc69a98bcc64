"""int_L__plan."""

import pyarrow as pa

from onefold.dbt import Context
from onefold.engines import Frame
from onefold.lookup.plan import make_plan
from onefold.pipeline.inputs import read_declared


def build(context: Context, name: str, project: Frame, input_rows: Frame, lookup_rows: Frame) -> pa.Table:
    declared, fingerprint = read_declared(project, "onefold_lookups", name)
    plan = make_plan(name, declared, fingerprint, {"input": input_rows, "lookup": lookup_rows})
    return pa.table({"plan": [plan.model_dump_json()]})
