"""int_E__plan."""

import pyarrow as pa

from onefold.dbt import Context
from onefold.engines import Frame
from onefold.pipeline.inputs import read_declared
from onefold.plan.build import make_plan
from onefold.plan.schema import Target


def build(
    context: Context, entity: str, project: Frame, base: dict[str, Frame], **side_tables: Frame | None
) -> pa.Table:
    declared = {name: frame for name, frame in side_tables.items() if frame}
    target = Target.model_validate_json(project.read(["target"])["target"][0].as_py())
    plan = make_plan(entity, *read_declared(project, "onefold_entities", entity), base, declared, target)
    return pa.table({"plan": [plan.model_dump_json()]})
