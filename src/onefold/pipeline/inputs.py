"""Reading the inputs that many stages share."""

import pyarrow as pa
import pyarrow.compute as pc
from pydantic import ValidationError

from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.plan.columns import SIDE_TABLES, find_column
from onefold.plan.schema import Plan

KEY_COLUMNS = ["record_key", "source_rank", "first_duplicate_key", "representative_key", "represented_count"]


def read_declared(project: Frame, var: str, name: str) -> tuple[str, str]:
    """The YAML and the fingerprint of one entity or lookup."""
    for row in project.read().to_pylist():
        if (row["var"], row["name"]) == (var, name):
            return row["declared"], row["fingerprint"]
    raise OnefoldError(f"The checked declaration has no {name}; run `onefold scaffold`, then a full `dbt build`.")


def read_plan(frame: Frame) -> Plan:
    try:
        return Plan.model_validate_json(frame.read(["plan"])["plan"][0].as_py())
    except ValidationError:
        raise OnefoldError(
            "The last build was made by another version of onefold. Run `onefold scaffold`, then a full `dbt build`."
        ) from None


def read_side_table(frame: Frame | None, name: str) -> pa.Table:
    """A table that people type: text columns, without outer spaces or empty rows. None gives no rows."""
    if frame is None:
        return pa.schema(dict.fromkeys(SIDE_TABLES[name], pa.string())).empty_table()
    table = frame.read({column: frame.as_text(find_column(frame, column) or column) for column in SIDE_TABLES[name]})
    trimmed = {column: pc.utf8_trim_whitespace(table[column]).fill_null("") for column in table.column_names}
    return pa.table(trimmed).filter(pc.not_equal(trimmed[table.column_names[-1]], ""))


def match_columns(frame: Frame, plan: Plan) -> list[str]:
    """The columns of the keys table that scoring and passes compare."""
    beside_keys = ("_loose_", "_mark_", "_typed_")
    return [name for name in frame.columns if name in plan.entity.matched or name.startswith(beside_keys)]
