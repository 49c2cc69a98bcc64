"""Pairwise precision without labels: a random sample of merged pairs, and an interval from their judgements."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from onefold.engines import Frame
from onefold.results.parts import Pair
from onefold.results.reader import RECORD_NAME

JUDGEMENTS = ("same", "different", "unsure")
SAMPLE_SIZE = 1000


class Sample(NamedTuple):
    merged_pairs: int
    pairs: list[Pair]
    """In random order, so that the first few are a random sample too."""


class Estimate(NamedTuple):
    precision: float
    low: float
    high: float


def draw(crosswalk: Frame, seed: int, size: int = SAMPLE_SIZE) -> Sample:
    """Every two records of one entity are equally likely to be drawn, however large the entity.

    Pairs are ranked by the exclusive or of their records' hashes. Those ranks are uniform and pairwise independent, and
    the lowest belong to records whose hashes start alike, so a join finds them without listing every pair. A rank
    depends on no other record, so a new build keeps nearly all of the sample, and its judgements.
    """
    sizes = "select cast(count(*) as bigint) as size from frame group by entity_id"
    count = f"select cast(coalesce(sum(size * (size - 1)), 0) as bigint) as ordered from ({sizes}) as sizes"
    total = crosswalk.query(count)["ordered"][0].as_py() // 2
    digits = int(math.log(max(total / (2 * size), 1), 16))
    sql = f"""
        with hashed as (select entity_id, {RECORD_NAME} as name, md5('{seed}:' || {RECORD_NAME}) as hash from frame)
        select one.name as one, other.name as other, one.hash as one_hash, other.hash as other_hash
        from hashed as one
        inner join hashed as other
            on one.entity_id = other.entity_id
            and substr(one.hash, 1, {digits}) = substr(other.hash, 1, {digits})
        where one.hash < other.hash"""
    rows = sorted(
        crosswalk.query(sql).to_pylist(), key=lambda row: int(row["one_hash"], 16) ^ int(row["other_hash"], 16)
    )
    return Sample(total, [(row["one"], row["other"]) for row in rows[:size]])


def estimate(judgements: Iterable[str]) -> Estimate | None:
    """With Wilson's 95% interval. An `unsure` pair counts as wrong for its lower end, and as right for its upper."""
    from scipy.stats import binomtest

    counts = Counter(judgements)
    right, decided = counts["same"], counts["same"] + counts["different"]
    if not decided:
        return None
    worst, best = (
        binomtest(k, counts.total()).proportion_ci(0.95, "wilson") for k in (right, right + counts["unsure"])
    )
    return Estimate(right / decided, float(worst.low), float(best.high))
