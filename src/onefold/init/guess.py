"""From columns to fields: which correspond, and what the fields are called."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from onefold.declaration.entity import OUTPUT_COLUMNS
from onefold.declaration.field import TypeName
from onefold.declaration.kind import EntityKind, inferred_kind
from onefold.init.headers import meaning_of, says, words_of
from onefold.init.meanings import CONTACTS, COORDINATES, PERSON_NAMES, UNCLEAR, Subject, guess_columns
from onefold.init.survey import Column, overlap

MAX_FIELDS = 30
# Several columns of one file may go into one field of these types.
_MULTI_VALUED = (*CONTACTS, "family_name", "domain", "locality", "company_name")


@dataclass
class FieldGuess:
    name: str
    type: TypeName
    meaning: str | None
    unmatched_because: str | None
    columns: list[Column]

    def of_source(self, source: str) -> list[Column]:
        return [column for column in self.columns if column.source == source]


def guess_fields(columns: list[Column], entity: str) -> tuple[EntityKind, list[FieldGuess]]:
    subject, guesses = guess_columns(columns, entity)
    fields: list[FieldGuess] = []
    for column in sorted(columns, key=lambda column: not guesses[column].meaning):
        guess = FieldGuess(guesses[column].meaning or "", *guesses[column], [column])
        if partner := _field_for(guess, fields):
            partner.columns.append(column)
        else:
            fields.append(guess)
    for guess in fields:
        if not guess.unmatched_because and not guess.meaning and len(guess.columns) == 1:
            if guess.columns[0].distinct == 1:
                guess.unmatched_because = "has one value"
            elif subject != "thing" and len({column.source for column in columns}) > 1:
                guess.unmatched_because = f"is in one file only, and {UNCLEAR}"
    # Every field costs time in every build, and an export may have hundreds.
    fields.sort(key=lambda g: (bool(g.unmatched_because), not g.meaning, -sum(column.filled for column in g.columns)))
    del fields[MAX_FIELDS:]
    _unmatch_lone_coordinates(fields)
    # Scoring treats the first name or text field as the entity's title, so that field goes first.
    fields.sort(
        key=lambda guess: (
            bool(guess.unmatched_because),
            not _is_title(guess, subject),
            columns.index(guess.columns[0]),
        )
    )
    _name(fields)
    return _kind(subject, entity, [guess for guess in fields if not guess.unmatched_because]), fields


def _unmatch_lone_coordinates(fields: list[FieldGuess]) -> None:
    """A latitude is evidence only with a longitude."""
    axes = [[guess for guess in fields if guess.type == axis and not guess.unmatched_because] for axis in COORDINATES]
    for guesses in axes:
        for guess in guesses[min(map(len, axes)) :]:
            guess.unmatched_because = "is half of a position"


def _kind(subject: Subject, entity: str, matched: list[FieldGuess]) -> EntityKind:
    types = {guess.type for guess in matched}
    has_place = bool(types & {"address", "postcode", *COORDINATES})
    if subject == "company":
        # A site is the more cautious guess, as it keeps branches apart.
        return "site" if says(entity, "site") or (has_place and not says(entity, "company")) else "company"
    if subject == "person":
        return "person"
    if any(_is_title(guess, subject) for guess in matched) or says(entity, "thing"):
        return "site" if says(entity, "site") else "thing"
    if has_place and not types & {"email", "phone"}:
        return "address"
    return inferred_kind({str(place): guess.type for place, guess in enumerate(matched)})


def _field_for(guess: FieldGuess, fields: list[FieldGuess]) -> FieldGuess | None:
    """The field that a column belongs to, if there is one already."""
    (column,) = guess.columns
    if guess.meaning:
        same = (other for other in fields if other.meaning == guess.meaning)
        return next(
            (other for other in same if guess.type in _MULTI_VALUED or not other.of_source(column.source)), None
        )

    def likeness(other: FieldGuess) -> float:
        spelling = max(SequenceMatcher(None, words_of(column.name), words_of(c.name)).ratio() for c in other.columns)
        if spelling == 1:
            return 2
        if guess.unmatched_because in (None, UNCLEAR) and other.type in ("postcode", "phone", "identifier"):
            # A running number overlaps any short code, so the counts of distinct values must be similar too.
            alike = (c for c in other.columns if other.meaning and 2 < column.distinct < 4 * c.distinct)
            if (shared := max((overlap(column, c) for c in alike), default=0)) >= 0.3:
                return shared
        # Other numbers, dates and flags share values by chance.
        if guess.unmatched_because or other.unmatched_because or guess.type in ("number", "date"):
            return 0
        shared = max((overlap(column, c) for c in other.columns if min(c.distinct, column.distinct) > 2), default=0)
        return max(shared if shared >= 0.3 else 0, spelling if spelling >= 0.8 and guess.type == other.type else 0)

    best = max((other for other in fields if not other.of_source(column.source)), key=likeness, default=None)
    return best if best and likeness(best) else None


def _is_title(guess: FieldGuess, subject: Subject) -> bool:
    if subject == "thing":
        return guess.meaning == "name"
    return guess.type in (PERSON_NAMES if subject == "person" else ("company_name",))


def _name(fields: list[FieldGuess]) -> None:
    """A field keeps the name that its columns share, so that the golden record looks like the files."""
    taken = set(OUTPUT_COLUMNS)
    for guess in fields:
        headers = {column.name.strip().lower() for column in guess.columns}
        own = words_of(guess.columns[0].name).replace(" ", "_") or "unnamed"
        is_telling = own.isascii() and (meaning_of(own) or own == "title")
        name = own if not guess.meaning or (headers == {own} and is_telling) else guess.name
        guess.name = next(
            option
            for count in range(1, len(taken) + 2)
            if (option := f"{name}_{count}" if count > 1 else name) not in taken
        )
        taken.add(guess.name)
