"""Building blocks of the declaration's schema."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import Annotated, Any, Self, TypeVar

import pydantic
from pydantic import AfterValidator, BeforeValidator, ConfigDict, model_validator

T = TypeVar("T")
MODEL_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _model_name(name: str) -> str:
    if not MODEL_NAME.fullmatch(name):
        raise ValueError(
            f"{name!r} becomes part of a model's name: start with a letter, "
            "and use only ASCII letters, digits and single underscores"
        )
    return name


def suggestion(word: object, allowed: Collection[str]) -> str:
    """The nearest spelling, if there is one, and the allowed values."""
    by_folded = {option.casefold(): option for option in allowed}
    nearest = get_close_matches(str(word).casefold(), by_folded, n=1)
    hint = f"Did you mean {by_folded[nearest[0]]!r}? " if nearest else ""
    return f"{hint}Allowed: {', '.join(allowed) or 'nothing'}."


def repeated(names: Sequence[str]) -> list[str]:
    """The names that an earlier one has taken, letter case aside."""
    folded = [name.lower() for name in names]
    return [name for position, name in enumerate(names) if name.lower() in folded[:position]]


OneOrMore = Annotated[list[T], pydantic.Field(min_length=1), BeforeValidator(_listed)]
ModelName = Annotated[str, AfterValidator(_model_name)]


class Block(pydantic.BaseModel):
    """A YAML mapping with a fixed set of keys. Attribute docstrings describe them in the JSON Schema."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _bare_key_is_empty(cls, value: Any) -> Any:
        return {} if value is None else value

    @model_validator(mode="after")
    def _has_no_faults(self) -> Self:
        if faults := list(self._faults()):
            raise ValueError("\n".join(faults))
        return self

    def _faults(self) -> Iterable[str]:
        """What is wrong between the keys. A line that starts with a dot gives its path inside the block."""
        return ()


class Table(Block):
    """A table of the user's project."""

    ref: Annotated[OneOrMore[str], pydantic.Field(max_length=2)] | None = None
    """A model, seed or snapshot: its name, or [package, name]."""
    source: tuple[str, str] | None = None
    """A dbt source: [source name, table name]."""

    @model_validator(mode="after")
    def _names_one_table(self) -> Self:
        if (self.ref is None) == (self.source is None):
            raise ValueError("name the table once, with `ref: model_name` or `source: [source_name, table_name]`")
        return self
