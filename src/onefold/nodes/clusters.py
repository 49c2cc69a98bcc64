"""int_E__clusters: a row per record, then a row per link."""

from functools import partial

import numpy as np
import pyarrow as pa

from onefold.clustering.constraints import Refusal
from onefold.clustering.overrides import Decisions, read_decisions
from onefold.clustering.resolve import Resolution, Scored, resolve
from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.inputs import match_columns, read_keys, read_plan, read_side_table
from onefold.nodes.models import model_in_use
from onefold.nodes.profiles import profile_of
from onefold.plan.schema import Plan

LINK_COLUMNS = ["priority", "left_key", "right_key"]


def build(
    context: Context,
    plan: Frame,
    keys: Frame,
    blocks: Frame,
    rule_links: Frame,
    models: Frame,
    scored: Frame,
    overrides: Frame,
    similar: Frame,
) -> pa.Table:
    planned = read_plan(plan)
    entity = planned.entity
    build = stamps.common_build(planned, keys, blocks, rule_links, similar, scored)
    decided = read_side_table(overrides, "overrides")
    unique = [name for name, field in entity.fields.items() if field.unique]
    compared = match_columns(keys, planned) if entity.passes else unique
    table = read_keys(keys, compared + (["record_id"] if len(decided) else []))

    decisions = read_decisions(decided, table, entity) if len(decided) else Decisions()
    if decisions.skipped:
        examples = ", ".join(decisions.skipped[:10])
        context.say(f"skipped the overrides that name {len(decisions.skipped)} absent records, such as {examples}")
    if entity.passes:
        from onefold.passes.implied import warnings

        for warning in warnings(table, entity):
            context.say(warning)
    links = pa.concat_tables([rule_links.read(LINK_COLUMNS), similar.read(LINK_COLUMNS, where="right_key is not null")])
    context.say(f"grouping {len(table):,} records")
    scores = partial(_read_scores, keys, planned, models, scored) if entity.scoring else None
    resolution = resolve(table, entity, planned.combinations, links, decisions, scores)
    return stamps.stamped(_rows(resolution), planned, build)


def _read_scores(keys: Frame, plan: Plan, models: Frame, scored: Frame) -> Scored:
    counted = profile_of(keys, plan, keep=False)
    return Scored(counted, model_in_use(models, counted), scored.read(["left_key", "right_key", "score"]))


def _rows(resolution: Resolution) -> pa.Table:
    cluster_key, refusal = resolution.cluster_key, resolution.links["refusal"].to_numpy()
    records = pa.table(
        {
            "record_key": np.arange(len(cluster_key)),
            "cluster_key": cluster_key,
            "group_size": np.bincount(cluster_key)[cluster_key],
            "is_master": resolution.is_master,
            "score": resolution.score.astype(np.float64),
            "quality": resolution.quality.astype(np.float64),
        }
    )
    names = [reason.name.lower() for reason in Refusal]
    refused_because = pa.DictionaryArray.from_arrays(pa.array(refusal, mask=refusal == Refusal.NONE), names)
    links = resolution.links.drop_columns("refusal").append_column("refused_because", refused_because)
    return pa.concat_tables([records, links], promote_options="default")
