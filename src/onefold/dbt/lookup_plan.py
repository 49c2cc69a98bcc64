"""int_L__plan."""

import pyarrow as pa

from onefold.dbt import Context
from onefold.dbt.project import read_declared
from onefold.engines import Frame
from onefold.lookup.plan import make_plan


def build(context: Context, name: str, declaration: Frame, input_rows: Frame, lookup_rows: Frame) -> pa.Table:
    declared = read_declared(context, declaration, "onefold_lookups", name)
    plan = make_plan(name, declared.yaml, declared.fingerprint, {"input": input_rows, "lookup": lookup_rows})
    return pa.table({"plan": [plan.model_dump_json()]})
