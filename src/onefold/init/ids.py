"""Choosing a file's id column, and the column that orders the versions of a record."""

from typing import NamedTuple

from onefold.init.files import quoted
from onefold.init.headers import meaning, meaning_of, says, words_of
from onefold.init.survey import Column, Survey, text_of
from onefold.init.values import share


class RecordIds(NamedTuple):
    id: str
    updated_at: str | None
    select: str
    """The SQL of the file's model."""
    note: str | None = None


def choose_record_ids(survey: Survey, entity: str) -> RecordIds:
    def preference(column: Column) -> tuple[bool, bool]:
        words = set(words_of(column.name).split())
        return not says(column.name, "own_id"), not words & set(words_of(f"{entity} {survey.source}").split())

    candidates = sorted((column for column in survey.columns if _may_be_id(column)), key=preference)
    updated_at = next((column.name for column in survey.columns if _is_updated_at(survey, column)), None)
    everything = ", ".join(quoted(column.name) for column in survey.columns)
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
            return RecordIds(column.name, updated_at if versioned else None, survey.query.select)
        flaws.append(f"{column.name!r} repeats in rows that differ")
    return _ids_from_row_hashes(survey, flaws[0] if flaws else "no column looks like an id")


def _may_be_id(column: Column) -> bool:
    is_unnamed = column.name in ("column0", "column00", "Unnamed: 0") and share(column, r"^\d+$") == 1
    is_uuid = share(column, r"(?i)^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$") == 1
    is_other = meaning_of(column.name) not in (None, meaning("sku")) or says(column.name, "third_party")
    return (says(column.name, "id") or is_unnamed or is_uuid) and not is_other


def _is_own_id(column: Column, entity: str) -> bool:
    return says(column.name, "own_id") or says(column.name, "person") or entity.lower() in words_of(column.name)


def _is_updated_at(survey: Survey, column: Column) -> bool:
    if not says(column.name, "updated"):
        return False
    return survey.aggregate(f"select count(try_cast({text_of(column.name)} as timestamptz)) from file") == (
        column.filled,
    )


def _ids_from_row_hashes(survey: Survey, cause: str) -> RecordIds:
    """Row numbers would not do: sorting the file would give a record another's number, and so its entity id."""
    taken = {header.lower() for header in survey.headers}
    name = "row_id"
    while name in taken:
        name += "_"
    values = ", ".join(f"cast({quoted(column.name)} as varchar)" for column in survey.columns)
    rows = survey.query.select.replace("\n", "\n    ")
    select = (
        f"with file as (\n    {rows}\n),\n\n"
        f"hashed as (select *, left(md5(to_json([{values}])), 16) as _row_hash from file)\n\n"
        f"select _row_hash || '-' || row_number() over (partition by _row_hash) as {name}, * exclude (_row_hash)\n"
        "from hashed"
    )
    return RecordIds(
        name, None, select, f"{cause}, so a row's id is a hash of its values; an edited row is a new record."
    )
