"""The review queue, and the overrides CSV that its decisions are added to."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass

from onefold.clustering.overrides import DECISIONS
from onefold.plan.columns import SIDE_TABLES, find_column
from onefold.report.marts import Marts, Row

MAX_PAIRS = 200
MAX_EARLIER_DECISIONS = 10_000
SIDES = ("left", "right")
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
    is_whole: bool
    """False if the earlier decisions are too many to carry."""
    further_columns: int
    """Those that the user keeps beside the decisions, such as a comment."""

    def lines(self, pair: Row) -> dict[str, str]:
        """The pair's line of the CSV, for either decision."""
        ends = sorted((pair[f"{side}_source"], pair[f"{side}_record_id"]) for side in SIDES)
        return {word: csv_line([*ends[0], *ends[1], word, *[None] * self.further_columns]) for word in DECISIONS}


def queue(marts: Marts) -> Queue:
    overrides, declared = marts.frame("__overrides"), marts.plan.entity.overrides
    earlier, total = (marts.rows(m, "select count(*) as n from frame")[0]["n"] for m in ("__overrides", "review"))
    own = [find_column(overrides, name) or name for name in COLUMNS]
    others = [name for name in overrides.columns if name not in own]
    is_whole = earlier <= MAX_EARLIER_DECISIONS
    decided = overrides.read({name: overrides.as_text(name) for name in own + others}).to_pylist() if is_whole else []

    entity, quote = marts.plan.entity, marts.frame("review").quote
    weighed = [quote(name + end) for name in entity.matched if entity.scoring for end in ("_evidence", "_weight")]
    sql = f"""
        select {", ".join(COLUMNS[:4] + weighed)}, review_rank, why, score, is_together, prior_bits, rival, rival_bits,
            {marts.values("review", "_left")}, {marts.values("review", "_right")}
        from frame order by review_rank limit {MAX_PAIRS}
    """
    pairs = marts.rows("review", sql)
    ends = [(pair, side, f"{pair[f'{side}_source']}:{pair[f'{side}_record_id']}") for pair in pairs for side in SIDES]
    keys = marts.keys(record for *_, record in ends)
    for pair, side, record in ends:
        pair[side] = marts.values_in(pair, keys.get(record, {}), f"_{side}")
    name = declared.ref[-1] if declared and declared.ref else f"{marts.entity}_overrides"
    start = "".join(map(csv_line, [COLUMNS + others, *(row.values() for row in decided)]))
    return Queue(total, pairs, f"{name}.csv" if is_whole else f"{name}_new.csv", start, earlier, is_whole, len(others))


def csv_line(cells: Iterable[str | None]) -> str:
    """A space keeps a spreadsheet from running a cell as a formula, and the build trims it off again."""
    line = io.StringIO()
    csv.writer(line).writerow(f" {cell}" if cell and cell[0] in "=+-@\t\r" else cell for cell in cells)
    return line.getvalue()
