"""From surveyed columns to fields: what each column means, which correspond, and which are evidence."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal

from onefold.declaration.entity import OUTPUT_COLUMNS
from onefold.declaration.field import TypeName
from onefold.init import values
from onefold.init.headers import Meaning, meaning, meaning_of, says, words_of
from onefold.init.survey import Column, overlap

Subject = Literal["person", "company", "thing"]
MAX_FIELDS = 30
PERSON_NAMES = ("given_name", "middle_name", "family_name", "full_name")
_UNCLEAR = "its meaning is not clear"
_CONTACTS = ("email", "phone", "address", "postcode")
# One record may have several of these, and any of them is a match.
_SEVERAL = (*_CONTACTS, "family_name", "domain", "locality", "company_name")


@dataclass
class FieldGuess:
    name: str
    type: TypeName
    meaning: str | None
    """The field of headers.yml that it stands for."""
    carried_because: str | None
    """Why it is no evidence, if it is not."""
    columns: list[Column] = field(default_factory=list)

    def of_source(self, source: str) -> list[Column]:
        return [column for column in self.columns if column.source == source]


def guess_fields(columns: list[Column], entity: str) -> list[FieldGuess]:
    reasons = {column: _reason_to_carry(column) for column in columns}
    meanings = {column: None if reasons[column] else _meaning(column) for column in columns}
    meanings |= _kinds_of_names(meanings, entity)
    _drop_second_guesses(meanings)
    subject = _subject(entity, [found for found in meanings.values() if found])

    fields: list[FieldGuess] = []
    for column in sorted(columns, key=lambda column: meanings[column] is None):
        found = meanings[column]
        kind = found.type if found else values.plain_type(column)
        reason = reasons[column] or _reason_for_subject(column, found, kind, subject)
        guess = FieldGuess(found.field if found else "", kind, found.field if found else None, reason, [column])
        if partner := _partner(guess, fields):
            partner.columns.append(column)
        else:
            fields.append(guess)
    if subject != "thing" and len({column.source for column in columns}) > 1:
        for guess in fields:
            if not guess.meaning and len(guess.columns) == 1:
                guess.carried_because = guess.carried_because or f"is in one file only, and {_UNCLEAR}"
    # Every field costs time in every build, and an export may have hundreds.
    fields.sort(key=lambda g: (bool(g.carried_because), not g.meaning, -sum(column.filled for column in g.columns)))
    del fields[MAX_FIELDS:]
    # Scoring takes the first name or text for the title of the entity.
    fields.sort(
        key=lambda guess: (bool(guess.carried_because), not _is_title(guess, subject), columns.index(guess.columns[0]))
    )
    _name(fields)
    return fields


def _reason_to_carry(column: Column) -> str | None:
    if says(column.name, "third_party"):
        return "seems to be somebody else's"
    if says(column.name, "housekeeping") or says(column.name, "updated") or values.is_yes_or_no(column):
        return "describes the record more than its subject"
    return None


def _meaning(column: Column) -> Meaning | None:
    if not (found := meaning_of(column.name)):
        return None if says(column.name, "id") else values.meaning_of_values(column)
    if found.field == "first_name" and values.is_shaped_like_names(column):
        return meaning("full_name")
    if (
        found.type in ("email", "phone", "domain")
        and len(values.unreadable(column, found.type)) > len(column.sample) / 2
    ):
        return values.meaning_of_values(column)
    return found


def _kinds_of_names(meanings: dict[Column, Meaning | None], entity: str) -> dict[Column, Meaning]:
    """Whole names must be of one kind to meet each other, so the files vote with their rows."""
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
    if says(column.name, "person"):
        return meaning("full_name")
    if says(entity, "company") or says(column.name, "company"):
        return meaning("company")
    if values.legal_form_share(column) >= 0.15 and values.share(column, "^.{1,80}$") >= values.MOST:
        return meaning("company")
    is_reachable = bool(types & set(_CONTACTS)) and "domain" not in types
    if values.is_shaped_like_names(column) and (is_reachable or values.given_name_share(column) >= 0.3):
        return meaning("full_name")
    if says(entity, "person") or "date" in types:
        return meaning("full_name")
    return meaning("company" if is_reachable or "domain" in types else "name")


def _drop_second_guesses(meanings: dict[Column, Meaning | None]) -> None:
    """Values alone do not claim a meaning that another column of the file has, unless a record may have several."""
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
        return "colleagues share it"
    if found:
        return None
    if says(column.name, "id") or (kind == "identifier" and column.distinct == column.filled):
        return "may be another table's id, or one system's own"
    if column.distinct == 1:
        return "has one value"
    if subject != "thing" and kind in ("date", "number", "identifier"):
        return _UNCLEAR
    if subject == "person" and kind == "text" and values.share(column, r"^\S+(?: \S+)?$") < values.MOST:
        return "is free text"
    return None


def _partner(guess: FieldGuess, fields: list[FieldGuess]) -> FieldGuess | None:
    """The field that a column belongs to, if there is one already."""
    (column,) = guess.columns
    if guess.meaning:
        same = (other for other in fields if other.meaning == guess.meaning)
        return next((other for other in same if guess.type in _SEVERAL or not other.of_source(column.source)), None)

    def likeness(other: FieldGuess) -> float:
        spelling = max(SequenceMatcher(None, words_of(column.name), words_of(c.name)).ratio() for c in other.columns)
        if spelling == 1:
            return 2
        if guess.carried_because in (None, _UNCLEAR) and other.type in ("postcode", "phone", "identifier"):
            # A counter holds every short code, so the two must also be of like variety.
            alike = (c for c in other.columns if other.meaning and 2 < column.distinct < 4 * c.distinct)
            if (shared := max((overlap(column, c) for c in alike), default=0)) >= 0.3:
                return shared
        # Other numbers, dates and flags share values by chance.
        if guess.carried_because or other.carried_because or guess.type in ("number", "date"):
            return 0
        shared = max((overlap(column, c) for c in other.columns if min(c.distinct, column.distinct) > 2), default=0)
        return max(shared if shared >= 0.3 else 0, spelling if spelling >= 0.8 and guess.type == other.type else 0)

    best = max((other for other in fields if not other.of_source(column.source)), key=likeness, default=None)
    return best if best and likeness(best) else None


def _is_title(guess: FieldGuess, subject: Subject) -> bool:
    if subject == "thing":
        return guess.meaning == "name" or words_of(guess.columns[0].name) == "title"
    return guess.type in (PERSON_NAMES if subject == "person" else ("company_name",))


def _name(fields: list[FieldGuess]) -> None:
    """A field keeps the name that its columns share, so that the golden record looks like the files."""
    taken = {*OUTPUT_COLUMNS, "source_rank", "twin_key", "representative_key", "represented_count"}
    for guess in fields:
        headers = {column.name.strip().lower() for column in guess.columns}
        own = words_of(guess.columns[0].name).replace(" ", "_") or "unnamed"
        name = own if not guess.meaning or (headers == {own} and meaning_of(own) and own.isascii()) else guess.name
        guess.name = next(
            option
            for count in range(1, len(taken) + 2)
            if (option := f"{name}_{count}" if count > 1 else name) not in taken
        )
        taken.add(guess.name)
