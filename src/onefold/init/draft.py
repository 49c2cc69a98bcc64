"""The guessed declaration, with the notes that a person should read before trusting it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from onefold.declaration.base import MODEL_NAME
from onefold.declaration.entity import MAX_SOURCES
from onefold.declaration.kind import EntityKind
from onefold.errors import OnefoldError
from onefold.init import values
from onefold.init.file_models import model_name
from onefold.init.files import File
from onefold.init.guess import MAX_FIELDS, FieldGuess, guess_fields
from onefold.init.headers import meaning_of, words_of
from onefold.init.ids import RecordIds, choose_record_ids
from onefold.init.meanings import COORDINATES
from onefold.init.sql import quoted, text_of
from onefold.init.survey import Column, Survey, survey_file


@dataclass(frozen=True)
class Draft:
    entity: str
    surveys: list[Survey]
    record_ids: dict[str, RecordIds]
    kind: EntityKind
    fields: list[FieldGuess]

    @property
    def overrides(self) -> str:
        return f"{self.entity}_overrides"

    def meaning(self, name: str) -> FieldGuess | None:
        return next((guess for guess in self.fields if guess.meaning == name), None)

    def field_settings(self, guess: FieldGuess) -> dict[str, Any]:
        if guess.unmatched_because:
            return {"match": False}
        settings: dict[str, Any] = {"type": guess.type}
        if guess.type == "phone":
            region, country = values.phone_region(guess.columns), self.meaning("country")
            if country and all(map(values.is_country, country.columns)) and (region or self._covers(country, guess)):
                settings["region"] = {"field": country.name} | ({"default": region} if region else {})
            elif region:
                settings["region"] = region
        if guess.meaning in ("address", "house_number", "address_2", "city", "postcode") and self.meaning("address"):
            settings["group"] = "address"
        if guess.type in COORDINATES:
            settings["group"] = "position"
        return settings

    def source_settings(self, survey: Survey) -> dict[str, Any]:
        ids = self.record_ids[survey.source]
        settings: dict[str, Any] = {"ref": model_name(survey.source, ids), "id": ids.id}
        headers = {name.strip().casefold() for name in [*(c.name for c in survey.columns), *survey.nested, ids.id]}
        columns: dict[str, Any] = {}
        for guess in self.fields:
            names = [column.name for column in guess.of_source(survey.source)]
            if guess.meaning == "address" and (number := self._lone_house_number(guess, survey.source)):
                names = [f"concat_ws(' ', {quoted(number)}, {quoted(name)})" for name in names]
            # The build uses a column named like the field by default, so an unwanted one needs a mapping to null.
            if [name.casefold() for name in names] != [guess.name.casefold()] and (names or guess.name in headers):
                columns[guess.name] = names[0] if len(names) == 1 else names or None
        return settings | ({"updated_at": ids.updated_at} if ids.updated_at else {}) | {"columns": columns}

    def field_notes(self, guess: FieldGuess) -> Iterator[str]:
        for column in [] if guess.unmatched_because else guess.columns:
            if guess.type == "date" and (example := values.ambiguous_date(column)):
                yield (
                    f"in {column.source}, {example!r} may have the day or the month first, so the build will stop "
                    f"until you add `format: {{{column.source}: DD/MM/YYYY}}` or MM/DD/YYYY to this field."
                )
            if len(unread := values.unreadable(column, guess.type)) > len(column.sample) / 5:
                yield (
                    f"in {column.source}, {len(unread) / len(column.sample):.0%} of the values, such as "
                    f"{unread[0].as_py()[:40]!r}, do not read as {guess.type} and will be no evidence; "
                    "export them in another form, or change the type."
                )

    def source_notes(self, survey: Survey) -> Iterator[str]:
        ids = self.record_ids[survey.source]
        if ids.note:
            yield ids.note
        if ids.of_export:
            yield (
                "left out, as row numbers or stamps that the next export will change: "
                f"{', '.join(repr(column.name) for column in ids.of_export)}."
            )
        if (line := survey.file.header_line or 1) > 1:
            yield f"line {line} was taken for the header, and what stands above it is skipped."
        if unused := survey.empty + survey.nested:
            yield f"left out, being empty or nested: {', '.join(map(repr, unused))}."
        used = {
            ids.id,
            ids.updated_at,
            *(column.name for column in ids.of_export),
            *(c.name for guess in self.fields for c in guess.of_source(survey.source)),
        }
        if spare := [column.name for column in survey.columns if column.name not in used]:
            yield f"left out, to keep to {MAX_FIELDS} fields: {', '.join(map(repr, spare))}."
        evidence = {guess.name: guess.of_source(survey.source) for guess in self.fields if not guess.unmatched_because}
        if not (texts := [text_of(column.name) for columns in evidence.values() for column in columns]):
            yield "no column looks like evidence, so nothing will match; give its fields a `type` in place of `match`."
            return
        if len(self.surveys) > 1 and not any(self._is_shared(guess, survey.source) for guess in self.fields):
            yield "no matched field is in another file too, so only its own duplicates will be found; map `columns`."
        example = text_of(survey.columns[0].name if ids.note else ids.id)
        count, first = survey.aggregate(
            f"select count(*), min({example}) from file where coalesce({', '.join(texts)}) is null"
        )
        if count:
            yield (
                f"nothing can be matched in {count:,} of its rows{f', such as {first[:40]!r}' if first else ''}; each "
                "will be an entity of its own. If they are totals or remarks, delete them or add a `where`."
            )

    def _is_shared(self, guess: FieldGuess, source: str) -> bool:
        """Whether this source can be matched with another on the field. All name fields count as one."""
        is_name = guess.meaning in ("full_name", "first_name", "last_name")
        related = [other for other in self.fields if other is guess or (is_name and other.type.endswith("_name"))]
        is_elsewhere = any(column.source != source for other in related for column in other.columns)
        return bool(guess.of_source(source)) and not guess.unmatched_because and is_elsewhere

    def _covers(self, one: FieldGuess, other: FieldGuess) -> bool:
        """Whether every source that has the field `other` has `one` too."""
        return all(one.of_source(column.source) for column in other.columns)

    def _lone_house_number(self, street: FieldGuess, source: str) -> str | None:
        """The house number column to join to the street, if another file has the two in one column."""
        number = self.meaning("house_number")
        if number and number.of_source(source) and not self._covers(number, street):
            return number.of_source(source)[0].name
        return None


def make_draft(entity: str, files: Sequence[File]) -> Draft:
    if not MODEL_NAME.fullmatch(entity):
        raise OnefoldError(f"{entity!r} becomes part of the models' names; give one such as person or supplier_site.")
    if len(files) > MAX_SOURCES:
        raise OnefoldError(f"An entity has at most {MAX_SOURCES} sources; join the files that come from one system.")
    for place, file in enumerate(files):
        if (file.path.resolve(), file.sheet) in [(earlier.path.resolve(), earlier.sheet) for earlier in files[:place]]:
            raise OnefoldError(f"{file.path} is named twice; one file is enough to find its own duplicates.")
    surveys = [survey_file(file, name) for file, name in zip(files, source_names(files), strict=True)]
    record_ids = {survey.source: choose_record_ids(survey, entity) for survey in surveys}
    columns = [c for survey in surveys for c in survey.columns if _may_be_field(c, record_ids[survey.source])]
    if not columns:
        raise OnefoldError("The files hold nothing but ids; export names, addresses or other details with them.")
    return Draft(entity, surveys, record_ids, *guess_fields(columns, entity))


def _may_be_field(column: Column, ids: RecordIds) -> bool:
    """The id column is a field too if it has a meaning, such as a SKU, since other files may share its values."""
    if column in ids.of_export or column.name == ids.updated_at:
        return False
    return column.name != ids.id or bool(meaning_of(column.name))


def source_names(files: Sequence[File]) -> list[str]:
    """A source name for each file: unique, and safe in a model's name."""
    names: list[str] = []
    for place, file in enumerate(files, start=1):
        stem = re.sub(r"(?i)(\.(csv|tsv|txt|xls[xm]|jsonl|ndjson|parquet|pq|gz|zst))+$", "", file.path.name)
        stem = re.sub(r"(?<=.)20\d\d\D?\d\d\D?\d\d.*", "", stem)  # The date of the export.
        if file.sheet and sum(other.path == file.path for other in files) > 1:
            stem += f" {file.sheet}"
        latin = unicodedata.normalize("NFKD", words_of(stem)).encode("ascii", "ignore").decode().lower()
        name = "_".join(re.findall("[a-z0-9]+", latin))[:40].rstrip("_")
        name = name if name[:1].isalpha() else f"source_{name or place}"
        while name in names:
            name += f"_{place}"
        names.append(name)
    return names
