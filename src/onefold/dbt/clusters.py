"""int_E__clusters: a row for each record, then one for each link."""

import pyarrow as pa

from onefold.dbt import Context
from onefold.dbt.profiles import profile_cache
from onefold.engines import Frame
from onefold.pipeline import stamps
from onefold.pipeline.clusters import Clusters, make_clusters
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
    models: Frame | None,
    scored: Frame | None,
) -> Rows:
    planned = read_plan(plan)
    build = stamps.common_build(planned, keys, blocks, rule_links, similar, scored)
    inputs = {"rule_links": rule_links, "similar": similar, "models": models, "scored": scored}
    clusters = make_clusters(planned, keys, overrides, context.say, cache=profile_cache(build), **inputs)
    return stamps.stamped(_stacked(clusters), planned, build)


def _stacked(clusters: Clusters) -> Rows:
    records, links = clusters
    if isinstance(records, pa.Table):
        return pa.concat_tables([records, links], promote_options="default")
    names = dict.fromkeys(records.columns + links.columns)
    own, other = (", ".join(n if n in frame.columns else f"null as {n}" for n in names) for frame in clusters)
    return records.engine.sql(f"select {own} from records union all select {other} from links", **clusters._asdict())
