"""One entity: its fields, sources and ways of matching."""

from collections.abc import Collection, Iterator
from itertools import permutations
from typing import Annotated, Any

import pydantic
from pydantic import AfterValidator, model_validator

from onefold.declaration.base import Block, ModelName, OneOrMore, Table, repeated, suggestion
from onefold.declaration.field import POOLING, Field, RegionByRow
from onefold.declaration.kind import (
    EntityKind,
    FieldTypes,
    ambiguities,
    has_person_name,
    inferred_kind,
    naming_field,
    suggests_people,
)
from onefold.declaration.passes import Passes
from onefold.declaration.rule import Rule
from onefold.declaration.scoring import Scoring

MAX_SOURCES = 50
HIERARCHY_COLUMNS = ("parent_entity_id", "top_entity_id")
OUTPUT_COLUMNS = (
    "entity_id", "record_count", "source_count", "quality", "source_name", "record_id", "record_key", "grain_id",
    "source_rank", "first_duplicate_key", "representative_key", "represented_count",
)  # fmt: skip


def _field_name(name: str) -> str:
    if not name.strip() or name.startswith("_") or name.lower() in OUTPUT_COLUMNS:
        raise ValueError(
            f"{name!r} is kept for onefold's own columns, as are names that start with an underscore; "
            "give the field another name and map its column under `columns`"
        )
    return name


class Source(Table):
    id: OneOrMore[str]
    """The column, or columns, that name a record."""
    columns: dict[str, OneOrMore[str] | None] = pydantic.Field(default={})
    """For each field a column, a SQL expression or several; null hides a column of the field's name."""
    updated_at: str | None = None
    """Orders the rows of one id, which are then versions of one record."""
    where: str | None = None
    """A SQL condition, judged on each record's latest version."""
    duplicate_free: bool = False
    """No entity holds two records of this source."""
    allow_empty: bool = False
    """The source may arrive empty after it has had rows."""
    formerly: str | None = None
    """The source's name before it was renamed, so that its records keep their entity ids."""


class Labels(Table):
    min_f1: Annotated[float, pydantic.Field(ge=0, le=1)] = 0.8
    """If pairwise F1 on the labelled records is lower, a test fails and `dbt build` stores nothing."""


class MaxChange(Block):
    share: Annotated[float, pydantic.Field(ge=0)] = 0.2
    """The share of the entities that may merge or split in one build, and of a source's ids that may go or change."""
    floor: Annotated[int, pydantic.Field(ge=0)] = 100
    """This many such changes are always allowed."""


class Entity(Block):
    fields: Annotated[dict[Annotated[str, AfterValidator(_field_name)], Field], pydantic.Field(min_length=1)]
    """What is known about each record."""
    sources: Annotated[dict[ModelName, Source], pydantic.Field(min_length=1, max_length=MAX_SOURCES)]
    """The tables to resolve, most trusted first."""
    kind: EntityKind | None = None
    """What one entity is. A company's offices are one `company` but several `site`s. By default the types decide."""
    rules: list[Rule] = pydantic.Field(default=[])
    """Certain links, highest priority first."""
    scoring: Scoring | None = None
    """Learned matching: true, false or its options. On by default; must be stated when there are rules."""
    passes: Passes | None = None
    """Multi-pass matching in place of rules and scoring."""
    blocklist: Table | None = None
    """Values that are no evidence. Columns: field, value."""
    overrides: Table | None = None
    """Decisions by people. Columns: left_source, left_record_id, right_source, right_record_id, decision."""
    erasures: Table | None = None
    """Who must leave every output. Columns: source_name and record_id, or field and value."""
    corrections: Table | None = None
    """Golden values set by people. Columns: source_name, record_id, field, value."""
    parent: str | None = None
    """The field that holds the id of a record's parent in the same source. The two never merge."""
    labels: Labels | None = None
    """Records of known identity, to measure accuracy. Columns: source_name, record_id, label."""
    max_change: MaxChange = MaxChange()
    """More merges, splits or lost ids than this stop the build before anything is stored."""

    @property
    def matched(self) -> dict[str, Field]:
        """The fields that have match keys."""
        return {name: field for name, field in self.fields.items() if field.match}

    @property
    def renamed_sources(self) -> dict[str, str]:
        """From each `formerly` to the source's present name."""
        return {source.formerly: name for name, source in self.sources.items() if source.formerly}

    @property
    def name_pairs(self) -> list[tuple[str, str]]:
        """Each given name with the family name that it may be swapped with."""
        given, family = ([n for n, f in self.matched.items() if f.type == t] for t in ("given_name", "family_name"))
        return list(zip(given, family, strict=False))

    @property
    def resolved_kind(self) -> EntityKind:
        """The declared `kind`, or else the one that the fields' types imply."""
        return self.kind or inferred_kind(self._own_types)

    @property
    def naming_field(self) -> str | None:
        """The field that names a company, a site or a thing."""
        return naming_field(self.resolved_kind, self._own_types)

    @property
    def may_be_people(self) -> bool:
        """Then a role mailbox, such as info@, is no evidence."""
        return self.kind == "person" if self.kind else suggests_people(self._all_types)

    @property
    def is_surely_people(self) -> bool:
        """Declared so, or with a name field. Then a phone's extension tells colleagues apart."""
        return self.resolved_kind == "person" and (bool(self.kind) or has_person_name(self._all_types))

    @property
    def _all_types(self) -> FieldTypes:
        return {name: field.type for name, field in self.fields.items()}

    @property
    def _own_types(self) -> FieldTypes:
        return {name: field.type for name, field in self.matched.items() if not field.references}

    @model_validator(mode="before")
    @classmethod
    def _scoring_switch(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        if value.get("scoring") is None and value.get("rules"):
            raise ValueError("there are rules, so add `scoring: true` to learn further links, or `scoring: false`")
        scoring = not value.get("passes") if value.get("scoring") is None else value["scoring"]
        return value | {"scoring": {} if scoring is True else None if scoring is False else scoring}

    def _faults(self) -> list[str]:
        unclear_kind = ambiguities(self._own_types) if self.scoring and not self.kind else ()
        return [*self._unknown_names(), *self._contradictions(), *self._lone_coordinates(), *unclear_kind]

    def _lone_coordinates(self) -> Iterator[str]:
        types = self._own_types
        for axis, other in permutations(("latitude", "longitude")):
            partners = list(types.values()).count(other)
            for name in [name for name in types if types[name] == axis][partners:]:
                yield (
                    f".fields.{name}: a {axis} is compared together with a {other}; "
                    f"add a matched field of type {other}, or give this one `match: false`"
                )

    def _unknown_names(self) -> Iterator[str]:
        def unknown(path: str, names: Collection[str], kind: str, allowed: Collection[str]) -> Iterator[str]:
            for name in names:
                if name not in allowed:
                    yield f".{path}: {name!r} is not a {kind}. {suggestion(name, allowed)}"

        for name, source in self.sources.items():
            yield from unknown(f"sources.{name}.columns", source.columns, "field", self.fields)
        for position, rule in enumerate(self.rules):
            yield from unknown(f"rules[{position}]", rule.fields, "matched field", self.matched)
            vetoing = rule.unless_different
            yield from unknown(f"rules[{position}].unless_different", vetoing, "matched field", self.matched)
            yield from unknown(f"rules[{position}].within", rule.within, "source", self.sources)
        for name, field in self.fields.items():
            if isinstance(field.region, RegionByRow):
                yield from unknown(f"fields.{name}.region.field", [field.region.field], "field", self.fields)
            if isinstance(field.format, dict):
                yield from unknown(f"fields.{name}.format", field.format, "source", self.sources)
            yield from unknown(f"fields.{name}.trust", field.trust, "source", self.sources)
            if field.references and isinstance(field.references.source, dict):
                yield from unknown(f"fields.{name}.references.source", field.references.source, "source", self.sources)
        if self.parent:
            yield from unknown("parent", [self.parent], "field", self.fields)
        if self.passes:
            yield from unknown("passes", self.passes.fields, "matched field", self.matched)

    def _contradictions(self) -> Iterator[str]:
        named = {"fields": list(self.fields), "sources": list(self.sources), "rules": [r.name for r in self.rules]}
        for path, names in named.items():
            for name in repeated(names):
                yield f".{path}: {name!r} is named twice, letter case aside; rename one"
        if self.passes and (self.rules or self.scoring):
            yield ".passes: passes replace rules and scoring; remove `rules` and `scoring`, or `passes`"
        for position, rule in enumerate(self.rules):
            for name in rule.unless_different:
                if self._own_types.get(name) in ("latitude", "longitude"):
                    yield (
                        f".rules[{position}].unless_different: {name!r} is a coordinate, and two readings of one place "
                        "seldom agree; name a postcode or address field, or leave positions to `scoring: true`"
                    )
        for name, source in self.sources.items():
            if source.formerly in self.sources:
                yield f".sources.{name}.formerly: {source.formerly!r} is still a source; give that one another name"
        if parent := self.fields.get(self.parent or ""):
            if parent.references or parent.output == "standard" or parent.is_pooled:
                yield (
                    f".parent: {self.parent!r} must hold one record id as its source writes it; "
                    "remove its `references`, its `output`, or a `keep` that pools"
                )
            for name in [name for name in self.fields if name.lower() in HIERARCHY_COLUMNS]:
                yield f".fields.{name}: `parent` adds a column of this name; give the field another name"
        for name, field in self.fields.items():
            if field.unique and not field.match:
                yield f".fields.{name}: `unique` compares values, so remove it or `match: false`"
            if field.references and field.history:
                yield f".fields.{name}: `references` matches on the present entity only; remove `history`"
            if field.is_pooled and (len(field.keep) > 1 or field.group):
                yield f".fields.{name}.keep: {' and '.join(POOLING)} pool all records; remove `group` and tie-breakers"
