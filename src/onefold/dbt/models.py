"""int_E__models. It only makes the table: the ledger's post-hook adds the model of each build that is stored."""

from onefold.dbt import Context
from onefold.engines import Frame
from onefold.pipeline.model import NO_MODEL
from onefold.pipeline.rows import Rows


def build(context: Context, plan: Frame) -> Rows:
    return NO_MODEL
