"""The columns that describe an export and not its records: row numbers, and stamps such as `exported_at`."""

from onefold.init import values
from onefold.init.headers import meaning_of, says
from onefold.init.sql import text_of
from onefold.init.survey import Column, Survey

# In fewer rows, any column may count up by chance.
_ROWS_TO_TELL_A_COUNTER = 5
_DAY_SECONDS = 24 * 60 * 60


def export_columns(survey: Survey) -> list[Column]:
    return [column for column in survey.columns if _is_row_number(survey, column) or _is_stamp(survey, column)]


def _is_row_number(survey: Survey, column: Column) -> bool:
    if column.filled < survey.row_count or not all(value.isdecimal() for value in column.sample.to_pylist()):
        return False
    if says(column.name, "unnamed"):
        return True
    number = f"try_cast({text_of(column.name)} as bigint)"
    lowest, counts_rows = survey.aggregate(f"""
        select min(number), bool_and(number = place) or bool_and(number = place - 1)
        from (select {number} as number, row_number() over () as place from file)
    """)
    if says(column.name, "row_number"):
        # Sorting and filtering leave an index with gaps, and stacking repeats it. A Russian postcode is an `index` too.
        is_padded = any(len(value) > 1 and value.startswith("0") for value in column.sample.to_pylist())
        is_low = lowest is not None and lowest <= max(survey.row_count, 1000)
        return not is_padded and (lowest == 0 or (is_low and column.distinct == column.filled))
    if says(column.name, "row_number_or_id"):
        return bool(counts_rows) and survey.row_count > 1
    is_named = says(column.name, "id") or meaning_of(column.name)
    return bool(counts_rows) and not is_named and survey.row_count >= _ROWS_TO_TELL_A_COUNTER


def _is_stamp(survey: Survey, column: Column) -> bool:
    if says(column.name, "loader"):
        return True
    if says(column.name, "export"):
        # An `import_id` that differs in every row is the record's own.
        return not (says(column.name, "id") and column.distinct == survey.row_count > 1)
    is_named = meaning_of(column.name) or says(column.name, "id", "created", "updated")
    return not is_named and column.filled == survey.row_count > 1 and _is_one_moment(survey, column)


def _is_one_moment(survey: Survey, column: Column) -> bool:
    """One date in all rows, or times within a day, since a slow export may stamp each row as it goes."""
    if column.distinct == 1 and values.is_date(column):
        return True
    text = text_of(column.name)
    unix_seconds = rf"regexp_extract({text}, '^(1[5-9]\d{{8}})(?:\d{{3}}|\.\d+)?$', 1)"
    count, span = survey.aggregate(f"""
        select count(seconds), max(seconds) - min(seconds)
        from (select coalesce(try_cast({unix_seconds} as double), epoch(try_cast({text} as timestamp))) as seconds
              from file)
    """)
    return count == survey.row_count and span < _DAY_SECONDS
