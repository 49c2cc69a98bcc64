"""E_ledger."""

from collections.abc import Iterator

from onefold.dbt import Context
from onefold.engines import Frame, TableName
from onefold.ledger.rows import SCHEMA
from onefold.pipeline import stamps
from onefold.pipeline.decisions import different_pairs, named_sources
from onefold.pipeline.erasures import read_requests
from onefold.pipeline.inputs import read_plan
from onefold.pipeline.ledger import Build, clustered_records, field_counts, update_ledger
from onefold.pipeline.rows import Rows
from onefold.pipeline.stored_ledger import LEDGER_COLUMN, open_ledger, refuse_second_ledger
from onefold.plan.schema import Plan


def build(
    context: Context,
    plan: Frame,
    keys: Frame,
    clusters: Frame,
    records: Frame,
    current_model: Frame | None,
    erasures: Frame | None,
    overrides: Frame | None,
    labels: Frame | None,
    accept_changes: bool | None,
) -> Rows:
    planned = read_plan(plan)
    stamp = stamps.common_build(planned, keys, clusters, current_model)
    if stamps.is_partial(stamp):
        context.say("the sources were read with --empty or --sample, so no id is stored")
        return SCHEMA.empty_table()
    stored = context.stored or keys.engine.sql("select * from t", t=SCHEMA.empty_table())
    run, ledger, row_count = open_ledger(stored, planned.entity)
    owner = f"{planned.name} of {planned.target.project} in target {planned.target.name} ({planned.target.schema_name})"
    if not run.before and not accept_changes:
        refuse_second_ledger(str(context.this), owner, _other_ledgers(context, planned, keys))
    brought = Build(
        stamp,
        clustered_records(keys, clusters),
        owner,
        field_counts(planned, keys),
        read_requests(planned, erasures, keys, records),
        different_pairs(overrides, planned.entity),
        named_sources(overrides, labels),
        bool(accept_changes),
    )
    return update_ledger(run, ledger, row_count, brought)


def _other_ledgers(context: Context, plan: Plan, keys: Frame) -> Iterator[tuple[str, Frame, bool]]:
    this, entity = context.this, plan.name.lower()

    def is_near(table: TableName) -> bool:
        """By default, dbt names a schema after the target's, with any custom name after an underscore."""
        return f"{table.schema}_".lower().startswith(f"{plan.target.schema_name}_".lower())

    def may_be_ledger(table: TableName) -> bool:
        name = table.identifier.lower()
        is_alias = is_near(table) and entity in name and not name.startswith(("base_", "stg_", "int_"))
        return is_alias or name in (this.identifier.lower(), f"{entity}_ledger")

    for table in keys.engine.tables_with(LEDGER_COLUMN, this.database, may_be_ledger):
        is_this = f"{table.schema}.{table.identifier}".lower() == f"{this.schema}.{this.identifier}".lower()
        if not is_this and not table.identifier.endswith(("__dbt_tmp", "__rewritten", "__inherited")):
            is_likely = is_near(table) and table.identifier.lower() == f"{entity}_ledger"
            yield table.sql, keys.engine.table(table.sql), is_likely
