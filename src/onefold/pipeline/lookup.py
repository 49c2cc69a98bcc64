"""A lookup with a fuzzy or cleansed key: every distinct input meets every row of the reference table."""

from functools import partial

from onefold.declaration.lookup import Side
from onefold.engines import Frame
from onefold.keys.conventions import Survey
from onefold.lookup.plan import LookupPlan
from onefold.lookup.rows import PLACE, best_rows, joined_columns, key_columns, matched_rows, survey
from onefold.pipeline.partitions import partitions_for
from onefold.pipeline.rows import Rows, without_columns


def look_up(plan: LookupPlan, frames: dict[Side, Frame], counts: dict[Side, int]) -> Rows:
    """`counts` are the numbers of rows in `frames`."""
    engine, table, count = frames["input"].engine, frames["lookup"], max(counts.values())
    if not counts["input"]:
        # As under --empty. The reference table need not be read.
        table, count = engine.sql("select * from t limit 0", t=table), 0
    partitions = partitions_for(engine, count)
    inputs = partitions.loaded(engine.sql(f"select {key_columns(plan, 'input')} from t", t=frames["input"]))
    references = partitions.numbered(table, plan.preference, PLACE, select=key_columns(plan, "lookup"))
    surveys: Survey = {}
    if any(key.type for key in plan.lookup.keys):
        surveys |= partitions.surveyed(partial(survey, plan, "input"), partitions.pieces(inputs))
        surveys |= partitions.surveyed(partial(survey, plan, "lookup"), partitions.pieces(references))
    match, merge = partial(matched_rows, plan, surveys), partial(best_rows, plan)
    found = partitions.run_crossed(match, merge, inputs, joined_columns(plan, "input"), references, PLACE)
    return without_columns(found, PLACE)
