"""Records' values as typed, with the match keys that say which of them differ."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from onefold.declaration.entity import Entity
from onefold.results.reader import RECORD_NAME, Results, Row, as_list


@dataclass(frozen=True)
class Value:
    text: str | None
    keys: frozenset[str] | None = None
    """Its match keys. The set is empty if the value was ignored, and None if the keys are not known."""

    @property
    def is_ignored(self) -> bool:
        return self.text is not None and self.keys == frozenset()

    def differs(self, other: Value) -> bool:
        """Two spellings with one key, such as St and Street, do not differ."""
        if self.text is None or other.text is None or self.is_ignored or other.is_ignored:
            return False
        if self.keys and other.keys:
            return self.keys.isdisjoint(other.keys)
        return self.text.casefold() != other.text.casefold()


@dataclass(frozen=True)
class RecordValues:
    source_name: str
    record_id: str
    typed: dict[str, list[str]]
    """Each field's values. There are none if the record has left its source since the build."""
    keys: Row

    @property
    def name(self) -> str:
        return f"{self.source_name}:{self.record_id}"

    @property
    def ignored(self) -> dict[str, str]:
        """The reason for each field that has an ignored value."""
        return {entry["field"]: entry["reason"] for entry in self.keys.get("_ignored") or []}

    def value(self, field: str) -> Value:
        return Value(as_text(self.typed[field]), compared_keys(self.keys, field))

    def compared(self, field: str) -> str | None:
        """A name that was derived from another field has only its match key."""
        return as_text(self.typed[field] or self.keys.get(field))


def values_of(results: Results, names: Iterable[str]) -> dict[str, RecordValues]:
    """Working tables still hold erased records, so the names must come from a mart."""
    wanted, staged, fields = list(names), results.step("records"), results.plan.fields
    is_named, keys = results.is_named(wanted), results.step("keys")
    texts = {slot: staged.as_text(slot) for field in fields.values() for slot in field.slots}
    typed = {row["_name"]: row for row in staged.read({"_name": RECORD_NAME, **texts}, is_named).to_pylist()}
    columns = {column: keys.quote(column) for column in [*key_columns(results), "_ignored"]}
    keyed = {row["_name"]: row for row in keys.read({"_name": RECORD_NAME, **columns}, is_named).to_pylist()}

    def record(name: str) -> RecordValues:
        (source_name, record_id), row = name.split(":", 1), typed.get(name, {})
        own = {field.name: as_list([row.get(slot) for slot in field.slots]) for field in fields.values()}
        return RecordValues(source_name, record_id, own, keyed.get(name, {}))

    return {name: record(name) for name in wanted}


def key_columns(results: Results) -> list[str]:
    """The columns of the keys that `compared_keys` reads."""
    present, matched = results.step("keys").columns, list(results.entity.matched)
    return matched + [f"_loose_{name}" for name in matched if results.entity.scoring and f"_loose_{name}" in present]


def compared_keys(keys: Row, field: str) -> frozenset[str] | None:
    """A faulty date has no key for rules, but scoring compares its digits."""
    return frozenset(as_list(keys[field]) or as_list(keys.get(f"_loose_{field}"))) if field in keys else None


def as_text(cell: Any) -> str | None:
    return " / ".join(str(each).lower() if isinstance(each, bool) else str(each) for each in as_list(cell)) or None


def title_of(entity: Entity, texts: Mapping[str, str | None]) -> str:
    """A person's name, the field that names anything else, or else the first value."""
    by_type: dict[str, str | None] = {field.type: texts.get(name) for name, field in reversed(entity.fields.items())}
    person = " ".join(filter(None, map(by_type.get, ("given_name", "family_name")))) or by_type.get("full_name")
    return next(filter(None, [texts.get(entity.naming_field or ""), person, *texts.values()]), "No values")
