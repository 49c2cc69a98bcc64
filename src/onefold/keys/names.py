"""Full names from their parts, and parts from full names."""

from onefold.declaration.entity import Entity


def supplied_fields(entity: Entity, present: set[str]) -> set[str]:
    """The fields that a source with these columns can match on, derived name forms included."""
    return {name for name in entity.matched if name in present}
