"""Multi-pass matching, as in Talend's tMatchGroup."""

from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import model_validator

from onefold.declaration.base import Block, OneOrMore

Share = Annotated[float, pydantic.Field(gt=0, le=1)]


class Comparison(Block):
    measure: Literal["exact", "levenshtein", "damerau", "jaro", "jaro_winkler", "soundex"] = "levenshtein"
    """How two values are scored, from 0 to 1."""
    weight: Annotated[float, pydantic.Field(ge=0, allow_inf_nan=False)] = 1
    """The field's share in the weighted mean."""
    threshold: Annotated[float, pydantic.Field(ge=0, le=1)] = 0
    """The least score on this field alone."""
    blanks: Literal["match_nothing", "match_blanks", "match_all"] = "match_nothing"
    """What a blank value scores 1 against; against the rest it scores 0."""

    @model_validator(mode="before")
    @classmethod
    def _bare_measure(cls, value: Any) -> Any:
        return {"measure": value} if isinstance(value, str) else value


class Passes(Block):
    algorithm: Literal["swoosh", "vsr"]
    """`vsr` compares records with masters; `swoosh` compares merged records, which remember all their values."""
    blocks: Annotated[list[OneOrMore[str]], pydantic.Field(min_length=1)]
    """One pass per entry: the fields that records must share to be compared."""
    compare: Annotated[dict[str, Comparison], pydantic.Field(min_length=1)]
    """The fields that are scored."""
    threshold: Share = 0.85
    """The least weighted mean that is a match."""
    confident: Share | None = None
    """Groups of lower quality also go to review."""
    blank_blocks: bool = False
    """Records with a blank key form a block too."""
    max_block: Annotated[int, pydantic.Field(ge=2, strict=True)] = 5000
    """A block of more records than this stops the build."""

    @property
    def fields(self) -> list[str]:
        """Every field that the passes name."""
        return list(dict.fromkeys([*(field for key in self.blocks for field in key), *self.compare]))

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if not any(comparison.weight for comparison in self.compare.values()):
            raise ValueError("every `weight` is 0; give at least one field a weight")
        if self.confident is not None and self.confident < self.threshold:
            raise ValueError(f"`confident` is below `threshold` ({self.threshold}), so no group falls short; raise it")
        return self
