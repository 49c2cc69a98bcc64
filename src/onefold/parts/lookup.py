"""A lookup: each piece of the distinct inputs meets each piece of the reference table, and the best match wins."""

from functools import partial

import numpy as np
import pyarrow as pa

from onefold.declaration.lookup import Side
from onefold.engines import Frame
from onefold.keys.conventions import Survey
from onefold.lookup.plan import LookupPlan
from onefold.lookup.rows import joined_columns, key_columns, matched_rows, survey
from onefold.parts.surveys import surveyed

# The reference table is indexed anew for each piece of the inputs, so its own pieces are large.
REFERENCES_PER_RECORD = 10


def matches_in_parts(plan: LookupPlan, frames: dict[Side, Frame], counts: dict[Side, int]) -> Frame:
    engine = frames["input"].engine
    inputs = engine.sql(f"select {key_columns(plan, 'input')} from t", t=frames["input"])
    ordered = engine.numbered(frames["lookup"], plan.preference, "_onefold_place")
    references = engine.sql(f"select {key_columns(plan, 'lookup')}, _onefold_place from t", t=ordered)
    surveys: Survey = {}
    if any(key.type for key in plan.lookup.keys):
        surveys = surveyed(partial(survey, plan, "input"), inputs)
        surveys |= surveyed(partial(survey, plan, "lookup"), references)

    across = counts["input"] // engine.part_records + 1
    down = counts["lookup"] // (REFERENCES_PER_RECORD * engine.part_records) + 1
    own = ", ".join(joined_columns(plan, "input"))
    distinct = engine.sql("select distinct * from t", t=inputs)
    found = engine.per_part(
        partial(_match, plan, surveys),
        inputs=_repeated(distinct, down, f"{engine.hash(*joined_columns(plan, 'input'))} % {across} * {down} + piece"),
        references=_repeated(references, across, f"piece * {down} + _onefold_place % {down}"),
    )
    taken = ", ".join(f"min_by({name}, _onefold_row) as {name}" for name in joined_columns(plan, "lookup"))
    sql = f"""
        select {own}, {taken}, max(top) as _onefold_score, cast(sum(_onefold_count) as bigint) as _onefold_count
        from (select *, max(_onefold_score) over (partition by {own}) as top from found) as topped
        where _onefold_score = top
        group by {own}"""
    return engine.sql(sql, found=found)


def _repeated(frame: Frame, times: int, part: str) -> Frame:
    pieces = pa.table({"piece": np.arange(times)})
    return frame.engine.sql(f"select t.*, {part} as _part from t cross join pieces", t=frame, pieces=pieces)


def _match(plan: LookupPlan, surveys: Survey, inputs: pa.Table, references: pa.Table) -> pa.Table:
    references = references.sort_by("_onefold_place")
    found = matched_rows(plan, surveys, inputs, references)
    places = references["_onefold_place"].take(found["_onefold_row"])
    return found.drop_columns("_onefold_row").append_column("_onefold_row", places)
