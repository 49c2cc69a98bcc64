"""The whole declaration of a project, and its parser."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

import pydantic

from onefold.declaration.base import Block, ModelName, suggestion
from onefold.declaration.entity import Entity
from onefold.declaration.faults import describe
from onefold.declaration.lookup import Lookup
from onefold.errors import OnefoldError

VARS = ("onefold_entities", "onefold_lookups")


class Project(Block):
    onefold_entities: dict[ModelName, Entity] = pydantic.Field(default={})
    """The things to resolve, by name."""
    onefold_lookups: dict[ModelName, Lookup] = pydantic.Field(default={})
    """Tables to enrich from a reference table, by the name of the resulting model."""

    def _faults(self) -> Iterator[str]:
        entities = self.onefold_entities
        order: TopologicalSorter[str] = TopologicalSorter()
        for name, entity in entities.items():
            for field_name, field in entity.fields.items():
                if not (target := field.references):
                    continue
                path = f".onefold_entities.{name}.fields.{field_name}.references"
                order.add(name, target.entity)
                if target.entity not in entities:
                    yield f"{path}.entity: {target.entity!r} is not an entity. {suggestion(target.entity, entities)}"
                    continue
                sources = entities[target.entity].sources
                for source in dict.fromkeys(map(target.source_for, entity.sources)):
                    if source is not None and source not in sources:
                        yield f"{path}.source: {source!r} is not a source. {suggestion(source, sources)}"
        try:
            order.prepare()
        except CycleError as error:
            circle = " -> ".join(error.args[1])
            yield f".onefold_entities: `references` runs in a circle ({circle}); remove one so that one is built first"


def parse_project(variables: dict[str, Any]) -> Project:
    """Validate the declaration among a project's vars, reporting all its faults at once."""
    try:
        return Project.model_validate({name: variables[name] for name in VARS if variables.get(name) is not None})
    except pydantic.ValidationError as error:
        schema = Project.model_json_schema()
        lines = dict.fromkeys(line for fault in error.errors() for line in describe(fault, schema))
        raise OnefoldError("Mend the declaration in dbt_project.yml:\n  " + "\n  ".join(lines)) from None
