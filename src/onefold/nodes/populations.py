"""A build's keys as scoring sees them. Three models need that, so what is in memory is kept until the last has run."""

from typing import TYPE_CHECKING

from onefold.engines import Frame
from onefold.nodes import stamps
from onefold.nodes.inputs import KEY_COLUMNS, match_columns, read_keys
from onefold.parts import fits, selected
from onefold.plan.schema import Plan
from onefold.scoring import Population, Whole

if TYPE_CHECKING:
    from onefold.parts.population import InParts

_by_build: dict[str, Whole] = {}


def population_of(keys: Frame, plan: Plan, keep: bool) -> Population:
    return whole_of(keys, plan, keep) if fits(keys.engine, keys.count()) else in_parts_of(keys, plan)


def whole_of(keys: Frame, plan: Plan, keep: bool) -> Whole:
    build = stamps.common_build(plan, keys)
    whole = _by_build.pop(build, None) or Whole(lambda: read_keys(keys, match_columns(keys, plan)), plan.entity)
    if keep:
        _by_build[build] = whole
    return whole


def in_parts_of(keys: Frame, plan: Plan) -> "InParts":
    from onefold.parts.population import InParts

    return InParts(selected(keys, KEY_COLUMNS + match_columns(keys, plan)), plan.entity)
