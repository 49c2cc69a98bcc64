"""The counts that the report shows."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from onefold.results.glossary import PARTS
from onefold.results.reader import Results, Row
from onefold.web.values import MAX_FIELDS, clipped

MAX_RUNS = 30
MAX_IGNORED = 15
_PART = re.compile(rf" \(({PARTS})\)$")
_SIZES = (1, 2, 3, 4, 5, 6, 11, 21, 101)
_SCORES = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99)


def totals(results: Results) -> Row:
    (row,) = results.rows(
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


def overlap(results: Results) -> dict[tuple[str, str], int]:
    """For each two sources, how many entities have records in both."""
    sql = """
        with present as (select distinct entity_id, source_name from frame)
        select one.source_name as one, other.source_name as other, count(*) as shared
        from present as one inner join present as other on one.entity_id = other.entity_id
        group by one.source_name, other.source_name
    """
    return {(row["one"], row["other"]): row["shared"] for row in results.rows("crosswalk", sql)}


def sources(results: Results) -> list[Row]:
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
    found = {row["name"]: row for row in results.rows("crosswalk", sql)}
    nothing = {"records": 0, "entities": 0, "only_here": 0}
    return [found.get(name, {"name": name} | nothing) for name in results.plan.sources]


def links(results: Results) -> list[Row]:
    """A row for each reason, strongest first. A rule that found nothing is listed too."""
    sql = "select reason, refused_because, count(*) as links from frame group by reason, refused_because"
    counts: dict[str, dict[str | None, int]] = defaultdict(dict)
    for row in results.rows("links", sql):
        counts[row["reason"]][row["refused_because"]] = row["links"]
    reasons = [reason for reason in results.reasons if reason != "override" or reason in counts]
    return [
        {
            "reason": reason,
            "total": sum(counts[reason].values()),
            "accepted": counts[reason].pop(None, 0),
            "refused": sorted(counts[reason].items()),
        }
        for reason in reasons
    ]


def sizes(results: Results) -> dict[str, int]:
    """How many entities are in each band of size."""
    labels = [f"{low}–{high - 1}" if high > low + 1 else f"{low}" for low, high in pairwise(_SIZES)]
    counts = _histogram(results, "golden", "record_count", _SIZES)
    shown = max([3, *(place for place, count in enumerate(counts) if count)]) + 1
    return dict(zip([*labels, f"{_SIZES[-1]}+"], counts[:shown], strict=False))


def scores(results: Results) -> tuple[list[str], dict[str, list[int]]]:
    """Labels for bands of score, and how many pairs in each band were linked or left apart."""
    is_scored = "reason in ('score', 'pass')"
    refused = _histogram(results, "links", "score", _SCORES, f"{is_scored} and not is_accepted")
    missed = _histogram(results, "review", "score", _SCORES, "why = 'near_miss'")
    series = {
        "Linked": _histogram(results, "links", "score", _SCORES, f"{is_scored} and is_accepted"),
        "Left apart": [one + other for one, other in zip(refused, missed, strict=True)],
    }
    return [f"{low:g}–{high:g}".replace("0.", ".") for low, high in pairwise((*_SCORES, 1))], series


def weights(results: Results) -> dict[str, dict[str, float]]:
    """For each comparison, the match weight of each level, highest first."""
    found: dict[str, dict[str, float]] = defaultdict(dict)
    sql = """
        select subject, detail, weight from frame where topic = 'level'
        order by weight desc nulls last, subject asc, detail asc"""
    for row in results.rows("model", sql):
        found[row["subject"]][row["detail"]] = row["weight"]
    return dict(list(found.items())[:MAX_FIELDS])


def telling_fields(weights: dict[str, dict[str, float]]) -> tuple[list[str], list[str]]:
    """The fields whose agreement weighs most for a match, and those whose difference weighs most against one."""

    def top(level: str, sign: int) -> list[str]:
        bits = {subject: sign * by_level.get(level, 0) for subject, by_level in weights.items()}
        ranked = (subject for subject in sorted(bits, key=lambda subject: -bits[subject]) if bits[subject] >= 1)
        # A comparison of one part is named as `name (family name)`.
        return list(dict.fromkeys(_PART.sub("", subject) for subject in ranked))[:3]

    return top("same", 1), top("different", -1)


def notices(results: Results) -> list[Row]:
    """The fields that alone keep many pairs apart, and then those that scoring left out."""
    sql = """
        select topic, subject as field, max_records as pairs
        from frame where topic in ('holds_back', 'idle') order by topic asc, subject asc
    """
    return results.rows("model", sql)


def ignored(results: Results) -> Row:
    commonest = f"""
        select field, {clipped("value")} as shown, reason, record_count
        from frame order by record_count desc, field asc, value asc, reason asc limit {MAX_IGNORED}
    """
    by_reason = f"""
        select field, reason, count(*) as value_count, cast(sum(record_count) as bigint) as records
        from frame group by field, reason order by records desc, field asc, reason asc limit {MAX_IGNORED}
    """
    return {
        "commonest": results.rows("ignored_values", commonest),
        "reasons": results.rows("ignored_values", by_reason),
        "still_scored": ("impossible_date", "partial_date") if results.entity.scoring else (),
    }


def runs(results: Results) -> list[Row]:
    """The latest runs, oldest first."""
    return results.rows("runs", f"select * from frame order by run_number desc limit {MAX_RUNS}")[::-1]


def _histogram(results: Results, mart: str, column: str, lows: Sequence[float], condition: str = "true") -> list[int]:
    """How many rows are in each band of a column, given the bands' lower bounds."""
    band = " + ".join(f"cast({column} >= {low} as integer)" for low in lows[1:])
    sql = f"select {band} as band, count(*) as size from frame where {condition} group by 1"
    counts = {row["band"]: row["size"] for row in results.rows(mart, sql)}
    return [counts.get(place, 0) for place in range(len(lows))]
