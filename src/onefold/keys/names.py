"""Full names from their parts, and parts from full names."""

import re
from collections import defaultdict
from dataclasses import dataclass

from onefold.declaration.entity import Entity

_TYPES = ("full_name", "given_name", "middle_name", "family_name")
_NAME_WORDS = "full|first|given|fore|middle|last|family|sur|name|patronymic|initial"


@dataclass(frozen=True)
class NameForms:
    """The fields that hold one person's name, whole and in parts."""

    full: str
    given: str | None
    middle: str | None
    family: str | None

    @property
    def parts(self) -> tuple[str | None, str | None, str | None]:
        return self.given, self.middle, self.family

    @property
    def fields(self) -> list[str]:
        return [name for name in (self.full, *self.parts) if name]


def name_forms(entity: Entity) -> list[NameForms]:
    """Where a type has several fields, they go together by the rest of their names, as spouse_name, spouse_surname."""
    types = {
        name: field.type
        for name, field in entity.fields.items()
        if field.type in _TYPES and field.clean and not field.references
    }
    several = len(set(types.values())) < len(types)
    people: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name, kind in types.items():
        people[re.sub(rf"{_NAME_WORDS}|[\W_]", "", name.lower()) if several else ""][kind].append(name)
    found = []
    for person in people.values():
        full, given, middle, family = (person[kind][0] if len(person[kind]) == 1 else None for kind in _TYPES)
        if full and (given or family):
            found.append(NameForms(full, given, middle, family))
    return found


def supplied_fields(entity: Entity, present: set[str]) -> set[str]:
    """The fields that a source with these columns supplies, derived name forms included."""
    supplied: set[str | None] = set(present)
    for forms in name_forms(entity):
        if forms.full in present:
            supplied.update(forms.parts)
        if forms.given in present and forms.family in present:
            supplied.add(forms.full)
    return {name for name in entity.fields if name in supplied}
