"""The guards on a source's ids. They read the `change` that the ledger's partitions found for each record."""

from onefold.declaration.entity import Entity
from onefold.engines import Frame
from onefold.keys.fingerprints import BITS_PER_VALUE
from onefold.ledger.guards import allowed, refusal
from onefold.ledger.presence import ARRIVED, DEPARTED, REPLACED
from onefold.pipeline.rows import selected

EXAMPLES = 3
COUNTS = "select source_name, change, count(*) as n from frame group by source_name, change"
RESPELT = f"""
    select record_id as one, spelling as other
    from (select plain_id, record_id from frame where change = '{DEPARTED}') as gone
    inner join (
        select plain_id, min(record_id) as spelling from frame where change = '{ARRIVED}' group by plain_id
    ) as new using (plain_id)"""
# The fingerprint of a single value is too often another's by chance.
SHIFTED = f"""
    select record_id as one, former_id as other
    from (select fingerprint, record_id from frame where change = '{REPLACED}') as now
    inner join (
        select former_fingerprint as fingerprint, min(record_id) as former_id
        from frame where change = '{REPLACED}' group by former_fingerprint
    ) as former using (fingerprint)
    where bit_count(fingerprint) > {BITS_PER_VALUE}"""


def refuse_lost_ids(changes: Frame, entity: Entity, before: dict[str, int], now: dict[str, int]) -> None:
    counts = {(row["source_name"], row["change"]): row["n"] for row in changes.query(COUNTS).to_pylist()}
    limit = entity.max_change
    for source in (name for name in entity.sources if before.get(name) and now[name]):
        arrived, departed, replaced = (counts.get((source, change), 0) for change in (ARRIVED, DEPARTED, REPLACED))
        # Format 1 stored no departures, so the first run after it finds all that there have ever been.
        departed = min(departed, before[source] - now[source] + arrived)
        own = selected(changes, changes.columns, f"source_name = {changes.literal(source)}")
        most, of_source = allowed(limit, before[source]), f"of the {before[source]:,} ids of source {source}"

        if min(arrived, departed) > limit.floor and (count := _count(own, RESPELT)) > limit.floor:
            raise refusal(
                f"{count:,} {of_source} are now spelt another way, so they would count as new records: "
                f"{_examples(own, RESPELT, '{!r} is now {!r}')}.",
                "Mend the load, or give `id` a SQL expression that restores the spelling.",
            )
        if departed > most:
            new = f", and {arrived:,} are new, such as {_examples(own, _with(ARRIVED))}" if arrived else ""
            raise refusal(
                f"{departed:,} {of_source} are gone, such as {_examples(own, _with(DEPARTED))}{new}. "
                f"`max_change` allows {most:,} to go.",
                "Check that the source was loaded whole, and its `id` and `where`.",
            )
        if replaced > limit.floor:
            is_shifted = _count(own, SHIFTED) > max(limit.floor, replaced / 2)
            if is_shifted or replaced > most:
                shown = (SHIFTED, "{!r} has the values that {!r} had") if is_shifted else (_with(REPLACED), "{!r}")
                raise refusal(
                    f"{replaced:,} {of_source} now seem to name another record, as most of their values have changed: "
                    f"{_examples(own, *shown)}. Their entity ids would pass to someone else.",
                    "A row number does this when rows come or go; give `id` a column that stays with its record.",
                )


def _with(change: str) -> str:
    return f"select record_id as one from frame where change = '{change}'"


def _count(changes: Frame, sql: str) -> int:
    return changes.query(f"select count(*) from ({sql}) as found")[0][0].as_py()


def _examples(changes: Frame, sql: str, template: str = "{!r}") -> str:
    rows = changes.query(f"select * from ({sql}) as found order by length(one) asc, one asc limit {EXAMPLES}")
    return ", ".join(template.format(*row.values()) for row in rows.to_pylist())
