"""Reading the inputs that many stages share."""

from itertools import product

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import ValidationError

from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.keys.parents import IS_PARENT, PARENT_KEY
from onefold.plan.columns import SIDE_TABLES, find_column
from onefold.plan.schema import Plan

KEY_COLUMNS = ["record_key", "source_rank", "first_duplicate_key", "representative_key", "represented_count"]


def read_plan(frame: Frame) -> Plan:
    try:
        return Plan.model_validate_json(frame.read(["plan"])["plan"][0].as_py())
    except ValidationError:
        raise OnefoldError(
            "The last build was made by another version of onefold. Run `onefold scaffold`, then a full `dbt build`."
        ) from None


def read_texts(frame: Frame | None, columns: list[str]) -> pa.Table:
    """Columns that people type: as text, without outer spaces, and empty where null or missing. None gives no rows."""
    if frame is None:
        return pa.schema(dict.fromkeys(columns, pa.string())).empty_table()
    found = {column: find_column(frame, column) for column in columns}
    table = frame.read({column: frame.as_text(own) if own else "''" for column, own in found.items()})
    return pa.table({column: pc.utf8_trim_whitespace(table[column]).fill_null("") for column in columns})


def read_side_table(frame: Frame | None, name: str) -> pa.Table:
    """Without the rows that leave the last column, such as `decision`, blank."""
    table = read_texts(frame, SIDE_TABLES[name])
    return table.filter(pc.not_equal(table.columns[-1], ""))


def read_overrides(frame: Frame | None, entity: Entity) -> pa.Table:
    """With each source under its present name."""
    table = read_side_table(frame, "overrides")
    columns = dict(zip(table.column_names, table.columns, strict=True))
    for side, (former, present) in product(("left_source", "right_source"), entity.renamed_sources.items()):
        columns[side] = pc.if_else(pc.equal(columns[side], former), present, columns[side])
    return pa.table(columns)


def match_columns(frame: Frame, plan: Plan) -> list[str]:
    """The columns of the keys table that scoring and passes compare, and those that tell exact duplicates."""
    beside_keys = ("_loose_", "_mark_", "_typed_", PARENT_KEY, IS_PARENT)
    return [name for name in frame.columns if name in plan.entity.matched or name.startswith(beside_keys)]
