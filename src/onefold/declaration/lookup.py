"""One lookup."""

from onefold.declaration.base import Block, Table


class Lookup(Block):
    input: Table
    lookup: Table
