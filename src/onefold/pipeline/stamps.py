"""Stamps tell which build and which declaration a table belongs to.

Record keys hold within one build only, so a partial `--select` must not mix the tables of two. A stamp is the name of
a column, which an empty table carries too and which costs no query to read.
"""

import secrets

import pyarrow as pa

from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.plan.schema import Plan

SAMPLED_SOURCE = "_onefold_sampled"
BUILD, PLAN = "_build_", "_plan_"


def new_build(is_partial: bool) -> str:
    return f"{BUILD}{'partial' if is_partial else 'whole'}_{secrets.token_hex(4)}"


def is_partial(build: str) -> bool:
    """Whether the records were read under `--empty` or `--sample`."""
    return build.startswith(f"{BUILD}partial")


def common_build(plan: Plan, *frames: Frame | None) -> str:
    """The build that the frames belong to; empty if they carry no such stamp."""
    columns = {column for frame in frames if frame for column in frame.columns}
    builds = {column for column in columns if column.startswith(BUILD)}
    if len(builds) > 1 or {column for column in columns if column.startswith(PLAN)} - {PLAN + plan.fingerprint}:
        raise mixed_builds(plan)
    return builds.pop() if builds else ""


def mixed_builds(plan: Plan) -> OnefoldError:
    return OnefoldError(
        f"The models of {plan.name} come from different builds. Rebuild them: dbt build --select +tag:{plan.name}"
    )


def stamped(rows: pa.Table | Frame, plan: Plan, build: str) -> pa.Table | Frame:
    return with_stamps(rows, PLAN + plan.fingerprint, build)


def with_stamps(rows: pa.Table | Frame, *stamps: str) -> pa.Table | Frame:
    if not isinstance(rows, pa.Table):
        columns = ", ".join(f"cast(null as boolean) as {stamp}" for stamp in stamps)
        return rows.engine.sql(f"select *, {columns} from t", t=rows)
    for stamp in stamps:
        rows = rows.append_column(stamp, pa.nulls(len(rows), pa.bool_()))
    return rows
