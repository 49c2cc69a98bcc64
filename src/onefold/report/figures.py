"""The counts that the report shows."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from onefold.report.marts import MAX_FIELDS, Marts, Row, clipped

MAX_RUNS = 30
MAX_IGNORED = 15
_SIZES = (1, 2, 3, 4, 5, 6, 11, 21, 101)
_SCORES = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99)


def totals(marts: Marts) -> Row:
    (row,) = marts.rows(
        "golden",
        """
        select
            count(*) as entities,
            cast(coalesce(sum(record_count), 0) as bigint) as records,
            count(case when record_count > 1 then 1 end) as merged,
            count(case when source_count > 1 then 1 end) as across,
            coalesce(max(record_count), 0) as largest
        from frame
        """,
    )
    return row


def overlap(marts: Marts) -> dict[tuple[str, str], int]:
    """For each two sources, how many entities have records in both."""
    sql = """
        with present as (select distinct entity_id, source_name from frame)
        select one.source_name as one, other.source_name as other, count(*) as shared
        from present as one inner join present as other on one.entity_id = other.entity_id
        group by one.source_name, other.source_name
    """
    return {(row["one"], row["other"]): row["shared"] for row in marts.rows("crosswalk", sql)}


def sources(marts: Marts) -> list[Row]:
    sql = """
        with present as (
            select source_name, count(*) as records, max(group_size) as size from frame group by entity_id, source_name
        )
        select
            source_name as name,
            cast(sum(records) as bigint) as records,
            count(*) as entities,
            count(case when records = size then 1 end) as only_here
        from present
        group by source_name
    """
    found = {row["name"]: row for row in marts.rows("crosswalk", sql)}
    nothing = {"records": 0, "entities": 0, "only_here": 0}
    return [found.get(name, {"name": name} | nothing) for name in marts.plan.sources]


def links(marts: Marts) -> list[Row]:
    """A row for each reason, strongest first. A rule that found nothing is listed too."""
    entity = marts.plan.entity
    sql = "select reason, refused_because, count(*) as links from frame group by reason, refused_because"
    counts: dict[str, dict[str | None, int]] = defaultdict(dict)
    for row in marts.rows("links", sql):
        counts[row["reason"]][row["refused_because"]] = row["links"]
    optional = (("score", entity.scoring), ("pass", entity.passes))
    reasons = [*(["override"] if "override" in counts else []), *(rule.name for rule in entity.rules)]
    reasons += [reason for reason, is_used in optional if is_used]
    return [
        {
            "reason": reason,
            "total": sum(counts[reason].values()),
            "accepted": counts[reason].pop(None, 0),
            "refused": sorted(counts[reason].items()),
        }
        for reason in reasons
    ]


def sizes(marts: Marts) -> dict[str, int]:
    """How many entities are in each band of size."""
    labels = [f"{low}–{high - 1}" if high > low + 1 else f"{low}" for low, high in pairwise(_SIZES)]
    counts = _banded(marts, "golden", "record_count", _SIZES)
    shown = max([3, *(place for place, count in enumerate(counts) if count)]) + 1
    return dict(zip([*labels, f"{_SIZES[-1]}+"], counts[:shown], strict=False))


def scores(marts: Marts) -> tuple[list[str], dict[str, list[int]]]:
    """Bands of score, and the pairs in each by what became of them."""
    is_scored = "reason in ('score', 'pass')"
    refused = _banded(marts, "links", "score", _SCORES, f"{is_scored} and not is_accepted")
    missed = _banded(marts, "review", "score", _SCORES, "why = 'near_miss'")
    series = {
        "Linked": _banded(marts, "links", "score", _SCORES, f"{is_scored} and is_accepted"),
        "Left apart": [one + other for one, other in zip(refused, missed, strict=True)],
    }
    return [f"{low:g}–{high:g}".replace("0.", ".") for low, high in pairwise((*_SCORES, 1))], series


def weights(marts: Marts) -> dict[str, dict[str, float]]:
    """For each thing that scoring compares, the weight of each outcome, strongest first."""
    found: dict[str, dict[str, float]] = defaultdict(dict)
    sql = "select subject, detail, weight from frame where topic = 'level' order by weight desc, subject, detail"
    for row in marts.rows("model", sql) if marts.plan.entity.scoring else []:
        found[row["subject"]][row["detail"]] = row["weight"]
    return dict(list(found.items())[:MAX_FIELDS])


def notices(marts: Marts) -> list[Row]:
    """The fields that alone keep many pairs apart, and then those that scoring left out."""
    sql = """
        select topic, subject as field, max_records as pairs
        from frame where topic in ('holds_back', 'idle') order by topic, subject
    """
    return marts.rows("model", sql) if marts.plan.entity.scoring else []


def ignored(marts: Marts) -> Row:
    commonest = f"""
        select field, {clipped("value")} as shown, reason, record_count
        from frame order by record_count desc, field, value, reason limit {MAX_IGNORED}
    """
    by_reason = f"""
        select field, reason, count(*) as value_count, cast(sum(record_count) as bigint) as records
        from frame group by field, reason order by records desc, field, reason limit {MAX_IGNORED}
    """
    return {"commonest": marts.rows("ignored_values", commonest), "reasons": marts.rows("ignored_values", by_reason)}


def runs(marts: Marts) -> list[Row]:
    """The latest runs, oldest first."""
    return marts.rows("runs", f"select * from frame order by run_number desc limit {MAX_RUNS}")[::-1]


def _banded(marts: Marts, model: str, column: str, lows: Sequence[float], condition: str = "true") -> list[int]:
    band = " + ".join(f"cast({column} >= {low} as integer)" for low in lows[1:])
    sql = f"select {band} as band, count(*) as size from frame where {condition} group by 1"
    counts = {row["band"]: row["size"] for row in marts.rows(model, sql)}
    return [counts.get(place, 0) for place in range(len(lows))]
