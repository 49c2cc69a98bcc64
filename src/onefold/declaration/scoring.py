"""The options of learned matching."""

from onefold.declaration.base import Block


class Scoring(Block):
    frozen: bool = False
    """Keep scoring with the stored model instead of learning a new one."""
