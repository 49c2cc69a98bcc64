"""From a declared lookup and its two tables to its plan."""

import re
from functools import cached_property
from typing import Any

import yaml

from onefold.declaration.lookup import Key, Lookup, Side
from onefold.engines import Frame
from onefold.errors import OnefoldError
from onefold.plan.columns import resolve
from onefold.plan.schema import Expression, Part

# Stands for an expression that is at fault, so that the other faults are still found.
UNKNOWN = Expression(sql="null", type="", kind="other")


class KeyPlan(Part):
    value: dict[Side, str]
    """SQL for each side's value."""
    joined: dict[Side, str]
    """The same in a type that both sides share; text, unless the lookup is plain SQL."""
    is_text: bool


class Returned(Part):
    name: str
    sql: str
    type: str
    default: str | None


class LookupPlan(Part):
    name: str
    fingerprint: str
    declared: str
    settings: dict[str, Any]
    """The declaration with defaults filled, for Jinja."""
    is_plain_sql: bool
    key_plans: list[KeyPlan]
    returned: list[Returned]
    preference: str
    """An `order by` clause that puts the lookup row to take first."""
    checksum: dict[Side, str]
    """For each side, an aggregate that changes with anything the matches depend on."""

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup.model_validate(yaml.safe_load(self.declared))


def make_plan(name: str, declared: str, fingerprint: str, tables: dict[Side, Frame]) -> LookupPlan:
    lookup = Lookup.model_validate(yaml.safe_load(declared))
    planner = _Planner(lookup, tables)
    keys = [planner.key(f"keys[{position}]", key) for position, key in enumerate(lookup.keys)]
    returned = [planner.returned(column) for column in lookup.returns]
    order = [planner.order_term(text) for text in lookup.order_by] + [(_sortable(c), False) for c in returned]
    planner.check_names()
    if planner.faults:
        lines = "".join(f"\n  onefold_lookups.{name}.{fault}" for fault in planner.faults)
        raise OnefoldError(f"The declaration does not fit the tables:{lines}")

    def checksum(side: Side, *more: str) -> str:
        hashed = tables[side].engine.hash(*(key.joined[side] for key in keys), *more)
        return f"cast(coalesce(sum({hashed} % 1000000007), 0) as bigint)"

    is_last = lookup.when_many == "last"
    return LookupPlan(
        name=name,
        fingerprint=fingerprint,
        declared=declared,
        settings=lookup.model_dump(mode="json"),
        is_plain_sql=lookup.is_plain_sql,
        key_plans=keys,
        returned=returned,
        preference=", ".join(f"{sql} {'desc' if is_desc != is_last else 'asc'} nulls last" for sql, is_desc in order),
        checksum={"input": checksum("input"), "lookup": checksum("lookup", *(sql for sql, _ in order))},
    )


def _sortable(value: Expression | Returned) -> str:
    """An expression may be a constant, such as a flag, which `order by` would refuse or take for a column number."""
    return f"cast({value.sql} as {value.type})" if value.sql.startswith("(") else value.sql


class _Planner:
    """Gathers faults, so that the user sees them all at once."""

    def __init__(self, lookup: Lookup, tables: dict[Side, Frame]) -> None:
        self.lookup, self.tables = lookup, tables
        self.faults: list[str] = []
        self.text_type = tables["input"].type_of("''").name

    def expression(self, path: str, side: Side, text: str) -> Expression:
        try:
            return resolve(self.tables[side], text)
        except OnefoldError as fault:
            self.faults.append(f"{path}: {fault}")
            return UNKNOWN

    def key(self, path: str, key: Key) -> KeyPlan:
        sides: dict[Side, Expression] = {
            "input": self._enum_as_text(self.expression(f"{path}.input", "input", key.input)),
            "lookup": self._enum_as_text(self.expression(f"{path}.lookup", "lookup", key.lookup)),
        }
        one, other = sides.values()
        joined = {side: expression.sql for side, expression in sides.items()}
        if not key.type and UNKNOWN not in (one, other):
            types = f"{path}: {key.input!r} is {one.type} in the input and {key.lookup!r} is {other.type} in the lookup"
            cure = "Give the key a `type`, which cleanses both sides to one spelling, or write a cast"
            if one.kind != other.kind or (one.kind == "other" and one.type != other.type):
                self.faults.append(f"{types}, which cannot be compared. {cure}: `cast({key.input} as {other.type})`.")
            elif key.is_fuzzy and one.kind != "text":
                self.faults.append(f"{types}, but {key.match} compares text. {cure} to {self.text_type} on each.")
            elif one.type != other.type:
                common = self.tables["input"].type_of(f"coalesce({one.sql}, cast(null as {other.type}))").name
                joined = {side: f"cast({sql} as {common})" for side, sql in joined.items()}
        if not self.lookup.is_plain_sql and {one.kind, other.kind} != {"text"}:
            joined = {side: f"cast({sql} as {self.text_type})" for side, sql in joined.items()}
        return KeyPlan(value={side: e.sql for side, e in sides.items()}, joined=joined, is_text=one.kind == "text")

    def returned(self, name: str) -> Returned:
        expression = self.expression(f"returns.{name}", "lookup", self.lookup.returns[name])
        value = self.lookup.defaults.get(name)
        default = None if value is None else str(value).lower() if isinstance(value, bool) else str(value)
        if default is not None and expression != UNKNOWN:
            frame = self.tables["lookup"]
            fits = frame.query(f"select try_cast({frame.literal(default)} as {expression.type}) is not null")
            if not fits[0][0].as_py():
                self.faults.append(
                    f"defaults.{name}: {default!r} is not a valid {expression.type}, which is the column's type."
                )
        return Returned(name=name, sql=expression.sql, type=expression.type, default=default)

    def order_term(self, text: str) -> tuple[str, bool]:
        """The SQL to order by, and whether the order is descending."""
        direction = None if text in self.tables["lookup"].columns else re.search(r"\s+(asc|desc)\s*$", text, re.I)
        expression = self.expression("order_by", "lookup", text[: direction.start()] if direction else text)
        return _sortable(expression), bool(direction and direction[1].lower() == "desc")

    def check_names(self) -> None:
        taken = {column.lower() for column in self.tables["input"].columns}
        for name in self.lookup.added_columns:
            if name.lower() not in taken:
                continue
            if name in self.lookup.returns:
                example = f"`returns: {{matched_{name}: {self.lookup.returns[name]}}}`"
                self.faults.append(f"returns.{name}: the input has a column of this name; rename it, as in {example}.")
            else:
                self.faults.append(f"prefix: the input has a column {name!r}; give this lookup a `prefix` of its own.")

    def _enum_as_text(self, expression: Expression) -> Expression:
        if not expression.type.startswith("ENUM"):
            return expression
        return Expression(sql=f"cast({expression.sql} as {self.text_type})", type=self.text_type, kind="text")
