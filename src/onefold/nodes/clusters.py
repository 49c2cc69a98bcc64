"""int_E__clusters."""

from functools import partial

import pyarrow as pa

from onefold.clustering.overrides import Decisions
from onefold.clustering.resolve import Scored
from onefold.clustering.rows import cluster_rows
from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.nodes import Context, stamps
from onefold.nodes.decisions import decisions_in
from onefold.nodes.inputs import KEY_COLUMNS, match_columns, read_keys, read_plan
from onefold.nodes.models import model_in_use
from onefold.nodes.populations import in_parts_of, whole_of
from onefold.numbering import in_key_order
from onefold.parts import fits, selected
from onefold.passes.implied import crossings, warnings
from onefold.plan.schema import Plan
from onefold.rules.veto import vetoing_fields
from onefold.scoring import idle_in

SCORE_COLUMNS = ["left_key", "right_key", "score"]
LINKS = """
    select priority, left_key, right_key from equal
    union all select priority, left_key, right_key from alike where right_key is not null"""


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
) -> pa.Table | Frame:
    planned, count = read_plan(plan), keys.count()
    build = stamps.common_build(planned, keys, blocks, rule_links, similar, scored)
    decisions = decisions_in(overrides, keys, planned.entity)
    if decisions.skipped:
        examples = ", ".join(decisions.skipped[:10])
        context.say(f"skipped the overrides that name {len(decisions.skipped)} absent records, such as {examples}")
    context.say(f"grouping {count:,} records")
    links = keys.engine.sql(LINKS + ("" if planned.combinations else " limit 0"), equal=rule_links, alike=similar)
    cluster = _whole if fits(keys.engine, count) else _in_parts
    return stamps.stamped(cluster(context, planned, decisions, keys, links, models, scored), planned, build)


def _whole(
    context: Context, plan: Plan, decisions: Decisions, keys: Frame, links: Frame, models: Frame, scored: Frame
) -> pa.Table:
    def read_scores() -> Scored:
        whole = whole_of(keys, plan, keep=False)
        model = model_in_use(models, whole)
        return Scored(whole.without(idle_in(model)).profile, model, scored.read(SCORE_COLUMNS))

    table = read_keys(keys, _compared(keys, plan))
    if _has_several_passes(plan.entity):
        _warn(context, plan.entity, crossings(table, plan.entity))
    return cluster_rows(plan, decisions, table, links.read(), read_scores if plan.entity.scoring else None)


def _in_parts(
    context: Context, plan: Plan, decisions: Decisions, keys: Frame, links: Frame, models: Frame, scored: Frame
) -> Frame:
    from onefold.parts.clusters import cluster_part, connected

    entity, engine, scoring = plan.entity, keys.engine, None
    if entity.scoring:
        population = in_parts_of(keys, plan)
        model = model_in_use(models, population)
        population = population.without(idle_in(model))
        keys, scoring = population.keys, (population.totals, model)
    else:
        keys = selected(keys, KEY_COLUMNS + _compared(keys, plan))
    parts = connected(plan, decisions, keys, engine.stored(links), selected(scored, SCORE_COLUMNS))
    if _has_several_passes(entity):
        found = engine.per_part(lambda keys: crossings(in_key_order(keys), entity), keys=parts["keys"])
        _warn(context, entity, found.query("select distinct * from frame"))
    return engine.per_part(partial(cluster_part, plan, decisions, scoring), **parts)


def _compared(keys: Frame, plan: Plan) -> list[str]:
    unique = [name for name, field in plan.entity.fields.items() if field.unique]
    return (
        match_columns(keys, plan) if plan.entity.passes else list(dict.fromkeys(unique + vetoing_fields(plan.entity)))
    )


def _has_several_passes(entity: Entity) -> bool:
    return entity.passes is not None and len(entity.passes.blocks) > 1


def _warn(context: Context, entity: Entity, found: pa.Table) -> None:
    for warning in warnings(found, entity):
        context.say(warning)
