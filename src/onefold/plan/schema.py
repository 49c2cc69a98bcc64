"""What a plan holds. It is stored as JSON, which Jinja reads too."""

from functools import cached_property
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict

from onefold.declaration.entity import Entity
from onefold.declaration.kind import EntityKind
from onefold.engines import Kind

NamePair = tuple[str, str]
"""A given and a family name field."""


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Expression(Part):
    sql: str
    type: str
    kind: Kind


class SourcePlan(Part):
    name: str
    rank: int
    id: list[Expression]
    updated_at: Expression | None
    where: str | None
    columns: dict[str, list[Expression]]
    """For each field that the source supplies, its values."""


class FieldPlan(Part):
    name: str
    slots: list[str]
    """The staged columns: one, and one more for each further column that some source gives."""
    kind: Kind
    """Text when the sources disagree."""
    has_time_zone: bool
    """Some source gives a `timestamptz`, so DuckDB would read the others' dates in the machine's zone."""


class Combination(Part):
    """One set of fields that must be equal under one rule."""

    priority: int
    rule: str
    fields: list[str]
    swappable: list[NamePair]
    only_swapped: NamePair | None
    """Names that must be the other way round in the two records."""
    similar: list[str]
    unless_different: list[str]
    within: list[int]
    one_to_one: bool
    max_shared: int


class PairPlan(Part):
    """Two sources, or one with itself, and the priorities of the combinations they run."""

    left: str
    right: str
    runs: list[int]
    skips: dict[int, str]
    """The reason for each combination that does not run."""


class Target(Part):
    """The dbt target that the plan was made in."""

    project: str = ""
    name: str = ""
    schema_name: str = ""


class Plan(Part):
    name: str
    fingerprint: str
    declared: str
    """The entity's YAML as the user wrote it."""
    target: Target
    settings: dict[str, Any]
    """The declaration with defaults filled, for Jinja."""
    kind: EntityKind
    """As declared, or as the fields' types imply."""
    sources: dict[str, SourcePlan]
    fields: dict[str, FieldPlan]
    side_tables: dict[str, dict[str, Expression]]
    """The columns of the blocklist, overrides, erasures and labels."""
    combinations: list[Combination]
    pairs: list[PairPlan]

    @cached_property
    def entity(self) -> Entity:
        return Entity.model_validate(yaml.safe_load(self.declared))
