"""One partition: all rows are in this process."""

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa

from onefold.engines import FitText, Frame, Step
from onefold.keys.conventions import Survey, merge
from onefold.pipeline.partitions.interface import Graph, Partitions, Pieces
from onefold.pipeline.rows import Rows, as_table
from onefold.threads import in_threads


class SinglePartition(Partitions):
    @property
    def is_single(self) -> bool:
        return True

    def by(self, rows: Rows, *columns: str) -> Rows:
        return rows

    def by_block(self, members: Frame, *columns: str) -> Rows:
        return members

    def by_label(self, frame: Frame) -> Rows:
        return frame

    def by_component(self, graph: Callable[[], Graph], **tables: tuple[Frame, str]) -> dict[str, Rows]:
        return {name: frame.read() for name, (frame, _) in tables.items()}

    def following(self, frame: Frame, column: str, leader: Rows) -> Rows:
        return frame

    def run(self, step: Step, **tables: Rows) -> Rows:
        return step(**{name: as_table(rows) for name, rows in tables.items()})

    def run_labelled(self, step: Step, **tables: Rows) -> Rows:
        return self.run(step, **tables)

    def run_crossed(
        self, step: Step, merge: Step, inputs: Rows, by: Sequence[str], references: Rows, place: str
    ) -> Rows:
        return self.run(step, inputs=inputs, references=references)

    def loaded(self, frame: Frame, fit: FitText | None = None, order: str = "") -> Rows:
        return frame.query("select * from frame" + (order and f" order by {order}"), fit)

    def stored(self, frame: Frame) -> Frame:
        return frame

    def pieces(self, rows: Rows) -> list[pa.Table]:
        table = as_table(rows)
        return [pa.Table.from_batches([batch]) for batch in table.to_batches()] or [table]

    def surveyed(self, survey: Callable[[pa.Table], Survey], pieces: Pieces) -> Survey:
        assert isinstance(pieces, list)
        return merge(in_threads(survey, pieces))

    def mapped(self, step: Step, pieces: Pieces) -> Rows:
        assert isinstance(pieces, list)
        return pa.concat_tables([step(pieces.pop(0)) for _ in range(len(pieces))])

    def numbered(self, rows: Rows, order: str, name: str, select: str = "*", start: int = 0) -> Rows:
        table = rows if isinstance(rows, pa.Table) else rows.query(f"select {select} from frame order by {order}")
        return table.append_column(name, [np.arange(start, start + len(table))])

    def distinct(self, rows: Rows) -> Rows:
        return rows
