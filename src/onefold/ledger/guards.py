"""What stops a build before any id is stored."""

from onefold.declaration.entity import Entity, MaxChange
from onefold.errors import OnefoldError

ACCEPT = "dbt build --vars '{onefold_accept_changes: true}'"


def refuse_emptied_sources(entity: Entity, before: dict[str, int], now: dict[str, int]) -> None:
    for name, source in entity.sources.items():
        had = before.get(name) or before.get(source.formerly or "")
        if had and not now[name] and not source.allow_empty:
            raise OnefoldError(
                f"Source {name} had {had:,} records and now has none. No id was changed. "
                "Mend its load, or set `allow_empty: true` on the source if it may be empty."
            )


def refuse_unannounced_renaming(entity: Entity, before: dict[str, int]) -> None:
    formerly = {source.formerly for source in entity.sources.values()}
    gone = [name for name, had in before.items() if had and name not in entity.sources and name not in formerly]
    new = [name for name, source in entity.sources.items() if name not in before and source.formerly not in before]
    if gone and new:
        raise OnefoldError(
            f"Source {gone[0]} is gone and {new[0]} is new. No id was changed. If it was renamed, set "
            f"`formerly: {gone[0]}` on {new[0]}, so that its records keep their ids. If not, run once: {ACCEPT}"
        )


def refuse_mass_change(limit: MaxChange, entities_before: int, merge_count: int, split_count: int) -> None:
    allowed = max(limit.floor, int(limit.share * entities_before))
    if max(merge_count, split_count) > allowed:
        raise OnefoldError(
            f"This build would make {merge_count:,} merges and {split_count:,} splits among {entities_before:,} "
            f"entities, and `max_change` allows {allowed:,} of either. No id was changed. Look for a change in the "
            f"data or the declaration. If this is intended, run once: {ACCEPT}"
        )
