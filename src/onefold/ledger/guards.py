"""What stops a build before anything is stored."""

from collections import Counter
from collections.abc import Collection, Mapping

from onefold.declaration.base import suggestion
from onefold.declaration.entity import Entity, MaxChange
from onefold.errors import OnefoldError
from onefold.ledger.requests import Erasures, Request, SourceNames

ACCEPT = "dbt build --vars '{onefold_accept_changes: true}'"
FieldCounts = Mapping[tuple[str, str], int | None]
"""For each source and field that it supplies, the records with a match key. None for a field that is only carried."""


def refusal(cause: str, cure: str) -> OnefoldError:
    return OnefoldError(
        f"{cause} No id was changed. {cure} `onefold diff ENTITY` shows what would change. "
        f"If this is intended, run once: {ACCEPT}"
    )


def cause_of(message: str) -> str:
    """From dbt's message about a `refusal`."""
    return message.partition(" No id was changed.")[0].rpartition("onefold: ")[2]


def allowed(limit: MaxChange, count: int) -> int:
    return max(limit.floor, int(limit.share * count))


def refuse_emptied_sources(entity: Entity, before: dict[str, int], now: dict[str, int]) -> None:
    for name, source in entity.sources.items():
        if before.get(name) and not now[name] and not source.allow_empty:
            raise OnefoldError(
                f"Source {name} had {before[name]:,} records and now has none. No id was changed. "
                "Mend its load, or set `allow_empty: true` on the source if it may be empty."
            )


def refuse_unannounced_renaming(entity: Entity, before: dict[str, int]) -> None:
    gone = [name for name, had in before.items() if had and name not in entity.sources]
    new = [name for name in entity.sources if name not in before]
    if gone and new:
        raise refusal(
            f"Source {gone[0]} is gone and {new[0]} is new.",
            f"If it was renamed, set `formerly: {gone[0]}` on {new[0]}, so that its records keep their ids.",
        )


def refuse_emptied_fields(entity: Entity, before: FieldCounts, now: FieldCounts, records: dict[str, int]) -> None:
    for (source, field), had in before.items():
        if not records.get(source) or field not in entity.fields:
            continue
        hidden = f"`columns: {{{field}: null}}`"
        if (source, field) not in now and field not in entity.sources[source].columns:
            raise refusal(
                f"Source {source} supplied the field {field}, and now has no column for it.",
                f"If the column was renamed, map it with `columns: {{{field}: its_new_name}}`. "
                f"If it is gone for good, say {hidden}.",
            )
        if now.get((source, field)) == 0 and (had or 0) > entity.max_change.floor:
            raise refusal(
                f"Source {source} had {had:,} usable values of the field {field}, and now has none.",
                f"Mend its load or the field's options. If the values are gone for good, say {hidden}.",
            )


def refuse_mass_change(limit: MaxChange, entities_before: int, merge_count: int, split_count: int) -> None:
    if max(merge_count, split_count) > (most := allowed(limit, entities_before)):
        raise refusal(
            f"This build would make {merge_count:,} merges and {split_count:,} splits among {entities_before:,} "
            f"entities, and `max_change` allows {most:,} of either.",
            "Look for a change in the data or the declaration.",
        )


def refuse_sweeping_erasure(limit: MaxChange, requests: list[Request], erasures: Erasures) -> None:
    """An erasure cannot be undone, and a value such as a town would erase strangers."""
    counts = Counter(erasures.rows.select(["request_hash", "field"]).drop_null()["request_hash"].to_pylist())
    for request in requests:
        if (count := counts[request.hash]) > limit.floor:
            raise refusal(
                f"An erasure by {request.field} would erase {count:,} records, such as {':'.join(request.holders[0])}.",
                "Erase by a value that belongs to one entity.",
            )


def refuse_unknown_sources(
    entity: Entity, table: str, named: Collection[str], ever_declared: Collection[str], sources: SourceNames
) -> None:
    """Overrides and labels are applied before the ledger is read, so they know a former name only by `formerly`."""
    for name in sorted({*named} - {*entity.sources} - {*entity.renamed_sources}):
        if name not in ever_declared:
            raise OnefoldError(
                f"{table}: {name!r} has never been a source, so its rows would have no effect. No id was changed. "
                f"{suggestion(name, entity.sources)}"
            )
        if table != "erasures" and (present := sources.renamed_to.get(name)) in entity.sources:
            raise OnefoldError(
                f"{table}: source {name} is now called {present}, so its rows would have no effect. No id was changed. "
                f"Write the new name in them, or set `formerly: {name}` on {present}."
            )
