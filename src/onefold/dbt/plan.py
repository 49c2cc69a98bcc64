"""int_E__plan."""

import pyarrow as pa

from onefold.dbt import Context
from onefold.dbt.project import read_declared
from onefold.engines import Frame
from onefold.plan.build import make_plan


def build(
    context: Context, entity: str, declaration: Frame, base: dict[str, Frame], **side_tables: Frame | None
) -> pa.Table:
    declared = read_declared(context, declaration, "onefold_entities", entity)
    in_use = {name: frame for name, frame in side_tables.items() if frame}
    plan = make_plan(entity, declared.yaml, declared.fingerprint, base, in_use, declared.target)
    return pa.table({"plan": [plan.model_dump_json()]})
