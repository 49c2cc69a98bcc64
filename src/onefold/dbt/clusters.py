"""int_E__clusters."""

from onefold.dbt import Context
from onefold.dbt.profiles import profile_cache
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.clusters import make_clusters
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.rows import Rows


def build(
    context: Context,
    plan: Frame,
    keys: Frame,
    overrides: Frame | None,
    blocks: Frame | None,
    rule_links: Frame | None,
    similar: Frame | None,
    model: Frame | None,
    scored: Frame | None,
) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, blocks, rule_links, similar, model, scored)
    inputs = {"rule_links": rule_links, "similar": similar, "model": model, "scored": scored}
    clusters = make_clusters(planned, keys, overrides, context.say, cache=profile_cache(build), **inputs)
    return stamps.stamped(clusters, planned, build)
