"""From a declared entity and its tables to its plan."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches

import yaml

from onefold.declaration.entity import Entity
from onefold.declaration.field import Field
from onefold.engines import Frame, Kind
from onefold.errors import OnefoldError
from onefold.keys.names import supplied_fields
from onefold.plan.columns import plan_side_table, plan_source
from onefold.plan.combinations import expand_rules, plan_pairs
from onefold.plan.schema import FieldPlan, Plan, SourcePlan, Target


def make_plan(
    name: str,
    declared: str,
    fingerprint: str,
    tables: Mapping[str, Frame],
    side_tables: Mapping[str, Frame],
    target: Target | None = None,
) -> Plan:
    entity = Entity.model_validate(yaml.safe_load(declared))
    faults: list[str] = []
    side_columns = {side: plan_side_table(side, frame, faults) for side, frame in side_tables.items()}
    sources = [plan_source(entity, source, tables[source], faults) for source in entity.sources]
    faults += _unsupplied_fields(entity, sources, tables)
    faults += _unmapped_references(entity, sources)
    if faults:
        lines = "".join(f"\n  onefold_entities.{name}.{fault}" for fault in faults)
        raise OnefoldError(f"The declaration does not fit the tables:{lines}")

    combinations = expand_rules(entity)
    return Plan(
        name=name,
        fingerprint=fingerprint,
        declared=declared,
        target=target or Target(),
        settings=entity.model_dump(mode="json"),
        kind=entity.resolved_kind,
        sources={source.name: source for source in sources},
        fields={field_name: _plan_field(field_name, field, sources) for field_name, field in entity.fields.items()},
        side_tables=side_columns,
        combinations=combinations,
        pairs=plan_pairs(entity, sources, combinations),
    )


def _unsupplied_fields(entity: Entity, sources: list[SourcePlan], tables: Mapping[str, Frame]) -> Iterator[str]:
    supplied = {field for source in sources for field in supplied_fields(entity, set(source.columns))}
    for field in entity.fields:
        if field not in supplied:
            nearest = get_close_matches(field, {column for frame in tables.values() for column in frame.columns}, n=1)
            example = f"`columns: {{{field}: {nearest[0] if nearest else 'its_column'}}}`"
            yield f"fields.{field}: no source has a column of this name; map one with {example}, or remove the field."


def _unmapped_references(entity: Entity, sources: list[SourcePlan]) -> Iterator[str]:
    for source in sources:
        for name in source.columns:
            if (target := entity.fields[name].references) and not target.source_for(source.name):
                yield (
                    f"fields.{name}.references.source: {source.name} has this field too; add the source of "
                    f"{target.entity} whose ids it holds, or hide its column with `columns: {{{name}: null}}`."
                )


def _plan_field(name: str, field: Field, sources: list[SourcePlan]) -> FieldPlan:
    given = [source.columns.get(name, []) for source in sources]
    expressions = [expression for columns in given for expression in columns]
    kinds = {expression.kind for expression in expressions}
    # The engine widens numbers to one type, and dates to timestamps.
    agree = len({expression.type for expression in expressions}) == 1 or kinds in ({"number"}, {"time"})
    kind: Kind = kinds.pop() if agree and not field.references else "text"
    slots = [name, *(f"_{position}_{name}" for position in range(2, max(map(len, given)) + 1))]
    return FieldPlan(
        name=name,
        slots=slots,
        kind=kind,
        has_time_zone=kind == "time" and any("TIME ZONE" in e.type for e in expressions),
    )
