"""The matches table: for each distinct input key that has a match, the key of the lookup row to take."""

import numpy as np
import pyarrow as pa

from onefold.arrays import Ints, whole
from onefold.declaration.lookup import Side
from onefold.errors import OnefoldError
from onefold.keys.conventions import Survey, survey_values
from onefold.keys.duplicates import first_equal_row
from onefold.lookup.match import Matches, best_matches, choose_best, comparable
from onefold.lookup.plan import LookupPlan
from onefold.numbering import in_key_order

PLACE = "_onefold_place"
"""A lookup row's place in the order of preference."""


def key_columns(plan: LookupPlan, side: Side) -> str:
    """A select list: one side's keys as the lookup's model joins on them, and uncast where they are cleansed."""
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
    """Each distinct input that has a match, with the key and `PLACE` of the reference to take."""
    references = in_key_order(references, PLACE)
    own, other = _comparable(plan, surveys, "input", inputs), _comparable(plan, surveys, "lookup", references)
    matches = best_matches(own, other, plan.lookup.keys)
    inputs = inputs.select(joined_columns(plan, "input"))
    is_first = first_equal_row(inputs.columns, len(inputs)) == np.arange(len(inputs))
    return _rows(plan, inputs, references, matches, np.flatnonzero((matches.row >= 0) & is_first))


def best_rows(plan: LookupPlan, found: pa.Table) -> pa.Table:
    """One row for each input, given its `matched_rows` in each partition of the references."""
    found = in_key_order(found, PLACE)
    inputs = found.select(joined_columns(plan, "input"))
    candidates = Matches(np.arange(len(found)), found["_onefold_score"].to_numpy(), found["_onefold_count"].to_numpy())
    matches = choose_best(len(found), first_equal_row(inputs.columns, len(found)), candidates)
    return _rows(plan, inputs, found, matches, np.flatnonzero(matches.row >= 0))


def _rows(plan: LookupPlan, inputs: pa.Table, references: pa.Table, matches: Matches, wanted: Ints) -> pa.Table:
    taken = references.select([*joined_columns(plan, "lookup"), PLACE]).take(matches.row[wanted])
    columns = [*inputs.take(wanted).columns, *taken.columns, matches.score[wanted], matches.ties[wanted]]
    return pa.table(columns, [*inputs.column_names, *taken.column_names, "_onefold_score", "_onefold_count"])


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
