"""One lookup."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import BeforeValidator, model_validator

from onefold.declaration.base import Block, OneOrMore, Table, repeated, suggestion
from onefold.declaration.field import Field, TypeName, Words

Side = Literal["input", "lookup"]
FUZZY = ("levenshtein", "jaro_winkler", "soundex")
CLEANSING_OPTIONS = {"check", "region", "format", "placeholders", "legal_forms"}


def _under_their_own_names(value: Any) -> Any:
    names = [value] if isinstance(value, str) else value
    return {str(name): name for name in names} if isinstance(names, list) else value


class Key(Block):
    input: str
    """A column of the input, or a SQL expression."""
    lookup: str
    """A column of the lookup table, or a SQL expression."""
    match: Literal["exact", "ignore_case", "levenshtein", "jaro_winkler", "soundex"] = "exact"
    """How the two are compared. The last three are fuzzy, and ignore case."""
    threshold: Annotated[float, pydantic.Field(ge=0, le=100)] = 85
    """The least score of a fuzzy key, out of 100."""
    type: TypeName | None = None
    """Cleanses both sides as this field type first."""
    check: str | None = None
    """As on a field of type identifier."""
    region: str | None = None
    """As on a field of type phone."""
    format: str | dict[str, str] | None = None
    """As on a field of type date, number or full_name: for both sides, or under `input` and `lookup`."""
    placeholders: Words = pydantic.Field(default=[])
    """More words that stand for no value."""
    legal_forms: Words = pydantic.Field(default=[])
    """As on a field of type company_name."""

    @property
    def is_fuzzy(self) -> bool:
        return self.match in FUZZY

    def field(self, side: Side) -> Field:
        """How one side is cleansed."""
        options = self.model_dump(include={"type", *CLEANSING_OPTIONS}, exclude_defaults=True)
        layout = self.format.get(side) if isinstance(self.format, dict) else self.format
        return Field.model_validate(options | {"format": layout})

    @model_validator(mode="before")
    @classmethod
    def _bare_column(cls, value: Any) -> Any:
        return {"input": value, "lookup": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if "threshold" in self.model_fields_set and not self.is_fuzzy:
            raise ValueError(f"`threshold` has no effect on an {self.match} key; set `match` to a fuzzy measure")
        if 0 < self.threshold <= 1:
            raise ValueError(f"`threshold` is out of 100; write {self.threshold * 100:g}")
        if not self.type and (options := sorted(self.model_fields_set & CLEANSING_OPTIONS)):
            raise ValueError(f"`{options[0]}` is an option of cleansing; add a `type` or remove it")
        if isinstance(self.format, dict) and (unknown := sorted(self.format.keys() - {"input", "lookup"})):
            raise ValueError(f".format: {unknown[0]!r} is not a side. {suggestion(unknown[0], ['input', 'lookup'])}")
        try:
            self.field("input"), self.field("lookup")
        except pydantic.ValidationError as error:
            raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
        return self


class Lookup(Block):
    input: Table
    """The rows to enrich."""
    lookup: Table
    """The reference table."""
    keys: OneOrMore[Key]
    """What must agree. A bare name is an exact key on the column of that name in both tables."""
    returns: Annotated[dict[str, str], pydantic.Field(min_length=1), BeforeValidator(_under_their_own_names)]
    """For each new column, a column of the lookup table or a SQL expression."""
    when_none: Literal["nulls", "defaults", "fail"] = "nulls"
    """What a row without a match gets."""
    defaults: dict[str, bool | int | float | str | datetime | date | None] = pydantic.Field(default={})
    """The values of new columns under `when_none: defaults`; null for those left out."""
    when_many: Literal["first", "last", "nulls", "fail"] = "first"
    """What a row gets when several lookup rows share the best score."""
    order_by: OneOrMore[str] = pydantic.Field(default=[])
    """What `first` and `last` go by, before the returned columns. Each may end in `desc`."""
    prefix: str = ""
    """Goes before `match_score` and `match_count`, so that lookups can chain."""

    @property
    def is_plain_sql(self) -> bool:
        return not any(key.is_fuzzy or key.type for key in self.keys)

    @property
    def added_columns(self) -> list[str]:
        return [*self.returns, f"{self.prefix}match_score", f"{self.prefix}match_count"]

    def _faults(self) -> Iterator[str]:
        if not all(name.strip() for name in self.returns):
            yield ".returns: a column has no name; give it one"
        for name in repeated(self.added_columns):
            yield f".returns: two output columns would be named {name!r}, letter case aside; rename one"
        for name in self.defaults:
            if name not in self.returns:
                yield f".defaults: {name!r} is not under `returns`. {suggestion(name, self.returns)}"
        if self.defaults and self.when_none != "defaults":
            yield ".defaults: they apply only with `when_none: defaults`; set that, or remove them"
        if self.when_none == "defaults" and not self.defaults:
            yield f".when_none: give the values too, as in `defaults: {{{next(iter(self.returns))}: -1}}`"
