"""The review queue, and the overrides CSV that its decisions are added to."""

from dataclasses import dataclass

from onefold.pipeline.inputs import read_overrides
from onefold.plan.columns import SIDE_TABLES, find_column
from onefold.results.parts import Parts
from onefold.results.reader import SIDES, Results, Row, ends_of
from onefold.results.review import split_off_earlier
from onefold.stewardship.overrides import as_cells
from onefold.stewardship.sheet import csv_line
from onefold.stewardship.splits import Override
from onefold.web.values import ShownFields

MAX_PAIRS = 200
MAX_EARLIER_DECISIONS = 10_000
COLUMNS = SIDE_TABLES["overrides"]


@dataclass(frozen=True)
class Queue:
    total: int
    pairs: list[Row]
    """Rows of E_review, with `left` and `right` values."""
    file_name: str
    file_start: str
    """The header and the earlier decisions, so that the download can replace the file that holds them."""
    earlier: int
    """How many decisions the last build had."""
    is_whole: bool
    """False if there are too many earlier decisions to put in the page."""
    further_columns: int
    """How many columns of the user's own, such as a comment, follow the decision."""
    checked: list[Override]
    """The earlier decisions that a click is checked against."""
    split_off: dict[str, list[str]]
    """By the left record of each pair that is together. See `split_off_earlier`."""

    def kept_apart(self, pair: Row) -> list[str]:
        return self.split_off.get(ends_of(pair)[0], []) if pair.get("is_together", True) else []

    def rows(self, pair: Row) -> dict[str, list[tuple[str, ...]]]:
        """For either decision, its overrides, each with the start of its line of CSV. The pair's own is first."""
        ends = sorted(ends_of(pair))
        further = [Override(end, other, "different") for other in self.kept_apart(pair) for end in ends]
        overrides = {word: [Override(ends[0], ends[1], word)] for word in ("same", "different")}
        overrides["different"] += further
        return {word: [(*o, csv_line(as_cells(o), ending="")) for o in own] for word, own in overrides.items()}


def queue(results: Results, fields: ShownFields, links: list[Row]) -> Queue:
    """`links` are the accepted links that the page also offers to decide."""
    header, earlier, decisions = _earlier_decisions(results)
    is_whole, declared = earlier <= MAX_EARLIER_DECISIONS, results.entity.overrides
    name = declared.ref[-1] if declared and declared.ref else f"{results.name}_overrides"
    pairs = _pairs(results, fields)
    together = links + [pair for pair in pairs if pair["is_together"]]
    return Queue(
        total=results.mart("review").count(),
        pairs=pairs,
        file_name=f"{name}.csv" if is_whole else f"{name}_new.csv",
        file_start="".join(map(csv_line, [header, *(row.values() for row in decisions)])),
        earlier=earlier,
        is_whole=is_whole,
        further_columns=len(header) - len(COLUMNS),
        checked=_checked(results, None if is_whole else links + pairs),
        split_off=split_off_earlier(results, (ends_of(pair)[0] for pair in together)),
    )


def _checked(results: Results, pairs: list[Row] | None) -> list[Override]:
    """All overrides, or only those that a decision on one of these pairs could contradict."""
    table = read_overrides(results.step("overrides") if results.has("overrides") else None, results.entity)
    overrides = [Override(*ends_of(row), row["decision"].lower()) for row in table.to_pylist()]
    overrides = [override for override in overrides if override.decision in ("same", "different")]
    if pairs is None:
        return overrides
    parts = Parts(same=((left, right) for left, right, decision in overrides if decision == "same"))
    reached = {parts[name] for pair in pairs for name in ends_of(pair)}
    return [override for override in overrides if parts[override.left] in reached and parts[override.right] in reached]


def _earlier_decisions(results: Results) -> tuple[list[str], int, list[Row]]:
    """The header of the overrides, their count, and their rows unless there are too many."""
    if not results.has("overrides"):
        return COLUMNS, 0, []
    overrides = results.step("overrides")
    own, count = [find_column(overrides, name) or name for name in COLUMNS], overrides.count()
    others = [name for name in overrides.columns if name not in own]
    texts = {name: overrides.as_text(name) for name in own + others}
    return COLUMNS + others, count, overrides.read(texts).to_pylist() if count <= MAX_EARLIER_DECISIONS else []


def _pairs(results: Results, fields: ShownFields) -> list[Row]:
    entity, review = results.entity, results.mart("review")
    scored_fields = entity.matched if entity.scoring else []
    evidence = [review.quote(name + end) for name in scored_fields for end in ("_evidence", "_weight")]
    sql = f"""
        select {", ".join(COLUMNS[:4] + evidence)}, review_rank, why, score, is_together, prior_bits, rival, rival_bits,
            {fields.select_list(review, "_left")}, {fields.select_list(review, "_right")}
        from frame order by review_rank asc limit {MAX_PAIRS}
    """
    pairs = results.rows("review", sql)
    ends = [(pair, *end) for pair in pairs for end in zip(SIDES, ends_of(pair), strict=True)]
    keys = fields.match_keys(record for *_, record in ends)
    for pair, side, record in ends:
        pair[side] = fields.values(pair, keys.get(record, {}), f"_{side}")
    return pairs
