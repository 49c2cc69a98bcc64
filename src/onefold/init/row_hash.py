"""Ids for a file that has none. Row numbers would not do: sorting the file would give a record another's."""

from onefold.init import values
from onefold.init.headers import meaning_of, says
from onefold.init.sql import quoted
from onefold.init.survey import Column, Survey


def lasting_columns(survey: Survey, columns: list[Column]) -> list[Column]:
    """Those that say who a row is. A balance, a status or a last visit changes while the record stays."""
    lasting = [column for column in columns if _is_lasting(survey, column)]
    # Rows with one hash can trade ids, which is worse than a new id. So if many would share one, all columns count.
    tells_rows_apart = lasting and _distinct_rows(survey, lasting) >= 0.9 * _distinct_rows(survey, columns)
    return lasting if tells_rows_apart else columns


def _distinct_rows(survey: Survey, columns: list[Column]) -> int:
    return survey.aggregate(f"select count(distinct hash({', '.join(quoted(c.name) for c in columns)})) from file")[0]


def _is_lasting(survey: Survey, column: Column) -> bool:
    if says(column.name, "created") and not says(column.name, "third_party"):
        return True
    if says(column.name, "third_party", "housekeeping", "updated"):
        return False
    if meaning := meaning_of(column.name):
        return meaning.field != "price"
    if values.is_yes_or_no(column) or (column.distinct == 1 and column.filled == survey.row_count > 1):
        return False
    if says(column.name, "id"):
        return True
    has_times = values.share(column, r"\d:\d\d") >= values.MOST
    is_measure = has_times or values.plain_type(column) in ("date", "number")
    return not is_measure or bool(values.meaning_of_values(column))


def hashed_select(survey: Survey, name: str, hashed: list[Column], others: list[Column]) -> str:
    """The query that adds the id to the rows of `file`."""
    # Rows with one hash are numbered, so none is lost. Their other values order them, not their place in the file.
    order = f" order by to_json([{_texts(survey, others)}]) asc" if others else ""
    return rf"""hashed as (
    select
        *,
        -- Editing this changes every row's id. It ignores the `.0` that pandas adds to a column with gaps.
        left(md5(to_json(list_transform(
            [{_texts(survey, hashed)}],
            lambda cell: regexp_replace(coalesce(trim(cell), ''), '^(\d+)\.0$', '\1')
        ))), 16) as _row_hash
    from file
)

select
    _row_hash || '-' || row_number() over (partition by _row_hash{order}) as {name},
    * exclude (_row_hash)
from hashed"""


def _texts(survey: Survey, columns: list[Column]) -> str:
    table = survey.connection.table("file")
    # As text, an instant would depend on the machine's time zone.
    zoned = {name for name, kind in zip(table.columns, table.types, strict=True) if "time zone" in kind.id}
    cells = (f"epoch_us({quoted(c.name)})" if c.name in zoned else quoted(c.name) for c in columns)
    return ", ".join(f"cast({cell} as varchar)" for cell in cells)
