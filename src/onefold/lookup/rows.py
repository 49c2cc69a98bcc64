"""The matches table: for each distinct input key that has a match, the key of the lookup row to take."""

import numpy as np
import pyarrow as pa

from onefold.arrays import whole
from onefold.declaration.lookup import Side
from onefold.errors import OnefoldError
from onefold.keys.conventions import Survey, survey_values
from onefold.keys.twins import first_equal_row
from onefold.lookup.match import best_matches, comparable
from onefold.lookup.plan import LookupPlan


def key_columns(plan: LookupPlan, side: Side) -> str:
    """A select list: one side's keys as the lookup's model joins on them and, where cleansed, in their own types."""
    columns = {}
    for place, (key, declared) in enumerate(zip(plan.key_plans, plan.lookup.keys, strict=True)):
        columns[_joined(side, place)] = key.joined[side]
        if declared.type and key.value[side] != key.joined[side]:
            columns[f"_onefold_typed_{place}"] = key.value[side]
    return ", ".join(f"{sql} as {name}" for name, sql in columns.items())


def joined_columns(plan: LookupPlan, side: Side) -> list[str]:
    return [_joined(side, place) for place in range(len(plan.key_plans))]


def survey(plan: LookupPlan, side: Side, rows: pa.Table) -> Survey:
    """By side and place, how the keys with a `type` are written."""
    return {
        (side, place): survey_values(_compared(rows, side, place).drop_null(), key.field(side))
        for place, key in enumerate(plan.lookup.keys)
        if key.type
    }


def matched_rows(plan: LookupPlan, surveys: Survey, inputs: pa.Table, references: pa.Table) -> pa.Table:
    """The references come in order of preference. `_onefold_row` is the place of the one taken."""
    own, other = _comparable(plan, surveys, "input", inputs), _comparable(plan, surveys, "lookup", references)
    matches = best_matches(own, other, plan.lookup.keys)
    inputs, references = inputs.select(joined_columns(plan, "input")), references.select(joined_columns(plan, "lookup"))
    rows = np.flatnonzero((matches.row >= 0) & (first_equal_row(inputs.columns, len(inputs)) == np.arange(len(inputs))))
    found = [*inputs.take(rows).columns, *references.take(matches.row[rows]).columns]
    scored = {"_onefold_score": matches.score, "_onefold_count": matches.ties, "_onefold_row": matches.row}
    names = [*inputs.column_names, *references.column_names, *scored]
    return pa.table([*found, *(column[rows] for column in scored.values())], names)


def _joined(side: Side, place: int) -> str:
    return f"_onefold_{side}_{place + 1}"


def _compared(rows: pa.Table, side: Side, place: int) -> pa.Array:
    typed = f"_onefold_typed_{place}"
    return whole(rows[typed if typed in rows.column_names else _joined(side, place)])


def _comparable(plan: LookupPlan, surveys: Survey, side: Side, rows: pa.Table) -> list[pa.Array]:
    columns = []
    for place, key in enumerate(plan.lookup.keys):
        try:
            columns.append(comparable(_compared(rows, side, place), key, side, surveys.get((side, place))))
        except OnefoldError as fault:
            raise OnefoldError(f"onefold_lookups.{plan.name}.keys[{place}].{side}: {fault}") from None
    return columns
