"""int_L__matches: for each distinct input key that has a match, the key of the lookup row to take."""

import numpy as np
import pyarrow as pa

from onefold.declaration.lookup import Side
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.keys.twins import first_equal_row
from onefold.lookup.plan import LookupPlan
from onefold.nodes import Context


def build(context: Context, plan: Frame, input_rows: Frame, lookup_rows: Frame) -> pa.Table:
    planned = LookupPlan.model_validate_json(plan.read(["plan"])["plan"][0].as_py())
    if planned.is_plain_sql:
        return pa.schema({"_onefold_score": pa.float64(), "_onefold_count": pa.int64()}).empty_table()
    from onefold.lookup.match import best_matches

    frames: dict[Side, Frame] = {"input": input_rows, "lookup": lookup_rows}
    sums = [frame.query(f"select {planned.checksum[side]} from frame")[0][0] for side, frame in frames.items()]
    inputs, own = _read(planned, "input", input_rows, "")
    # With no input, as under --empty, the lookup table need not be read.
    references, other = _read(
        planned, "lookup", lookup_rows, f"order by {planned.preference}" if len(inputs) else "limit 0"
    )
    matches = best_matches(own, other, planned.lookup.keys)
    rows = np.flatnonzero((matches.row >= 0) & (first_equal_row(inputs.columns, len(inputs)) == np.arange(len(inputs))))
    found = [*inputs.take(rows).columns, *references.take(matches.row[rows]).columns]
    columns = dict(zip(inputs.column_names + references.column_names, found, strict=True))
    # The lookup's own model compares this stamp, so that it never reads matches made from other rows.
    stamp = "_".join(map(str, ["_onefold_from", planned.fingerprint, *sums]))
    scored = {"_onefold_score": matches.score[rows], "_onefold_count": matches.ties[rows]}
    return pa.table(columns | scored | {stamp: pa.nulls(len(rows), pa.bool_())})


def _read(plan: LookupPlan, side: Side, frame: Frame, ending: str) -> tuple[pa.Table, list[pa.Array]]:
    """One side's keys as the lookup's model joins on them, and as they are compared."""
    from onefold.lookup.match import comparable

    joined = {f"_onefold_{side}_{number}": key.joined[side] for number, key in enumerate(plan.key_plans, start=1)}
    # Cleansing reads numbers and dates in their own types.
    compared = [
        (key.value if own.type else key.joined)[side] for key, own in zip(plan.key_plans, plan.lookup.keys, strict=True)
    ]
    names = {sql: f"_onefold_{place}" for place, sql in enumerate(dict.fromkeys([*joined.values(), *compared]))}
    table = frame.query(f"select {', '.join(f'{sql} as {name}' for sql, name in names.items())} from frame {ending}")
    columns = []
    for position, (key, sql) in enumerate(zip(plan.lookup.keys, compared, strict=True)):
        try:
            columns.append(comparable(table[names[sql]], key, side))
        except OnefoldError as fault:
            raise OnefoldError(f"onefold_lookups.{plan.name}.keys[{position}].{side}: {fault}") from None
    return pa.table({name: table[names[sql]] for name, sql in joined.items()}), columns
