"""The review queue, and the overrides CSV that its decisions are added to."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass

from onefold.clustering.overrides import DECISIONS
from onefold.plan.columns import SIDE_TABLES, find_column
from onefold.results.reader import SIDES, Results, Row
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

    def lines(self, pair: Row) -> dict[str, str]:
        """The pair's line of the CSV, for either decision."""
        ends = sorted((pair[f"{side}_source"], pair[f"{side}_record_id"]) for side in SIDES)
        return {word: csv_line([*ends[0], *ends[1], word, *[None] * self.further_columns]) for word in DECISIONS}


def queue(results: Results, fields: ShownFields) -> Queue:
    header, earlier, decisions = _earlier_decisions(results)
    is_whole, declared = earlier <= MAX_EARLIER_DECISIONS, results.entity.overrides
    name = declared.ref[-1] if declared and declared.ref else f"{results.name}_overrides"
    return Queue(
        total=results.mart("review").count(),
        pairs=_pairs(results, fields),
        file_name=f"{name}.csv" if is_whole else f"{name}_new.csv",
        file_start="".join(map(csv_line, [header, *(row.values() for row in decisions)])),
        earlier=earlier,
        is_whole=is_whole,
        further_columns=len(header) - len(COLUMNS),
    )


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
    ends = [(pair, side, f"{pair[f'{side}_source']}:{pair[f'{side}_record_id']}") for pair in pairs for side in SIDES]
    keys = fields.match_keys(record for *_, record in ends)
    for pair, side, record in ends:
        pair[side] = fields.values(pair, keys.get(record, {}), f"_{side}")
    return pairs


def csv_line(cells: Iterable[str | None]) -> str:
    """A space keeps a spreadsheet from running a cell as a formula, and the build trims it off again."""
    line = io.StringIO()
    csv.writer(line).writerow(f" {cell}" if cell and cell[0] in "=+-@\t\r" else cell for cell in cells)
    return line.getvalue()
