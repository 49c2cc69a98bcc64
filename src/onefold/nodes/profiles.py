"""The profile of a build's keys. Three models need it, so it is made once and kept until the last has run."""

from onefold.engines import Frame
from onefold.nodes import stamps
from onefold.nodes.inputs import match_columns, read_keys
from onefold.plan.schema import Plan
from onefold.scoring import Profile, profile

_by_build: dict[str, Profile] = {}


def profile_of(keys: Frame, plan: Plan, keep: bool) -> Profile:
    build = stamps.common_build(plan, keys)
    counted = _by_build.pop(build, None) or profile(read_keys(keys, match_columns(keys, plan)), plan.entity)
    if keep:
        _by_build[build] = counted
    return counted
