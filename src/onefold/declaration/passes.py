"""Multi-pass matching, as in Talend's tMatchGroup."""

from typing import Literal

from onefold.declaration.base import Block


class Passes(Block):
    algorithm: Literal["swoosh", "vsr"]

    @property
    def fields(self) -> list[str]:
        """Every field that the passes name."""
        return []
