"""Finding the declared columns in the real tables."""

from difflib import get_close_matches

from onefold.declaration.entity import Entity, Source
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.plan.schema import Expression, SourcePlan

BY_RECORD, BY_VALUE = ["source_name", "record_id"], ["field", "value"]
SIDE_TABLES = {
    "blocklist": BY_VALUE,
    "overrides": ["left_source", "left_record_id", "right_source", "right_record_id", "decision"],
    "erasures": BY_RECORD,
    "corrections": BY_RECORD + BY_VALUE,
    "labels": ["source_name", "record_id", "label"],
}


def find_column(frame: Frame, name: str) -> str | None:
    """The column of this name, in any letter case."""
    if name in frame.columns:
        return name
    return next((column for column in frame.columns if column.strip().casefold() == name.strip().casefold()), None)


def resolve(frame: Frame, text: str) -> Expression:
    """A column if there is one of this name, else a SQL expression."""
    column = find_column(frame, text)
    sql = f"({text})" if column is None else frame.quote(column)
    try:
        found = frame.type_of(sql)
    except OnefoldError as complaint:
        columns = [name for name in frame.columns if not name.startswith("_onefold")]
        nearest = get_close_matches(text, columns, n=1)
        hint = f"Did you mean {nearest[0]!r}? " if nearest else ""
        raise OnefoldError(
            f"{text!r} is neither a column nor valid SQL ({complaint}). {hint}The table has: {', '.join(columns)}."
        ) from None
    return Expression(sql=sql, type=found.name, kind=found.kind)


def plan_source(entity: Entity, name: str, frame: Frame, faults: list[str]) -> SourcePlan:
    """What is wrong goes to `faults`, so that the user sees it all at once."""
    source: Source = entity.sources[name]

    def resolved(key: str, texts: list[str]) -> list[Expression]:
        try:
            return [resolve(frame, text) for text in texts]
        except OnefoldError as fault:
            faults.append(f"sources.{name}.{key}: {fault}")
            return []

    mapped = {field: [field] for field in entity.fields if find_column(frame, field)} | source.columns
    updated_at = resolved("updated_at", [source.updated_at] if source.updated_at else [])
    where = resolved("where", [source.where] if source.where else [])
    if updated_at and updated_at[0].kind not in ("time", "number", "text"):
        faults.append(f"sources.{name}.updated_at: it is {updated_at[0].type}; give a date, timestamp or number.")
    if where and where[0].kind != "boolean":
        faults.append(f"sources.{name}.where: it is {where[0].type}; write a condition, such as `status = 'open'`.")
    return SourcePlan(
        name=name,
        rank=list(entity.sources).index(name),
        id=resolved("id", source.id),
        updated_at=updated_at[0] if updated_at else None,
        where=where[0].sql if where else None,
        columns={field: resolved(f"columns.{field}", texts) for field, texts in mapped.items() if texts},
    )


def plan_side_table(name: str, frame: Frame, faults: list[str]) -> dict[str, Expression]:
    """Erasures may have either or both of two sets of columns."""
    choices = [BY_RECORD, BY_VALUE] if name == "erasures" else [SIDE_TABLES[name]]
    wanted = [c for columns in choices if any(find_column(frame, c) for c in columns) for c in columns] or choices[0]
    if missing := " or ".join(repr(column) for column in wanted if not find_column(frame, column)):
        listed = ", or ".join(", ".join(columns) for columns in choices)
        faults.append(f"{name}: the table has no column {missing}; give it the columns {listed}.")
        return {}
    return {column: resolve(frame, column) for column in wanted}
