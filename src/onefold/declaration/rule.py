"""One rule of an entity, and its expansion into column combinations."""

from itertools import combinations
from math import comb
from typing import Annotated, Any, Self

import pydantic
from pydantic import model_validator

from onefold.declaration.base import Block, OneOrMore

MAX_COMBINATIONS = 200
Edits = Annotated[int, pydantic.Field(ge=0, strict=True)]


class Similar(Block):
    """Bounds on how two values may differ. All that are given must hold, and all are inclusive."""

    levenshtein: Edits | None = None
    """The most insertions, deletions and substitutions."""
    damerau: Edits | None = None
    """The most edits, where swapping two neighbours is one."""
    jaro_winkler: Annotated[float, pydantic.Field(gt=0, le=1)] | None = None
    """The least score."""
    soundex: bool = False
    """The American Soundex codes are equal."""

    @model_validator(mode="before")
    @classmethod
    def _bare_soundex(cls, value: Any) -> Any:
        return {"soundex": True} if value == "soundex" else value

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if not self.model_dump(exclude_defaults=True):
            raise ValueError("give a measure, such as {levenshtein: 1}, {jaro_winkler: 0.9} or {soundex: true}")
        return self


class Rule(Block):
    name: str
    """Shown as the reason of the rule's links."""
    same: OneOrMore[str] = pydantic.Field(default=[])
    """Fields that must all agree."""
    any_of: OneOrMore[str] = pydantic.Field(default=[])
    """Fields of which `at_least` must agree."""
    at_least: Annotated[int, pydantic.Field(ge=1, strict=True)] = 1
    """How many of `any_of` must agree."""
    excepted: list[OneOrMore[str]] = pydantic.Field(default=[], alias="except")
    """Combinations of `any_of` that are not enough."""
    similar: dict[str, Similar] = pydantic.Field(default={})
    """Fields that must be close."""
    unless_different: OneOrMore[str] = pydantic.Field(default=[])
    """Fields in which the records must not plainly differ. A missing value, a typo or a nickname is no difference."""
    within: OneOrMore[str] = pydantic.Field(default=[])
    """Confines the rule to deduplicating these sources."""
    one_to_one: bool = False
    """Links across sources only, and only where each side has exactly one partner."""
    max_shared: Annotated[int, pydantic.Field(ge=1, strict=True)] = 50
    """A key shared by more records than this is ignored."""

    @property
    def fields(self) -> list[str]:
        return [*self.same, *self.any_of, *self.similar]

    def combinations(self) -> list[list[str]]:
        """The sets of fields that must be equal, highest priority first."""
        if not self.any_of:
            return [self.same]
        excepted = [set(fields) - set(self.same) for fields in self.excepted]
        choices = combinations(self.any_of, self.at_least)
        return [[*self.same, *choice] for choice in choices if set(choice) not in excepted]

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.name in ("score", "override", "pass"):
            raise ValueError(f"{self.name!r} is a reason that onefold gives itself; choose another name")
        if not self.same and not self.any_of:
            raise ValueError("a rule needs `same` or `any_of`; `similar` only narrows what they find")
        if repeated := [name for name in self.fields if self.fields.count(name) > 1]:
            raise ValueError(f"{repeated[0]!r} is named twice; keep it in one of `same`, `any_of` and `similar`")
        if equal := [name for name in self.unless_different if name in self.same]:
            raise ValueError(f"{equal[0]!r} is under `same`, so it never differs; remove it from `unless_different`")
        if self.at_least > max(len(self.any_of), 1):
            raise ValueError(f"`at_least` is {self.at_least}, but `any_of` lists {len(self.any_of)} fields; lower it")
        if (count := comb(len(self.any_of), self.at_least)) > MAX_COMBINATIONS:
            raise ValueError(
                f"`any_of` expands to {count:,} combinations and the limit is {MAX_COMBINATIONS}; "
                "list fewer fields, or leave this to `scoring: true`"
            )
        for fields in self.excepted:
            chosen = set(fields) - set(self.same)
            if len(chosen) != self.at_least or not chosen <= set(self.any_of):
                raise ValueError(
                    f"`except` entry {fields} is no combination of this rule; "
                    f"each entry is a list of {self.at_least} of {self.any_of}"
                )
        if not self.combinations():
            raise ValueError("`except` removes every combination; drop an entry or the rule")
        if self.one_to_one and self.within:
            raise ValueError("`one_to_one` runs only across sources and `within` only inside them; keep one")
        return self
