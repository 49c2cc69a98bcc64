"""Choosing a file's id column, and the column that orders the versions of a record."""

from typing import NamedTuple

from onefold.errors import OnefoldError
from onefold.init.export_columns import export_columns
from onefold.init.headers import meaning, meaning_of, says, words_of
from onefold.init.row_hash import hashed_select, lasting_columns
from onefold.init.sql import quoted, text_of
from onefold.init.survey import Column, Survey
from onefold.init.values import share


class RecordIds(NamedTuple):
    id: str
    updated_at: str | None
    of_export: list[Column]
    """Row numbers and stamps, which the next export changes. They are neither ids nor fields."""
    hashing: str | None = None
    """The SQL that makes the ids, if the file has none."""
    note: str | None = None


def choose_record_ids(survey: Survey, entity: str) -> RecordIds:
    def preference(column: Column) -> tuple[bool, bool]:
        words = set(words_of(column.name).split())
        return not says(column.name, "own_id"), not words & set(words_of(f"{entity} {survey.source}").split())

    of_export = export_columns(survey)
    columns = [column for column in survey.columns if column not in of_export]
    if not columns:
        raise OnefoldError(f"{survey.file.path} holds only row numbers and export stamps; export details with them.")
    candidates = sorted((column for column in columns if _may_be_id(column)), key=preference)
    updated_at = next((column.name for column in columns if _is_updated_at(survey, column)), None)
    everything = ", ".join(quoted(column.name) for column in columns)
    flaws = []
    for column in candidates:
        if column.filled < survey.row_count:
            flaws.append(f"{column.name!r} is empty in {survey.row_count - column.filled:,} of its rows")
            continue
        # Only the likeliest id may repeat as versions, since even a foreign key is unique together with a timestamp.
        versioned = updated_at and (
            column.distinct == column.filled or (column is candidates[0] and _is_own_id(column, entity))
        )
        key = ", ".join(quoted(name) for name in (column.name, updated_at if versioned else None) if name)
        (repeats,) = survey.aggregate(
            f"select count(*) - count(distinct row({key})) from (select distinct {everything} from file)"
        )
        if not repeats:
            return RecordIds(column.name, updated_at if versioned else None, of_export)
        flaws.append(f"{column.name!r} repeats in rows that differ")
    return _ids_from_row_hashes(survey, of_export, flaws[0] if flaws else "no column looks like an id")


def _may_be_id(column: Column) -> bool:
    is_uuid = share(column, r"(?i)^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$") == 1
    is_other = meaning_of(column.name) not in (None, meaning("sku")) or says(column.name, "third_party")
    return (says(column.name, "id") or is_uuid) and not is_other


def _is_own_id(column: Column, entity: str) -> bool:
    return says(column.name, "own_id") or says(column.name, "person") or entity.lower() in words_of(column.name)


def _is_updated_at(survey: Survey, column: Column) -> bool:
    if not says(column.name, "updated"):
        return False
    return survey.aggregate(f"select count(try_cast({text_of(column.name)} as timestamptz)) from file") == (
        column.filled,
    )


def _ids_from_row_hashes(survey: Survey, of_export: list[Column], cause: str) -> RecordIds:
    taken = {header.lower() for header in survey.headers}
    name = "row_id"
    while name in taken:
        name += "_"
    columns = [column for column in survey.columns if column not in of_export]
    hashed = lasting_columns(survey, columns)
    select = hashed_select(survey, name, hashed, [column for column in columns if column not in hashed])
    listed = ", ".join(repr(column.name) for column in hashed)
    note = f"{cause}, so a row's id is a hash of {listed}; a row in which one of these changes is a new record."
    return RecordIds(name, None, of_export, select, note)
