"""What each column means, from its header, its values and the columns beside it."""

from collections import Counter
from typing import Literal, NamedTuple

from onefold.declaration.field import TypeName
from onefold.init import values
from onefold.init.headers import Meaning, meaning, meaning_of, says, words_of
from onefold.init.survey import Column

Subject = Literal["person", "company", "thing"]
PERSON_NAMES = ("given_name", "middle_name", "family_name", "full_name")
CONTACTS = ("email", "phone", "address", "postcode")
COORDINATES = ("latitude", "longitude")
UNCLEAR = "its meaning is not clear"
_SHARED = "colleagues share it"


class ColumnGuess(NamedTuple):
    type: TypeName
    meaning: str | None
    """The field of headers.yml that it stands for."""
    unmatched_because: str | None
    """Why it gets `match: false`, if it does."""


def guess_columns(columns: list[Column], entity: str) -> tuple[Subject, dict[Column, ColumnGuess]]:
    reasons = {column: _reason_not_to_match(column) for column in columns}
    meanings = {column: None if reasons[column] else _meaning(column) for column in columns}
    meanings |= _kinds_of_names(meanings, entity)
    _drop_repeated_meanings(meanings)
    subject = _subject(entity, [found for found in meanings.values() if found])
    for column, found in meanings.items():
        if subject == "person" and found and found.type in ("phone", "address") and says(column.name, "company"):
            meanings[column], reasons[column] = None, _SHARED
        is_named = any(at.source == column.source and other == meaning("name") for at, other in meanings.items())
        if subject == "thing" and words_of(column.name) == "title" and not is_named:
            meanings[column] = meaning("name")

    guesses = {}
    for column, found in meanings.items():
        kind = found.type if found else values.plain_type(column)
        reason = reasons[column] or _reason_for_subject(column, found, kind, subject)
        guesses[column] = ColumnGuess(kind, found.field if found else None, reason)
    return subject, guesses


def _reason_not_to_match(column: Column) -> str | None:
    if says(column.name, "third_party"):
        return "seems to be somebody else's"
    if says(column.name, "housekeeping") or says(column.name, "updated") or values.is_yes_or_no(column):
        return "is bookkeeping, and does not identify anyone"
    return None


def _meaning(column: Column) -> Meaning | None:
    if not (found := meaning_of(column.name)):
        return None if says(column.name, "id") else values.meaning_of_values(column)
    if found.type in COORDINATES and not values.is_coordinate(column, found.type):
        return values.meaning_of_values(column)
    if found.field == "first_name" and values.is_shaped_like_names(column):
        return meaning("full_name")
    if (
        found.type in ("email", "phone", "domain")
        and len(values.unreadable(column, found.type)) > len(column.sample) / 2
    ):
        return values.meaning_of_values(column)
    return found


def _kinds_of_names(meanings: dict[Column, Meaning | None], entity: str) -> dict[Column, Meaning]:
    """Whether each column called "name" holds people, companies or things.

    Names are compared only within one field, so all files take the answer that has the most rows.
    """
    kinds = {}
    for column in (column for column, found in meanings.items() if found == meaning("name")):
        beside = [other for at, other in meanings.items() if other and at.source == column.source]
        kinds[column] = _kind_of_name(column, entity, beside)
    sources = [column.source for column in kinds]
    voters = [c for c in kinds if sources.count(c.source) == 1 and kinds[c].type not in ("given_name", "family_name")]
    votes: Counter[Meaning] = Counter()
    for column in voters:
        votes[kinds[column]] += column.filled
    return kinds | {column: votes.most_common(1)[0][0] for column in voters}


def _kind_of_name(column: Column, entity: str, beside: list[Meaning]) -> Meaning:
    types = {other.type for other in beside}
    if "given_name" in types and "family_name" not in types and values.share(column, "^[^ ]+$") >= values.MOST:
        return meaning("last_name")
    if "family_name" in types and "given_name" not in types and not values.is_shaped_like_names(column):
        return meaning("first_name")
    is_sold = not types & set(CONTACTS) and any(other.field in ("sku", "brand", "price") for other in beside)
    if is_sold or says(entity, "thing") or says(column.name, "thing"):
        return meaning("name")
    if says(column.name, "person"):
        return meaning("full_name")
    if says(entity, "company") or says(column.name, "company"):
        return meaning("company")
    if values.legal_form_share(column) >= 0.15 and values.share(column, "^.{1,80}$") >= values.MOST:
        return meaning("company")
    is_reachable = bool(types & set(CONTACTS)) and "domain" not in types
    if values.is_shaped_like_names(column) and (is_reachable or values.given_name_share(column) >= 0.3):
        return meaning("full_name")
    if says(entity, "person") or "date" in types:
        return meaning("full_name")
    # The names of goods carry sizes and model numbers, and titles are long.
    is_plain = values.share(column, r"^[^\d ]+(?: [^\d ]+){0,5}$") >= values.MOST
    return meaning("company" if is_reachable or "domain" in types or is_plain else "name")


def _drop_repeated_meanings(meanings: dict[Column, Meaning | None]) -> None:
    """Drop a meaning guessed from values alone if another column of the file has it. Emails and phones may repeat."""
    taken = {(column.source, found) for column, found in meanings.items() if meaning_of(column.name)}
    for column, found in meanings.items():
        if found and not meaning_of(column.name):
            if (column.source, found) in taken and found.type not in ("email", "phone"):
                meanings[column] = None
            taken.add((column.source, found))


def _subject(entity: str, meanings: list[Meaning]) -> Subject:
    types = {found.type for found in meanings}
    if "company_name" in types and (says(entity, "company") or not types & set(PERSON_NAMES)):
        return "company"
    return "person" if types & set(PERSON_NAMES) or says(entity, "person") else "thing"


def _reason_for_subject(column: Column, found: Meaning | None, kind: TypeName, subject: Subject) -> str | None:
    if subject == "company" and kind in PERSON_NAMES:
        return "names a person, not the company"
    if subject == "person" and kind == "domain":
        return _SHARED
    if found and (subject == "thing" or found.field not in ("sku", "brand", "price")):
        return None
    if says(column.name, "id") or (kind == "identifier" and column.distinct == column.filled):
        return "may be another table's id, or one system's own"
    if subject != "thing" and kind in ("date", "number", "identifier"):
        return UNCLEAR
    if subject == "person" and kind == "text" and values.share(column, r"^\S+(?: \S+)?$") < values.MOST:
        return "is free text"
    return None
