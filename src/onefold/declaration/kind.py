"""What kind of thing an entity is, and which field names it. Only the fields' types and their order decide."""

from collections.abc import Iterator, Mapping
from typing import Literal

EntityKind = Literal["person", "company", "site", "address", "thing"]
FieldTypes = Mapping[str, str]
"""The type of each matched field that has no `references`, in the order declared."""

_KIND_NAMED_BY: dict[str, EntityKind] = {"full_name": "person", "company_name": "site", "text": "thing"}
_NAMING_TYPES = {
    "company": ("company_name", "text"),
    "site": ("company_name", "text"),
    "thing": ("text", "company_name"),
}
_NAME_PARTS = {"given_name", "family_name"}
_ADDRESS_TYPES = {"address", "locality", "postcode", "latitude", "longitude"}


def inferred_kind(types: FieldTypes) -> EntityKind:
    present = set(types.values())
    if present & _NAME_PARTS:
        return "person"
    if named := [_KIND_NAMED_BY[type_name] for type_name in types.values() if type_name in _KIND_NAMED_BY]:
        return named[0]
    return "address" if present and present <= _ADDRESS_TYPES else "person"


def has_person_name(types: FieldTypes) -> bool:
    return not {*_NAME_PARTS, "full_name"}.isdisjoint(types.values())


def suggests_people(types: FieldTypes) -> bool:
    return has_person_name(types) or {"company_name", "domain"}.isdisjoint(types.values())


def naming_field(kind: EntityKind, types: FieldTypes) -> str | None:
    return next((name for wanted in _NAMING_TYPES.get(kind, ()) for name in types if types[name] == wanted), None)


def ambiguities(types: FieldTypes) -> Iterator[str]:
    """Asks for `kind` where release 0.2.0 chose otherwise by a field's name, so that no upgrade rematches unasked."""
    if (former := _chosen_by_name(types)) is None:
        return
    kind, inferred = _KIND_NAMED_BY[types[former]], inferred_kind(types)
    naming = None if kind == "person" else former
    if (kind, naming) == (inferred, naming_field(inferred, types)):
        return
    first = next(name for name in types if types[name] in _KIND_NAMED_BY)
    move = "" if naming_field(kind, types) == naming else f" and put {former!r} first under `fields`"
    yield (
        f".kind: missing. The first naming field is {first!r}, but onefold 0.2.0 went by {former!r} because of its "
        f"name. To keep that, add `kind: {kind}`{move}; to go by {first!r}, add `kind: {inferred}`"
    )


def _chosen_by_name(types: FieldTypes) -> str | None:
    def is_called_a_name(name: str) -> bool:
        return name.lower() in ("name", "title") or (types[name] != "text" and "name" in name.lower())

    if _NAME_PARTS & set(types.values()):
        return None
    return next((name for name in types if types[name] in _KIND_NAMED_BY and is_called_a_name(name)), None)
