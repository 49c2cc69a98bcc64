"""The options of learned matching."""

import pydantic

from onefold.declaration.base import Block


class Scoring(Block):
    min_probability: float = pydantic.Field(default=0.5, ge=0.1, lt=1)
    """How likely two groups must be one entity before they merge. Raise it to trade recall for precision."""
    frozen: bool = False
    """Keep scoring with the stored model instead of learning a new one."""
